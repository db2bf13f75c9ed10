package logtally.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real connector, against a server on loopback. Hadoop keeps a client for each bucket, so they share one server. */
class BucketsTest {
    private static final BucketServer SERVER = new BucketServer();

    @TempDir
    Path directory;

    @BeforeEach
    void emptyBucket() {
        SERVER.objects.clear();
        SERVER.beforeObject = () -> {};
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    private static void put(String... keys) {
        Arrays.stream(keys).forEach(key -> SERVER.objects.put("logs/" + key, "a\n"));
    }

    private static CommandResult run(String... arguments) {
        List<String> line = new ArrayList<>(List.of(arguments));
        for (String property : List.of(
                "endpoint=" + SERVER.endpoint(),
                "endpoint.region=us-east-1",
                "path.style.access=true",
                "aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "access.key=fake",
                "secret.key=fake")) {
            line.addAll(List.of("-D", "fs.s3a." + property));
        }
        return CommandResult.with("", line.toArray(String[]::new));
    }

    @Test
    void anObjectIsPassedOverUntilItsEtagChanges() {
        String record = "{\"time\":\"2025-03-10T10:00:00Z\",\"id\":\"" + UUID.randomUUID() + "\"}\n";
        String[] question = {"-m", "count", "--since", "2025-03-11", "s3://logs/spans"};
        SERVER.objects.put("logs/spans", record);
        assertThat(run(question).out()).isEqualTo("0\n");
        assertThat(run("--explain", "--since", "2025-03-11", "s3://logs/spans").out())
                .contains("passed over: " + record.length() + " of");

        SERVER.objects.put("logs/spans", record.replace("03-10", "03-11"));
        assertThat(run(question).out()).isEqualTo("1\n");
    }

    @ParameterizedTest
    @CsvSource({"threads,rows-pyarrow-snappy.parquet", "hadoop,rows-pyarrow-zstd.orc"})
    void aTableIsReadInRanges(String engine, String name) throws IOException {
        SERVER.objects.put("logs/" + name, Files.readString(Tables.DIRECTORY.resolve(name), ISO_8859_1));

        assertThat(run("--engine", engine, "-f", "zone", "--where", "seq>99", "s3://logs/" + name))
                .isEqualTo(Tables.run("-f zone --where seq>99", Tables.AS_JSON));
    }

    private static String keysRead(String engine, String input) {
        CommandResult result = run("--engine", engine, "-f", "file", "-n", "0", "s3://logs/" + input);
        assertThat(result.err()).isEmpty();
        return result.out().replace("1 s3://logs/", "").strip().replace('\n', ' ');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hadoop  | ''         | /lead/1 /top app/../4 app/./3 app//2 app//d/5 app/1 app/d/5 app/q?#%41
            threads | app/[1-3]  | app/./3 app//2 app/1
            threads | a*/d/5     | app//d/5 app/d/5
            threads | **/5       | app//d/5 app/d/5
            threads | app//      | app//2 app//d/5
            threads | app//2     | app//2
            threads | /lead      | /lead/1
            threads | app//1     | app//1
            """)
    void keysThatAreNotCleanPathsAreRead(String engine, String input, String keys) {
        put("/top", "/lead/1", "app/1", "app//2", "app/./3", "app/../4", "app//d/5", "app/d/5", "app/q?#%41");

        assertThat(keysRead(engine, input)).isEqualTo(keys);
    }

    @Test
    void anObjectHidesNoDirectoryOfItsName() {
        put("empty/1", "d/full", "d/full/2");
        SERVER.objects.putAll(Map.of("logs/empty", "", "logs/empty/", ""));

        assertThat(keysRead("threads", "empty")).isEqualTo("empty/1");
        assertThat(keysRead("threads", "d/full")).isEqualTo("d/full");
        assertThat(keysRead("threads", "d/full/")).isEqualTo("d/full/2");
        assertThat(keysRead("threads", "[d]/full/*")).isEqualTo("d/full/2");
        assertThat(keysRead("threads", "")).isEqualTo("d/full d/full/2 empty/1");
    }

    @Test
    void dataUnderAKeyThatEndsWithASlashIsNamed() {
        SERVER.objects.put("logs/app/", "a line of a log\n");

        assertThat(run("s3://logs/").err()).contains("s3://logs/app/: it holds data, but its key ends with a slash");
    }

    @Test
    void aNightlyRunTellsKeysApartThatDifferOnlyInASlash() throws IOException {
        String line = "192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a HTTP/1.1\" 200 5\n";
        SERVER.objects.putAll(Map.of("logs/app/x", line, "logs/app//x", line.replace("/a ", "/b ")));
        String config = Files.writeString(
                        directory.resolve("n.toml"),
                        "inputs = ['s3://logs/app']\noutput = 'out'\n[reports.r]\nfields = ['path']\n")
                .toString();

        for (int night = 0; night < 2; night++) {
            assertThat(run("report", config).status()).isZero();
            assertThat(run("rollup", config, "r").out()).isEqualTo("1 /a\n1 /b\n");
        }
    }

    /** Planning takes the first two requests, and counting the next two. */
    @ParameterizedTest
    @CsvSource({"threads,1", "threads,2", "threads,3", "hadoop,3", "hadoop,4"})
    void anObjectThatIsReplacedAfterTheListingFailsTheRun(String engine, int request) {
        put("app/1");
        AtomicInteger requests = new AtomicInteger();
        SERVER.beforeObject = () -> {
            if (requests.incrementAndGet() == request) {
                SERVER.objects.put("logs/app/1", "b\n");
            }
        };

        assertThat(run("--engine", engine, "s3://logs/app/"))
                .isEqualTo(
                        new CommandResult(
                                1,
                                "",
                                "logtally: cannot read s3://logs/app/1: it was replaced after the run had listed it; run again\n"));
    }

    @Test
    void anArchivedObjectIsNamedSo() {
        put("app/1", "app/cold");
        SERVER.archived.add("logs/app/cold");

        assertThat(run("s3://logs/app/").err()).contains("s3://logs/app/cold: it is archived");
    }

    @Test
    void aStoreWithUnsteadyEtagsCanBeLeftUnchecked() {
        SERVER.objects.put("unsteady/1", "a\n");
        SERVER.beforeObject = () -> SERVER.objects.put("unsteady/1", "b\n");

        assertThat(run("-D", "fs.s3a.change.detection.mode=none", "s3://unsteady/")
                        .out())
                .isEqualTo("1 b\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"app//odd", "app/./odd", "app/../odd", "/app/odd", "app/z//odd"})
    void whereOnlyTheConnectorCanListSuchAKeyIsRefused(String key) {
        String[] arguments = {"-D", "fs.s3a.list.version=1", "s3://older/"};
        Stream.of("app/-1", "app/1", "app/z/2").forEach(clean -> SERVER.objects.put("older/" + clean, "a\n"));
        assertThat(run(arguments).out()).isEqualTo("3 a\n");

        SERVER.objects.put("older/" + key, "a\n");

        assertThat(run(arguments).err()).contains("the key of odd is not a clean path");
    }

    @Test
    void whereOnlyTheConnectorCanListAnEmptyObjectHidesNothing() {
        SERVER.objects.putAll(Map.of("older/app", "", "older/app/1", "a\n", "older/empty", ""));

        assertThat(run("-D", "fs.s3a.list.version=1", "s3://older/app/", "s3://older/empty"))
                .isEqualTo(new CommandResult(0, "1 a\n", ""));
    }
}
