package logtally.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.nightly.Site.traffic;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.nightly.Site;
import logtally.web.http.WebServer;
import logtally.web.serve.ExploredLogs;
import logtally.web.serve.Explorer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The view of the logs, over HTTP. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExploreTest {
    private static final String REPORTS = """
            vgrep = ['/health']
            [reports.errors]
            fields = ['route', 'status']
            where = ['status>=500']
            [reports.errors-by-hour]
            fields = ['route', 'hour']
            where = ['status>=500']
            [reports.watched]
            extract = ['path~^/(?P<section>[a-z]+)']
            fields = ['section']
            where = ['client in @watched.txt']
            """;

    private WebSite site;
    private WebServer server;
    private String cookie;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        site = new WebSite(root, Site.TOP + REPORTS);
        Files.writeString(root.resolve("watched.txt"), "192.0.2.1\n");
        site.write("access.log.1", traffic("2025-03-09", 1, 3, 2, "/pay", 500));
        site.write(
                "access.log",
                traffic("2025-03-10", 13, 15, 3, "/cart", 200)
                        + traffic("2025-03-10", 13, 14, 5, "/health", 500)
                        + traffic("2025-03-10", 14, 15, 60, "/pay", 502));
        site.run();
        server = site.serve();
        enter();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private void enter() throws IOException {
        cookie = "Cookie: "
                + found("(?i)Set-cookie: ([^;]*)", send(entrance(), "Host: localhost"))
                        .get(0);
    }

    private String entrance() {
        return site.entrance.substring(server.url().length());
    }

    private void serveLogs(List<OptionValue> options, String... inputs) throws IOException {
        server.close();
        server = site.serve(new Explorer(ExploredLogs.of(options, List.of(inputs)), Clock.systemUTC()));
        enter();
    }

    /** In HTTP/1.0, whose answer has no chunks. */
    private Socket ask(String address, String... headers) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort());
        socket.getOutputStream()
                .write(("GET /" + address + " HTTP/1.0\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    private String send(String address, String... headers) throws IOException {
        try (Socket socket = ask(address, headers)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String get(String address) throws IOException {
        return send(address, "Host: localhost", cookie);
    }

    private static List<String> found(String pattern, String html) {
        return Pattern.compile(pattern)
                .matcher(html)
                .results()
                .map((MatchResult match) -> WebSite.words(match.group(1)))
                .toList();
    }

    @Test
    void onlyTheTokenOrItsCookieShowsTheLogs() throws IOException {
        assertThat(send(entrance() + "&where=status%3D502", "Host: localhost:81"))
                .startsWith("HTTP/1.1 303")
                .contains("Location: explore?where=status%3D502\r\n", "logtally-81=", "; HttpOnly; SameSite=Lax");
        assertThat(get("explore")).startsWith("HTTP/1.1 200").contains("GET /pay");
        assertThat(send("2025-03-10.html", "Host: localhost")).startsWith("HTTP/1.1 200");
        for (String reply : List.of(
                send("explore", "Host: localhost"),
                send("explore?token=", "Host: localhost"),
                send(entrance() + "x", "Host: localhost"),
                send("explore", "Host: localhost", cookie + "x"),
                send("explore", "Host: localhost", "Cookie: logtally-="),
                send("explore", "Host: other.example", cookie),
                send(entrance(), "Host: other.example"),
                send("explore", "Host: localhost", cookie, "Sec-Fetch-Site: cross-site"),
                send("explore", "Host: localhost", cookie, "Sec-Fetch-Site: same-site"))) {
            assertThat(reply).startsWith("HTTP/1.1 403").doesNotContain("/pay", "Set-cookie", "logs/");
        }
    }

    @Test
    void eachServerHasATokenOfItsOwn() throws IOException {
        String earlier = cookie;
        serveLogs(List.of(), site.log("").toString());

        assertThat(send("explore", "Host: localhost", earlier)).startsWith("HTTP/1.1 403");
        assertThat(get("")).contains("Location: explore\r\n");
        assertThat(get("access.log")).startsWith("HTTP/1.1 404");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "where|client in @FILE|can name no file",
                "where|status=200 or not (client not in (a, @FILE))|can name no file",
                "why|client in @FILE|can name no file",
                "where|client in @watched.txt|can name no file",
                "lookup|FILE|no parameter “lookup”",
                "inputs-from|FILE|no parameter “inputs-from”",
                "report|FILE|no report",
                "where|path=a\u001B[201~b|control character",
                "where|status|not FIELD OP VALUE",
                "since|soon|“From” takes"
            })
    void aRequestNamesNoFileAndNoOtherOption(String name, String value, String reason) throws IOException {
        String text = value.replace("FILE", site.root.resolve("watched.txt").toString());
        String reply = get("explore?" + name + "=" + URLEncoder.encode(text, UTF_8));

        assertThat(WebSite.words(reply)).startsWith("HTTP/1.1 400").contains(reason);
        assertThat(reply).doesNotContain("192.0.2.1", "\u001B");
    }

    @Test
    void eachNumberOfTheNightlyPagesLeadsToAsManyRecords() throws IOException {
        Set<String> links = new TreeSet<>();
        for (String page :
                List.of("2025-03-10.html", "2025-W10.html", "list?report=errors", "key?report=watched&key=pay")) {
            links.addAll(found("href=\"(explore\\?[^\"]*)", get(page)));
        }
        links.removeIf(link -> link.endsWith("counted=0"));

        assertThat(links)
                .anyMatch(link -> link.contains("since=2025-03-10T14:00&until=2025-03-10T14:59&counted=60"))
                .anyMatch(link -> link.contains("where=route%3D/pay&where=status%3D502&vgrep=/health"))
                .anyMatch(link -> link.contains("report=watched&where=section%3Dpay"));
        for (String link : links) {
            assertThat(WebSite.words(get(link)))
                    .as(link)
                    .contains("Records " + link.replaceFirst(".*counted=", "") + " ")
                    .doesNotContain("The report counted");
        }
        assertThat(site.text("2025-03-10.html"))
                .contains("--report errors --since 2025-03-10 --until 2025-03-10 --lines");
        assertThat(site.published().get("2025-03-10.html")).doesNotContain("explore?");
    }

    @Test
    void saysWhereTheLogsAreGone() throws IOException {
        String link = found("href=\"(explore\\?[^\"]*)\">Explore its lines", get("key?report=errors&key=/pay%0E500"))
                .get(0);

        site.write("access.log.1", traffic("2025-03-09", 1, 2, 2, "/pay", 500));
        assertThat(get(link)).contains("counted 4 lines here, but some of their logs are gone: the inputs now hold 2.");
        Files.delete(site.log("access.log.1"));
        assertThat(get(link)).contains("counted 4 lines here, but their logs are gone");
        Files.delete(site.log("access.log"));
        assertThat(get(link)).contains("The logs are gone: no file matches");
    }

    @Test
    void theNewestRecordsGoByTheirInstantAndThenByTheirPlace() throws IOException {
        Random random = new Random(1);
        List<String> records = new ArrayList<>();
        for (String file : List.of("a.log", "b.log")) {
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < 20_000; line++) {
                int second = random.nextInt(3600);
                String stamp = Instant.ofEpochSecond(1_741_600_000L + second)
                        .atOffset(ZoneOffset.ofHours(random.nextInt(3)))
                        .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
                records.add(String.format(Locale.ROOT, "%04d-%05d", second, records.size()));
                text.append(stamp + " ERROR [main] org.example.Pay: failed #" + records.get(records.size() - 1))
                        .append("\njava.lang.IllegalStateException: no card\n\tat org.example.Pay.run(Pay.java:4)\n");
            }
            site.write("app/" + file, text.toString());
        }
        serveLogs(
                List.of(new OptionValue(Option.WIDTH, List.of("3")), new OptionValue(Option.MEMORY, List.of("256k"))),
                site.log("app").toString());
        records.sort(Comparator.reverseOrder());

        String page = get("explore");

        assertThat(found("failed #(\\d+-\\d+)</span><details", page)).isEqualTo(records.subList(0, 30));
        assertThat(WebSite.words(page))
                .contains("2 more lines java.lang.IllegalStateException: no card at org.example");
    }

    @Test
    void twoViewsAreWorkedOutAtATimeAndTheRestWaitOrAreRefused() throws Exception {
        Semaphore begun = new Semaphore(0);
        CompletableFuture<byte[]> body = new CompletableFuture<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        HttpServer slow = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        slow.setExecutor(threads);
        slow.createContext("/", exchange -> {
            begun.release();
            exchange.sendResponseHeaders(200, body.join().length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body.join());
            }
        });
        slow.start();
        List<Socket> views = new ArrayList<>();
        try {
            serveLogs(List.of(), "http://127.0.0.1:" + slow.getAddress().getPort() + "/access.log");
            while (views.size() < 8) {
                views.add(ask("explore", "Host: localhost", cookie));
                assertThat(views.get(views.size() - 1).getInputStream().readNBytes(12))
                        .asString()
                        .endsWith("200");
                begun.acquire(views.size() <= 2 ? 1 : 0);
            }
            assertThat(get("explore")).startsWith("HTTP/1.1 503").contains("2 views are being worked out");
            Scanner last = new Scanner(views.get(7).getInputStream(), UTF_8);
            assertThat(last.findWithinHorizon("Waiting for other views", 0)).isNotNull();
            assertThat(begun.availablePermits()).isZero();

            body.complete(Site.line(10, "/late").getBytes(UTF_8));

            assertThat(last.findWithinHorizon("GET /late", 0)).isNotNull();
        } finally {
            body.complete(new byte[0]);
            for (Socket view : views) {
                view.close();
            }
            slow.stop(0);
            threads.shutdown();
        }
    }
}
