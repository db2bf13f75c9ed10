package logtally.formats.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PerDayOutputFormatTest {
    @TempDir
    Path dir;

    private final JobConf job = new JobConf();
    private RecordWriter<Text, Text> writer;
    private Path attempt;

    @BeforeEach
    void open() throws IOException {
        job.set(MRJobConfig.TASK_ATTEMPT_ID, "attempt_1_0001_r_000000_0");
        FileOutputFormat.setOutputPath(
                job, new org.apache.hadoop.fs.Path(dir.resolve("out").toUri()));
        attempt =
                Path.of(FileOutputFormat.getTaskOutputPath(job, "x").getParent().toUri());
        writer = new PerDayOutputFormat().getRecordWriter(null, job, "part-00000", Reporter.NULL);
    }

    private void write(String name, String line) throws IOException {
        writer.write(new Text(name), new Text(line.getBytes(ISO_8859_1)));
    }

    @Test
    void finishesEachDayBeforeTheNextInsideTheAttemptsDirectory() throws IOException {
        write("2025-03-10.csv", "a\17Ib\17M\u00e9");
        write("2025-03-10.csv", "");
        write("2025-03-11.csv", "c");
        assertThat(attempt.resolve("2025-03-10.csv")).hasBinaryContent("a\tb\r\u00e9\n\n".getBytes(ISO_8859_1));

        writer.close(Reporter.NULL);

        assertThat(attempt.resolve("2025-03-11.csv")).hasContent("c\n");
        assertThat(attempt.toFile().list()).containsExactlyInAnyOrder("2025-03-10.csv", "2025-03-11.csv");
        assertThat(dir.resolve("out").toFile().list()).containsExactly("_temporary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "../2025-03-10.csv", "a/b", "_SUCCESS", "a:b", "12 /index.html"})
    void refusesAKeyThatIsNoPlainName(String name) {
        assertThatThrownBy(() -> write(name, "x")).hasMessageContaining("file name does not come from logtally");
    }

    @Test
    void refusesToCutALineOrReopenADay() throws IOException {
        assertThatThrownBy(() -> write("a.csv", "1\t2")).hasMessageContaining("line does not come from logtally");
        write("b.csv", "x");
        assertThatThrownBy(() -> write("a.csv", "x")).hasMessageContaining("do not come together");
    }

    @Test
    void refusesAJobWhoseReducersWouldOverwriteEachOther() throws IOException {
        job.setNumReduceTasks(2);
        job.setPartitionerClass(KeyFieldBasedPartitioner.class);
        job.setKeyFieldPartitionerOptions("-k1,3");
        assertThatThrownBy(() -> new PerDayOutputFormat().checkOutputSpecs(null, job))
                .hasMessageContaining("-k1,2");

        job.setKeyFieldPartitionerOptions("-k1,2");
        new PerDayOutputFormat().checkOutputSpecs(null, job);
    }
}
