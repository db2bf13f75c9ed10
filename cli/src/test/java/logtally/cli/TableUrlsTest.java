package logtally.cli;

import static logtally.cli.Tables.answer;
import static logtally.cli.Tables.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableUrlsTest {
    private static final String QUESTION = "-f side -m sum:n --where n>=100";

    @TempDir
    static Path directory;

    /** Of several row groups, and larger than what is fetched at once. */
    private static Path table;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Integer> partLengths = new CopyOnWriteArrayList<>();
    private volatile boolean takesRanges = true;
    private volatile boolean changes;
    private HttpServer server;
    private String url;

    @BeforeAll
    static void writeTable() throws IOException {
        Random random = new Random(1);
        StringBuilder log = new StringBuilder("n,side,noise\n");
        for (int n = 0; n < 4000; n++) {
            log.append(n + (n % 3 == 0 ? ",a," : ",b,"));
            random.ints(800, 'a', 'z').forEach(log::appendCodePoint);
            log.append('\n');
        }
        Path csv = Files.writeString(directory.resolve("a.csv"), log);
        answer("export -w 1 --memory 8m -o", directory.resolve("lake"), csv);
        table = Tables.filesUnder(directory.resolve("lake")).get(0);
        assertThat(Tables.footerOf(table).row_groups).hasSizeGreaterThan(2);
    }

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::reply);
        server.setExecutor(threads);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private void reply(HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().substring(1);
        byte[] body = Files.readAllBytes(name.equals("large") ? table : Tables.DIRECTORY.resolve(name));
        String range = takesRanges ? exchange.getRequestHeaders().getFirst("Range") : null;
        String[] ends = (range == null ? "bytes=0-" + (body.length - 1) : range).split("[=-]", -1);
        int from = Integer.parseInt(ends[1]);
        int length = Integer.parseInt(ends[2]) + 1 - from;
        exchange.getResponseHeaders().add("ETag", changes && range != null ? "\"2\"" : "\"1\"");
        if (range != null) {
            partLengths.add(length);
            exchange.getResponseHeaders().add("Content-Range", range.replace('=', ' ') + "/" + body.length);
        }
        try (exchange) {
            exchange.sendResponseHeaders(range == null ? 200 : 206, length);
            exchange.getResponseBody().write(body, from, length);
        }
    }

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdownNow();
    }

    @Test
    void threadsFetchOnlyTheColumnsOfTheQuestion() {
        String expected = answer(QUESTION, directory.resolve("a.csv"));

        assertThat(answer(QUESTION + " --connections 1", url + "large")).isEqualTo(expected);
        assertThat(partLengths).isNotEmpty().allMatch(length -> length < 20_000);
        assertThat(answer(QUESTION + " --engine hadoop", url + "large")).isEqualTo(expected);
    }

    @Test
    void aServerWithoutRangesServesOnlyForSmallFiles() {
        takesRanges = false;
        CommandResult large = run(QUESTION, url + "large");

        assertThat(large.status()).isOne();
        assertThat(large.err()).contains(url + "large", "does not send ranges");
        assertThat(answer("-f zone", url + "rows-pyarrow-zstd.orc")).isEqualTo(answer("-f zone", Tables.AS_JSON));
    }

    @Test
    void partsOfTwoVersionsAreNeverJoined() {
        changes = true;
        CommandResult result = run(QUESTION, url + "large");

        assertThat(result.status()).isOne();
        assertThat(result.err()).contains(url + "large", "it changed");
    }

    @Test
    void aLocalFileIsCutBetweenItsRowGroups() {
        for (String options : List.of("-w 3", "--engine hadoop -D mapreduce.job.maps=3")) {
            assertThat(answer(QUESTION + " " + options, table)).isEqualTo(answer(QUESTION, directory.resolve("a.csv")));
        }
    }
}
