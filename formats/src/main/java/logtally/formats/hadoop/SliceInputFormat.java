package logtally.formats.hadoop;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.Wire;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Reads the slices that the client planned, in blocks of whole lines, with the same reader as the threads engine. It
 * lists nothing, expands no glob and picks no codec by name.
 */
public final class SliceInputFormat implements InputFormat<NullWritable, SliceRecord> {
    /** If true, the default, a slice of a {@code file:} is left for the mapper to read, which spares it the pipe. */
    public static final String MAPPER_READS_FILES = "logtally.child.reads.files";

    /** About how many splits to make. The local runner resets {@code mapreduce.job.maps} to 1 before it asks. */
    public static final String SPLITS = "logtally.input.splits";

    private static final String READING = "logtally.input.reading";

    /** Followed by a number from 0. */
    private static final String SLICES = "logtally.input.slices.";

    /** Linux takes no argument over 128 KiB, and {@code --explain} prints each property as one. */
    private static final int PROPERTY_CHARS = 100_000;

    private static final int LOOKUP_THREADS = 16;

    public static void setInput(JobConf job, List<Slice> slices, Reading reading, int blockSize) throws IOException {
        Wire.Writer how = new Wire.Writer();
        reading.write(how);
        job.set(READING, how.number(blockSize).toBase64());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(Base64.getUrlEncoder().wrap(packed))) {
            out.write(new Wire.Writer().list(slices, Slice::write).toBytes());
        }
        String text = packed.toString(US_ASCII);
        for (int from = 0; from < text.length(); from += PROPERTY_CHARS) {
            job.set(
                    SLICES + from / PROPERTY_CHARS,
                    text.substring(from, Math.min(text.length(), from + PROPERTY_CHARS)));
        }
    }

    /** The work that the slices make, in bytes of plain text, from which to choose the number of map tasks. */
    public static long cost(List<Slice> slices) {
        return SplitPacker.units(slices).stream().mapToLong(SplitPacker::cost).sum();
    }

    @Override
    public InputSplit[] getSplits(JobConf job, int ignored) throws IOException {
        List<Slice> slices = takeSlices(job);
        Path[] fileSystems = slices.stream()
                .map(slice -> slice.source.location.resolve("/"))
                .distinct()
                .map(Path::new)
                .toArray(Path[]::new);
        TokenCache.obtainTokensForNamenodes(job.getCredentials(), fileSystems, job);
        Map<Slice, List<String>> hosts = hostsOf(slices, new HadoopStorage(job));
        return new SplitPacker(slice -> hosts.getOrDefault(slice, List.of()))
                .pack(slices, Math.max(1, job.getInt(SPLITS, 1)))
                .toArray(new InputSplit[0]);
    }

    /** Hadoop saves the configuration for the tasks after this, so each task gets the slices of its own split only. */
    private static List<Slice> takeSlices(JobConf job) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int part = 0; job.get(SLICES + part) != null; part++) {
            text.append(job.get(SLICES + part));
            job.unset(SLICES + part);
        }
        if (text.length() == 0) {
            throw new InvalidJobConfException("The job has no " + SLICES + "0; logtally --explain prints it");
        }
        byte[] packed = Base64.getUrlDecoder().decode(text.toString());
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return new Wire.Reader(in.readAllBytes()).list(Slice::read);
        }
    }

    private static Map<Slice, List<String>> hostsOf(List<Slice> slices, HadoopStorage storage) {
        List<Slice> remote = SplitPacker.units(slices).stream()
                .filter(slice -> !isLocal(slice))
                .collect(toList());
        Map<Slice, List<String>> hosts = new ConcurrentHashMap<>();
        Parallel.forEach(remote.size(), LOOKUP_THREADS, index -> {
            Slice slice = remote.get(index);
            long middle = (slice.source.isSplittable() ? slice.from : 0) + slice.storedBytes() / 2;
            try {
                hosts.put(slice, storage.hosts(slice.source.location, middle));
            } catch (IOException e) {
                throw Failure.io("cannot read " + slice.source, e);
            }
        });
        return hosts;
    }

    public static boolean isLocal(Slice slice) {
        return "file".equals(slice.source.location.getScheme());
    }

    @Override
    public RecordReader<NullWritable, SliceRecord> getRecordReader(InputSplit split, JobConf job, Reporter reporter) {
        Wire.Reader how = Wire.Reader.ofBase64(job.get(READING));
        Storage storage = new Storages(() -> new HadoopStorage(job), false);
        SourceReader reader =
                new SourceReader(storage, Reading.read(how), how.integer(), InputStream.nullInputStream());
        boolean mapperReadsFiles = job.getBoolean(MAPPER_READS_FILES, true);
        return new SliceRecordReader(
                (SliceSplit) split,
                reader,
                slice -> mapperReadsFiles && isLocal(slice) && (slice.source.plain || !reader.mayBeOrc(slice.source)));
    }
}
