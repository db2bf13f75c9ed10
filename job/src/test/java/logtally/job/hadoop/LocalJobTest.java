package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.query.Measure;
import logtally.core.query.Parsing;
import logtally.core.query.Substitution;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.job.Engine;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.RandomCase;
import logtally.job.threads.ThreadsEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real streaming jobs on Hadoop's local runner. */
class LocalJobTest {
    @TempDir
    Path dir;

    private JobRun over(Object... inputs) throws IOException {
        return new JobRun(dir.resolve("scratch"), inputs);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, true, RANKED", "3, 4, false, RANKED", "2, 3, true, TALLIES"})
    void givesTheBytesThatThreadsGive(int maps, int reducers, boolean childReads, Plan.Goal goal) throws IOException {
        Path logs = Files.createDirectory(dir.resolve("logs"));
        Files.write(logs.resolve("app-10:00, [a] ${user.name}.log"), JobRun.awkwardLog(maps, 5000));
        Files.write(logs.resolve("empty.gz"), new byte[0]);
        for (int file = 0; file < 20; file++) {
            Files.write(logs.resolve("small.gz." + file), JobRun.gzip(JobRun.awkwardLog(file, 50)));
        }
        JobRun run = over(logs, "-").byKeyAndDay();
        run.stdin = JobRun.awkwardLog(7, 300);
        run.goal = goal;
        run.query.parsing.logFormat = Parsing.LINES;
        run.query.measures.addAll(List.of(Measure.parse("distinct:3"), Measure.parse("sum:3"), Measure.parse("p50:3")));
        run.query.number = 25;
        run.resources.reducers = reducers;
        run.resources.sliceBytes = 9001;
        run.resources.blockSize = 1000;
        run.properties.put("mapreduce.job.maps", "" + maps);
        run.properties.put(SliceInputFormat.MAPPER_READS_FILES, "" + childReads);
        for (int more = 0; goal == Plan.Goal.TALLIES && more < 11; more++) {
            run.queries.add(run.query); // Query 10 sorts between 1 and 2.
        }

        assertThat(run.answer(run.hadoop()))
                .isEqualTo(run.answer(new ThreadsEngine()))
                .contains("\"lines\":6300");
        assertThat(run.counter("Shuffled Maps ")).isEqualTo((long) maps * reducers);
        assertThat(run.counter("Lines counted") + run.counter("Lines rejected")).isEqualTo(6300);
        assertThat(run.resources.tempDir).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void anyWayOfRunningAgreesWithTheModel(long seed) throws IOException {
        RandomCase random = new RandomCase(seed, dir);
        JobRun run = over();
        run.properties.put("mapreduce.job.maps", "" + (1 + seed % 3));
        run.properties.put(SliceInputFormat.MAPPER_READS_FILES, "" + (seed % 2 == 0));

        random.check(run.hadoop(), random.resources(run.resources.tempDir));
    }

    @Test
    void combinesWhatMappersFlushAndSpreadsADayOverAllReducers() throws IOException {
        Path log = Files.write(dir.resolve("log"), JobRun.awkwardLog(1, 20_000));
        JobRun run = over(log).byKeyAndDay();
        run.resources.memory = 2;
        run.resources.blockSize = 20_000;
        run.resources.reducers = 3;

        try (Outcome outcome = run.outcome(run.hadoop());
                Stream<Path> files = Files.walk(run.resources.tempDir)) {
            assertThat(outcome.sliceCounts.bySource(0)).hasSize(1);
            assertThat(files.map(file -> file.getFileName().toString()))
                    .contains("0.2025-03-11.part-00000", "0.2025-03-11.part-00001", "0.2025-03-11.part-00002")
                    .noneMatch(name -> name.endsWith(".crc"));
        }
        assertThat(run.counter("Combine input records")).isGreaterThan(5 * run.counter("Combine output records"));
        assertThat(run.counter("Reduce input records")).isEqualTo(run.counter("Combine output records"));
    }

    @Test
    void carriesAPlanThatNoEnvironmentCouldHoldPastAChattyJvm() throws IOException {
        Path log = Files.writeString(dir.resolve("log"), "${user.name} 'é\" +%41\nroot\n" + "x".repeat(300) + "\n");
        JobRun run = over(log);
        run.reading = new Reading(null, 100, false);
        run.query.seds.add(new Substitution("\\$\\{user.name} 'é\" \\+%41", "$${user.name}" + "y".repeat(200_000)));
        run.properties.put("stream.jobconf.truncate.limit", "10");
        run.properties.put("some.long.property", "z".repeat(200_000));
        run.properties.put(SliceInputFormat.MAPPER_READS_FILES, "false");
        run.properties.put(ChildProcess.JAVA_OPTIONS, "-XX:+PrintCommandLineFlags");

        assertThat(run.answer(run.hadoop()))
                .isEqualTo(run.answer(new ThreadsEngine()))
                .startsWith("1 ${user.name}yyy")
                .contains("\"rejected\":1");
    }

    @Test
    void sendsEachBlockWithTheFieldsLineBeforeIt() throws IOException {
        String first = "#Fields: date time cs-uri-stem sc-status\n" + "2025-03-10 10:00:00 /a 200\n".repeat(90);
        String second = "#Fields: date time sc-status cs-uri-stem\n" + "2025-03-10 10:00:00 404 /b\n".repeat(80);
        JobRun run = over(Files.writeString(dir.resolve("iis.log"), first + second));
        run.query.fields.add("path");
        run.resources.blockSize = 100;
        run.properties.put(SliceInputFormat.MAPPER_READS_FILES, "false");

        assertThat(run.answer(run.hadoop())).startsWith("90 /a\n80 /b\n{");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void namesADamagedFileWhoeverReadsIt(boolean childReads) throws IOException {
        byte[] whole = JobRun.gzip(JobRun.awkwardLog(1, 5000));
        Files.write(dir.resolve("a.log"), JobRun.awkwardLog(2, 100));
        JobRun run =
                over(dir.resolve("a.log"), Files.write(dir.resolve("cut.gz"), Arrays.copyOf(whole, whole.length / 2)));
        run.properties.put(SliceInputFormat.MAPPER_READS_FILES, "" + childReads);

        Failure onThreads = failureOf(run, new ThreadsEngine());
        Failure onHadoop = failureOf(run, run.hadoop());

        assertThat(onHadoop).hasMessage(onThreads.getMessage()).hasMessageContaining("cut.gz");
        assertThat(onHadoop.exitStatus()).isEqualTo(onThreads.exitStatus());
        assertThat(run.resources.tempDir).isEmptyDirectory();
        assertThat(ProcessHandle.current().children().filter(ProcessHandle::isAlive))
                .isEmpty();
    }

    @Test
    void saysThatAChildCouldNotStart() throws IOException {
        JobRun run = over(Files.writeString(dir.resolve("log"), "a\n"));
        run.properties.put(ChildProcess.JAVA_OPTIONS, "-XX:+NoSuchOption");

        assertThat(failureOf(run, run.hadoop()))
                .hasMessageContainingAll("map task", "status 1", ChildProcess.JAVA_OPTIONS);
    }

    @Test
    void givesTheCauseThatHadoopOnlyLogs() throws IOException {
        JobRun run = over(Files.writeString(dir.resolve("log"), "a\n"));
        run.properties.put("mapreduce.task.io.sort.mb", "9999");

        assertThat(failureOf(run, run.hadoop()))
                .hasMessage("the job failed: Invalid \"mapreduce.task.io.sort.mb\": 9999");
    }

    @Test
    void refusesAConfigurationThatItCannotRead() throws IOException {
        Path broken = Files.writeString(dir.resolve("site.xml"), "<configuration><property>");

        assertThatThrownBy(() -> new Hadoop(Map.of(), List.of("missing.xml"), false))
                .hasMessageContaining("missing.xml");
        assertThatThrownBy(() -> new Hadoop(Map.of(), List.of(broken.toString()), false))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("site.xml");
    }

    private static Failure failureOf(JobRun run, Engine engine) {
        return catchThrowableOfType(Failure.class, () -> run.answer(engine));
    }
}
