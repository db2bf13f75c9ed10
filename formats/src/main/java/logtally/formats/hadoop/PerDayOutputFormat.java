package logtally.formats.hadoop;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.shuffle.Keys;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.util.Progressable;

/**
 * Writes one file for each day, and for each group in a directory such as {@code status=200}. A record's key is the name of its file, and its value is one line of that file, escaped
 * as {@link Keys} does. A file's lines must come together, and it is closed before the next is opened.
 *
 * <p>The name of this class is part of the manual's streaming recipe.
 */
public final class PerDayOutputFormat extends FileOutputFormat<Text, Text> {
    /** If true, a day may be spread over reducers: each file's name is followed by a dot and the reducer's own. */
    public static final String PARTS = "logtally.output.parts";
    /** If true, a value is any chunk of its file, and gets no line end. */
    public static final String CHUNKS = "logtally.output.chunks";

    private static final Pattern FILE_NAME =
            Pattern.compile("([^/:=\\x00-\\x1F]++=[^/:=\\x00-\\x1F]++/)*+[A-Za-z0-9+-][A-Za-z0-9_.+-]{0,199}");
    private static final Set<String> PARTITIONS_BY_DAY = Set.of("-k1,2", "-k2,2");

    /** When two reducers write the same name, Hadoop keeps one file and says nothing. */
    @Override
    public void checkOutputSpecs(FileSystem ignored, JobConf job) throws IOException {
        boolean byDay = job.getPartitionerClass() == KeyFieldBasedPartitioner.class
                && PARTITIONS_BY_DAY.contains(
                        String.valueOf(job.getKeyFieldPartitionerOption()).trim());
        if (job.getNumReduceTasks() != 1 && !byDay && !job.getBoolean(PARTS, false)) {
            throw new InvalidJobConfException("Each day's file must come from one reducer: use -partitioner "
                    + KeyFieldBasedPartitioner.class.getName()
                    + " with -D mapreduce.partition.keypartitioner.options=-k1,2, or one reducer");
        }
        super.checkOutputSpecs(ignored, job);
    }

    @Override
    public RecordWriter<Text, Text> getRecordWriter(FileSystem ignored, JobConf job, String part, Progressable progress)
            throws IOException {
        // Private to this attempt, so that a retry or a speculative twin cannot touch its files.
        Path directory = getTaskOutputPath(job, part).getParent();
        FileSystem files = HadoopStorage.withoutChecksumFiles(directory.getFileSystem(job));
        return new DayWriter(
                files,
                directory,
                job.getBoolean(PARTS, false) ? "." + part : "",
                job.getBoolean(CHUNKS, false) ? "" : "\n");
    }

    private static final class DayWriter implements RecordWriter<Text, Text> {
        private final FileSystem files;
        private final Path directory;
        private final String suffix;
        private final byte[] lineEnd;
        private final Set<String> written = new HashSet<>();
        private final Text name = new Text();
        private final ByteBuilder escaped = new ByteBuilder();
        private final ByteBuilder line = new ByteBuilder();
        private OutputStream file = OutputStream.nullOutputStream();

        DayWriter(FileSystem files, Path directory, String suffix, String lineEnd) {
            this.lineEnd = lineEnd.getBytes(US_ASCII);
            this.files = files;
            this.directory = directory;
            this.suffix = suffix;
        }

        @Override
        public void write(Text key, Text value) throws IOException {
            if (written.isEmpty() || !name.equals(key)) {
                open(key);
            }
            escaped.clear().append(value.getBytes(), 0, value.getLength());
            if (Keys.unescapeField(escaped.bytes(), 0, escaped.length(), line.clear()) < escaped.length()) {
                throw unexpected("line", value);
            }
            line.append(lineEnd).writeTo(file);
        }

        private void open(Text key) throws IOException {
            file.close();
            if (!FILE_NAME.matcher(key.toString()).matches()) {
                throw unexpected("file name", key);
            }
            if (!written.add(key.toString())) {
                throw new IOException(
                        "the lines of " + key + " do not come together; the reducer's input is not sorted");
            }
            name.set(key);
            file = new BufferedOutputStream(files.create(new Path(directory, key + suffix), false));
        }

        private static IOException unexpected(String what, Text text) {
            return new IOException("this " + what + " does not come from logtally reduce --per-day-files: "
                    + Printable.excerpt(text.getBytes(), 0, text.getLength()));
        }

        @Override
        public void close(Reporter reporter) throws IOException {
            file.close();
        }
    }
}
