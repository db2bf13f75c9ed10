package logtally.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** However it is reached, the cluster gives what threads give. */
@ExtendWith(Cluster.Shared.class)
class SameBytesIT {
    private static final List<String> PATHS_BY_DAY = List.of("-f", "7", "--per", "day");

    private static Cluster cluster;
    private static List<String> shipped;

    @BeforeAll
    static void putLogs(Cluster shared) throws IOException {
        cluster = shared;
        shipped = Shipped.options(cluster.local);
        cluster.put("/logs/web 1/access.log", Logs.access(1, 60_000));
        cluster.put("/logs/web,[2]/access.log.1", Logs.zstd(Logs.access(2, 500)));
        for (int file = 0; file < 30; file++) {
            cluster.put("/logs/old/access.log." + file, Logs.gzip(Logs.access(file, 100)));
        }
        cluster.put("/plain/access.log", Logs.access(3, 5000));
    }

    @Test
    void forManyBlocksArchivesAndAwkwardPatterns() throws Exception {
        List<String> question = List.of(
                "-f",
                "7",
                "-g",
                "\" (404|200) ",
                "-v",
                "it's/1",
                "-s",
                "\\$\\{user.name}|é",
                "$${env.HOME} \"ü\"",
                "-m",
                "distinct:1,sum:10",
                "--per",
                "day",
                "-n",
                "0");
        cluster.logtally(question, "-o", "blocks", "logs/**/access.log*").out();

        Command job = cluster.hadoopJar(
                "-D",
                "mapreduce.job.queuename=adhoc",
                "-D",
                "mapreduce.job.maps=4",
                "--reducers",
                3,
                shipped,
                question,
                "-o",
                "/reports/blocks",
                "/logs/**/access.log*");

        assertThat(job.out()).isEmpty();
        assertThat(cluster.remoteFiles("/reports/blocks"))
                .isEqualTo(cluster.localFiles("blocks"))
                .hasSize(5);
        assertThat(cluster.remoteFiles("/reports/blocks").get("2025-03-11.csv")).contains("${env.HOME}");
        assertThat(job.err()).matches("logtally: application_\\d+_\\d+ is at http://localhost:[1-9].*\n");
        assertThat(cluster.staged()).noneMatch(name -> name.startsWith("logtally"));
    }

    @Test
    void forSideFilesALocalFileAndAPipeFromTheLauncher() throws Exception {
        Path database = Cluster.CHECKOUT.resolve("mapper/src/test/resources/tiny-city.mmdb");
        Files.writeString(
                cluster.local.resolve("net works,#1.csv"), "client,network\n10.0.0.0/8,ten\n10.1.0.0/16,one\n");
        Path log = cluster.local.resolve("plain/access.log");
        byte[] piped = new String(Logs.access(4, 200), ISO_8859_1)
                .replace("\n10.2.0.", "\n192.0.2.")
                .getBytes(ISO_8859_1);
        List<String> question = List.of(
                "-f",
                "region,network",
                "-m",
                "distinct:client",
                "--per",
                "day",
                "-n",
                "0",
                "--geoip",
                database.toString(),
                "--lookup",
                "net works,#1.csv",
                "file:" + log,
                "-");
        Command threads = cluster.logtally(question);
        Command job = cluster.logtallyWithConf("--engine", "hadoop", shipped, question);
        threads.process.getOutputStream().write(piped);
        job.process.getOutputStream().write(piped);

        assertThat(job.out()).isEqualTo(threads.out()).contains(" WA -\n", " - one\n");
        assertThat(job.err()).contains("copying", "application_");
    }

    @Test
    void forThreadsThatReadHdfs() throws Exception {
        List<Object> words = List.of("--engine", "threads", PATHS_BY_DAY, cluster.hdfs.getUri() + "/logs");
        Command quickLook = Cluster.SECURED ? cluster.logtallyWithConf(words) : cluster.logtally(words);

        assertThat(quickLook.out())
                .isEqualTo(cluster.logtally(PATHS_BY_DAY, "logs").out())
                .hasLineCount(30);
        assertThat(quickLook.err()).doesNotContain("application_");
    }

    @Test
    void forALocalJobOnEitherHadoop() throws Exception {
        assumeFalse(Cluster.SECURED, "with Kerberos, Hadoop's local mode needs its native library");
        String expected = cluster.logtally(PATHS_BY_DAY, "logs").out();

        assertThat(cluster.hadoopJar("-jt", "local", shipped, PATHS_BY_DAY, "/logs")
                        .out())
                .isEqualTo(expected);
        assertThat(cluster.logtally("--engine", "hadoop", shipped, PATHS_BY_DAY, "logs")
                        .out())
                .isEqualTo(expected);
    }

    @Test
    void forTheCommandThatExplainPrints() throws Exception {
        String explained = cluster.hadoopJar("--explain", "--reducers", 2, PATHS_BY_DAY, "/logs")
                .out();
        cluster.logtally(PATHS_BY_DAY, "-o", "explained", "logs").out();

        cluster.shell(explained.substring(explained.indexOf('#'))).out();

        assertThat(cluster.remoteFiles("out")).isEqualTo(withoutSummary("explained"));
    }

    private static Map<String, String> withoutSummary(String directory) throws IOException {
        Map<String, String> files = cluster.localFiles(directory);
        files.remove("_summary.json");
        assertThat(files).hasSize(4);
        return files;
    }
}
