package logtally.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Where a cluster's file systems differ from a disk. Both engines share this code, and threads start sooner. */
@ExtendWith(Cluster.Shared.class)
class FileSystemsIT {
    private static final String CONFIG = """
            inputs = ["logs/*"]
            output = "reports"

            [reports.pages]
            fields = ["path"]
            """;

    private static final long LONG_AGO =
            System.currentTimeMillis() - Duration.ofDays(3).toMillis();

    private static final long CODED_BLOCK_BYTES = 1 << 20;

    private static Cluster cluster;

    @BeforeAll
    static void keep(Cluster shared) {
        cluster = shared;
    }

    private static Command threads(Object... arguments) throws IOException {
        return cluster.hadoopJar("--engine", "threads", arguments);
    }

    @Test
    void readsAllThatWasFlushedToAnOpenFileAndWaitsForItsLastLine() throws Exception {
        byte[] log = Logs.access(1, 4000);
        int midLine = log.length - 70;
        cluster.put("/open/nightly.toml", CONFIG.getBytes(UTF_8));
        cluster.put("/open/logs/access.log", log);
        Path file = new Path("/open/logs/access.log");
        try (FSDataOutputStream out = cluster.hdfs.create(file)) {
            // The name node hears only of a block's first flush.
            out.write(log, 0, midLine - 5000);
            out.hflush();
            out.write(log, midLine - 5000, 5000);
            out.hflush();
            cluster.hdfs.setTimes(file, LONG_AGO, -1);
            assertThat(cluster.hdfs.getFileStatus(file).getLen()).isLessThan(midLine);
            threads("report", "/open/nightly.toml").out();

            out.write(log, midLine, log.length - midLine);
            out.hflush();
            assertThat(threads("-f", "status", file).out())
                    .isEqualTo(cluster.logtally("-f", "status", "open/logs").out());
        }
        threads("report", "/open/nightly.toml").out();

        cluster.logtally("report", "open/nightly.toml").out();
        assertThat(cluster.remoteFiles("/open/reports/pages"))
                .isEqualTo(cluster.localFiles("open/reports/pages"))
                .hasSize(3);
    }

    @Test
    void passesOverAFileUntilItIsWrittenAgainWithTheSameIdSizeAndTime() throws Exception {
        String record = "{\"time\":\"2025-03-10T10:00:00Z\"}\n";
        Path file = new Path("/spans/app.log");
        List<Object> question = List.of("-m", "count", "--since", "2025-03-11", file);
        cluster.put(file.toString(), record.getBytes(UTF_8));
        cluster.hdfs.setTimes(file, LONG_AGO, -1);
        assertThat(threads(question).out()).isEqualTo("0\n");
        assertThat(threads(question, "--explain").out()).contains("passed over: " + record.length() + " of");

        assertThat(cluster.hdfs.truncate(file, 0)).isTrue();
        try (FSDataOutputStream out = cluster.hdfs.append(file)) {
            out.write(record.replace("03-10", "03-11").getBytes(UTF_8));
        }
        cluster.hdfs.setTimes(file, LONG_AGO, -1);
        assertThat(threads(question).out()).isEqualTo("1\n");
    }

    @Test
    void followsAGlobIntoMountPointsAndCountsEachFileOnce() throws Exception {
        cluster.put("/mounted/a/access.log", Logs.access(1, 100));
        byte[] log = Logs.access(2, 100);
        cluster.put("/mounted/b/access.log", log);
        try (FSDataOutputStream open = cluster.hdfs.create(new Path("/mounted/b/access.log"))) {
            open.write(log, 0, 1000);
            open.hflush();
            open.write(log, 1000, log.length - 1000);
            open.hflush();

            Command viewed = threads(
                    List.of(mount("web1", "a"), mount("web2", "b"), mount("again", "a"), mount("lost", "none")),
                    "-f",
                    "status",
                    "viewfs://site/*/*/access.log");

            assertThat(viewed.out())
                    .isEqualTo(cluster.logtally("-f", "status", "mounted").out());
        }
    }

    private static String mount(String name, String target) {
        return "-Dfs.viewfs.mounttable.site.link./logs/" + name + "=" + cluster.hdfs.getUri() + "/mounted/" + target;
    }

    @Test
    void locksAnErasureCodedDirectoryWhichRefusesAppend() throws Exception {
        cluster.put("/coded/nightly.toml", CONFIG.getBytes(UTF_8));
        cluster.put("/coded/logs/access.log", Logs.access(1, 100));
        cluster.hdfs.mkdirs(new Path("/coded/reports"));
        ((DistributedFileSystem) cluster.hdfs).setErasureCodingPolicy(new Path("/coded/reports"), "XOR-2-1-1024k");
        Path lock = new Path("/coded/reports/_state/lock");
        createEmpty(lock); // As the first night of version 0.1.0 leaves it.
        codedNight().out();

        Path otherRun = new Path(lock, "other");
        createEmpty(otherRun);
        assertThat(codedNight().status()).isEqualTo(75);

        cluster.hdfs.setTimes(otherRun, LONG_AGO, -1);
        cluster.put("/coded/logs/access.log", Logs.access(1, 200));
        codedNight().out();

        cluster.logtally("report", "coded/nightly.toml").out();
        assertThat(cluster.remoteFiles("/coded/reports/pages")).isEqualTo(cluster.localFiles("coded/reports/pages"));
        assertThat(cluster.hdfs.listStatus(lock)).isEmpty();
    }

    private static Command codedNight() throws IOException {
        return threads("-Ddfs.blocksize=" + CODED_BLOCK_BYTES, "report", "/coded/nightly.toml");
    }

    private static void createEmpty(Path file) throws IOException {
        cluster.hdfs
                .createFile(file)
                .recursive()
                .blockSize(CODED_BLOCK_BYTES)
                .build()
                .close();
    }
}
