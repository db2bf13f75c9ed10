package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
    private static final byte[] CSV = "pair,bid\nEUR,1\nEUR,2\nGBP,3\n".getBytes(UTF_8);

    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile int missingStatus = 404;
    private HttpServer server;
    private String url;

    @TempDir
    Path directory;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            clientPorts.add(exchange.getRemoteAddress().getPort());
            byte[] body = files.get(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(body == null ? missingStatus : 200, 0);
            exchange.getResponseBody().write(body == null ? CSV : body);
            exchange.close();
        });
        server.setExecutor(threads);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        files.put("/a/01.csv.gz", BundlesTest.gzip(CSV));
        files.put("/a/03.csv.gz", BundlesTest.gzip(CSV));
    }

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void asksForEachUrlOnceOverFewConnections(String engine) throws IOException {
        files.put("/b.tgz", BundlesTest.gzip(BundlesTest.tar("c.csv", CSV)));
        CommandResult result = CommandResult.with(
                "",
                "--engine",
                engine,
                "--connections",
                "2",
                "-f",
                "file,pair",
                "--where",
                "bid<3",
                url + "/a/{01..10}.csv.gz?sig=secret",
                url + "/b.tgz");
        assertThat(result.out().replace(url, ""))
                .isEqualTo("2 /a/01.csv.gz EUR\n2 /a/03.csv.gz EUR\n2 /b.tgz/c.csv EUR\n");
        assertThat(result.err()).isEqualTo("logtally: warning: 8 of 11 URLs were not found, and passed over\n");
        assertThat(requests).hasSize(11).doesNotHaveDuplicates();
        assertThat(clientPorts).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void aLargeBodyCountsAsTheSameFileDoes() throws IOException {
        byte[] log = (Files.readString(Path.of(CommandResult.EXAMPLE)).repeat(8) + "no access line\n").getBytes(UTF_8);
        files.put("/big.log", log);
        Path file = Files.write(directory.resolve("big.log"), log);
        CommandResult local = CommandResult.with("", "-f", "path", "--per", "day", file.toString());
        CommandResult remote = CommandResult.with("", "-f", "path", "--per", "day", url + "/big.log");
        assertThat(remote.out()).isNotEmpty().isEqualTo(local.out());
        assertThat(remote.err().replace(url, directory.toString()))
                .contains(", line ")
                .isEqualTo(local.err());
    }

    @ParameterizedTest
    @CsvSource({"'/a/{01,02}.csv.gz',/a/02.csv.gz", "'/{a,b}/{01..03}.csv.gz',/b/{01..03}.csv.gz"})
    void whatMustExistFailsTheRunWithItsStatus(String pattern, String named) {
        Path output = directory.resolve("out");
        CommandResult result = CommandResult.with(
                "", "--debug", "-o", output.toString(), url.replace("//", "//u:secret@") + pattern + "?sig=secret");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains(url + named, "404").doesNotContain("secret");
        assertThat(output).doesNotExist();
    }

    @Test
    void explainShowsNoSecret() {
        CommandResult result = CommandResult.with(
                "", "--explain", "--engine", "hadoop", "--header", "X-Key: secret", url + "/a/01.csv.gz?sig=secret");
        assertThat(result.out()).startsWith("files: 1\n").doesNotContain("secret");
    }

    @Test
    void aListNamesInputsOfAnyKind() throws IOException {
        Path local = Files.write(directory.resolve("a b.csv"), CSV);
        String list = "\uFEFF" + url + "/a/{01,03}.csv.gz \r\n\r\n" + local + "\r\n";
        assertThat(CommandResult.with(list, "-f", "pair", "--inputs-from", "-").out())
                .isEqualTo("6 EUR\n3 GBP\n");
        assertThat(CommandResult.with("\n", "--inputs-from", "-").err()).contains("lists no input");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void aForbiddenMemberIsPassedOverOnlyWhenAskedAndMakesTheResultPartial(String engine) throws IOException {
        missingStatus = 403;
        Path summary = directory.resolve("summary.json");
        String range = url + "/a/{01..03}.csv.gz";

        CommandResult refused = CommandResult.with("", "--engine", engine, range);
        CommandResult skipping = CommandResult.with(
                "", "--engine", engine, "-f", "pair", "--skip-forbidden", "--summary", summary.toString(), range);

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("/a/02.csv.gz", "S3 answers so for a missing key", "--skip-forbidden");
        assertThat(skipping)
                .isEqualTo(new CommandResult(
                        0, "4 EUR\n2 GBP\n", "logtally: warning: 1 of 3 URLs was forbidden (403), and passed over\n"));
        assertThat(summary).content().contains("\"partial\":true");
    }

    @ParameterizedTest
    @CsvSource({"/a/{01..03}.csv.gz,true", "/a/{01..03..2}.csv.gz,false"})
    void aGapInARangeMakesTheResultPartial(String range, boolean partial) {
        Path summary = directory.resolve("summary.json");

        CommandResult.with("", "--summary", summary.toString(), url + range);

        assertThat(summary).content().contains("\"partial\":" + partial);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a/02.csv.gz", "/b/{01..03}.csv.gz"})
    void skippingNeverHidesANamedUrlOrAWholeRange(String path) {
        missingStatus = 403;

        assertThat(CommandResult.with("", "--skip-forbidden", url + path).status())
                .isEqualTo(1);
    }
}
