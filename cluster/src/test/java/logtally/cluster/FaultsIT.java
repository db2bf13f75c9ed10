package logtally.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tasks that die, hang or cannot read, and a user who gives up. */
@ExtendWith(Cluster.Shared.class)
class FaultsIT {
    /** So little memory that mappers send tallies and line counts from their first blocks on. */
    private static final List<String> QUESTION = List.of("-f", "7", "--per", "day", "-n", "0", "--memory", "256k");

    /** Without its compilers a child works for seconds, long enough to be caught at it. */
    private static final List<String> SLOWLY = List.of("-D", "logtally.child.java.opts=-Xint");

    /** More than a JVM needs to start, and less than any of these tasks needs to finish. */
    private static final Duration MID_TASK = Duration.ofMillis(700);

    private static Cluster cluster;
    private static Map<String, String> expected;

    @BeforeAll
    static void putLog(Cluster shared) throws Exception {
        cluster = shared;
        cluster.put("/faults/access.log", Logs.access(1, 70_000));
        cluster.logtally(QUESTION, "-o", "unharmed", "faults").out();
        expected = cluster.localFiles("unharmed");
    }

    private static Command slowJob(String output, boolean speculation) throws IOException {
        return cluster.hadoopJar(
                SLOWLY,
                "-D",
                "mapreduce.job.maps=2",
                "--reducers",
                2,
                "-D",
                "mapreduce.map.speculative=" + speculation,
                "-D",
                "mapreduce.reduce.speculative=" + speculation,
                QUESTION,
                "-o",
                output,
                "/faults");
    }

    private static ProcessHandle childAtWork(Command job, String kind) throws Exception {
        return job.await(() -> cluster.children(kind)
                .filter(child ->
                        child.info().totalCpuDuration().orElse(Duration.ZERO).compareTo(MID_TASK) > 0)
                .findFirst());
    }

    @Test
    void countsNothingTwiceWhenAMapChildAndAReduceChildAreKilled() throws Exception {
        try (Command job = slowJob("/reports/killed", false)) {
            childAtWork(job, "_m_").destroyForcibly();
            childAtWork(job, "_r_").destroyForcibly();
            job.out();

            assertThat(job.err()).containsPattern("_m_\\d+ will be tried again: .* was killed");
            assertThat(job.err()).containsPattern("_r_\\d+ will be tried again: .* was killed");
            assertThat(cluster.remoteFiles("/reports/killed")).isEqualTo(expected);
        }
    }

    /** With so little memory, the child has begun its files by the time that it is killed. */
    @Test
    void exportsNoRowTwiceWhenAChildIsKilled() throws Exception {
        List<String> export = List.of("export", "-f", "time,path", "--memory", "256k", "-o", "/lake", "/faults");
        try (Command job = cluster.hadoopJar(SLOWLY, "-D", "mapreduce.job.maps=1", export)) {
            job.await(() -> hasBegunAFile() ? cluster.children("_m_").findFirst() : Optional.empty())
                    .destroyForcibly();

            job.out();
            assertThat(job.err()).containsPattern("_m_\\d+ will be tried again: .* was killed");
        }
        List<String> question = List.of("-f", "path", "--per", "day", "-n", "0");
        assertThat(cluster.hadoopJar("--engine", "threads", question, "/lake").out())
                .isEqualTo(cluster.logtally(question, "faults").out());
    }

    private static boolean hasBegunAFile() throws IOException {
        RemoteIterator<LocatedFileStatus> files = cluster.hdfs.listFiles(new org.apache.hadoop.fs.Path("/"), true);
        boolean found = false;
        while (!found && files.hasNext()) {
            found = files.next().getPath().toString().matches(".*/attempt_.*/day=.*");
        }
        return found;
    }

    /** The child is never continued and no task fails, so only a speculative twin can finish the job. */
    @Test
    void countsNothingTwiceWhenATwinOvertakesAStoppedChild() throws Exception {
        try (Command job = slowJob("/reports/overtaken", true)) {
            ProcessHandle stopped = childAtWork(job, "_m_");
            cluster.signal("STOP", stopped);
            try {
                job.out();
            } finally {
                stopped.destroyForcibly();
            }

            assertThat(job.err()).doesNotContain("tried again");
            assertThat(cluster.remoteFiles("/reports/overtaken")).isEqualTo(expected);
        }
    }

    @Test
    void killsTheJobAndLeavesNothingWhenToldToStop() throws Exception {
        try (Command job = slowJob("/stopped/out", false)) {
            childAtWork(job, "_m_");
            job.process.destroy();

            assertThat(job.status()).isNotZero();
            String id = job.err().replaceFirst("(?s).*?application(_\\d+_\\d+) .*", "job$1");
            assertThat(job.err()).hasLineCount(1);
            assertThat(cluster.shell("hadoop job -list all").out()).containsPattern(id + "\\s.*KILLED");
            assertThat(cluster.staged()).noneMatch(name -> name.equals(id) || name.startsWith("logtally"));
            assertThat(cluster.hdfs.exists(new org.apache.hadoop.fs.Path("/stopped/out")))
                    .isFalse();
        }
    }

    @Test
    void showsWhyATaskFailed() throws Exception {
        byte[] whole = Logs.gzip(Logs.access(1, 20_000));
        cluster.put("/damaged/cut.gz", Arrays.copyOf(whole, whole.length / 2));
        Command threads = cluster.hadoopJar("--engine", "threads", "-f", 7, "/damaged");
        assertThat(threads.status()).isOne();

        Command job = cluster.hadoopJar("-D", "mapreduce.map.maxattempts=1", "-f", 7, "/damaged");

        assertThat(job.status()).isOne();
        assertThat(job.err())
                .contains("/damaged/cut.gz")
                .endsWith(threads.err())
                .hasLineCount(2);
        assertThat(cluster.staged()).noneMatch(name -> name.startsWith("logtally"));
    }

    @Test
    void showsWhyAJobWasRefusedOrALocalOneFailed() throws Exception {
        Command refused = cluster.hadoopJar("-D", "mapreduce.job.queuename=nosuch", "/faults");
        Command local = cluster.hadoopJar("-jt", "local", "-D", "mapreduce.task.io.sort.mb=9999", "/faults");

        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("unknown queue: nosuch").hasLineCount(1);
        assertThat(local.status()).isOne();
        assertThat(local.err()).contains("mapreduce.task.io.sort.mb").hasLineCount(1);
    }
}
