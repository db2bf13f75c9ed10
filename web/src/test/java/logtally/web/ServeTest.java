package logtally.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.nightly.Site.traffic;
import static logtally.nightly.Site.wholeDay;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.nightly.Site;
import logtally.web.http.WebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServeTest {
    private WebSite site;
    private WebServer server;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        site = new WebSite(
                root,
                Site.TOP
                        + "[reports.pages]\nfields = ['path']\nnumber = 1\n[reports.pairs]\nfields = ['status', 'path']\nmeasure = ['sum:bytes']\n");
        site.write(
                "access.log",
                wholeDay("2025-03-09", 2, "/")
                        + wholeDay("2025-03-10", 3, "/")
                        + traffic("2025-03-09", 1, 2, 1, "/Rare", 404)
                        + traffic("2025-03-10", 1, 2, 4, "/Rare", 404));
        site.run();
        server = site.serve();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    /** The whole reply, for a request that no client library has tidied. */
    private String send(String line, String host) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String get(String path) throws IOException {
        return send("GET " + path, "localhost");
    }

    private String body(String path) throws IOException {
        String reply = get(path);
        assertThat(reply.lines().findFirst())
                .as(() -> path + WebSite.words(reply))
                .contains("HTTP/1.1 200 OK");
        return reply.substring(reply.indexOf("\r\n\r\n") + 4);
    }

    @Test
    void findsAKeyThatWasOnNoListAndGivesItsHistory() throws IOException {
        assertThat(WebSite.words(body("/search?q=rAR")))
                .contains("/Rare 5", "nightly.toml pages --where 'key~(?i)rAR'");
        assertThat(WebSite.words(body("/key?report=pages&key=/Rare")))
                .contains(
                        "Lines 5 on 2 of 2 days",
                        "Mon 10 Mar 2025 4 5.3%",
                        "--where path=/Rare --since 2025-03-09 --until 2025-03-10 --per day");
        assertThat(body("/key.csv?report=pages&key=/Rare").lines().skip(1))
                .containsExactly("2025-03-09,1,/Rare,1", "2025-03-10,1,/Rare,4");
        assertThat(body("/key.json?report=pages&key=/Rare").lines())
                .hasSize(2)
                .allMatch(line -> line.contains("/Rare"));
    }

    @Test
    void comparesAnySpanWithAnEarlierOne() throws IOException {
        String span = "since=2025-03-10&until=2025-03-10&compare=1";

        assertThat(WebSite.words(body("/span?" + span))).contains("+55% 1 day earlier 49");
        assertThat(WebSite.words(body("/list?report=pairs&" + span)))
                .contains("404 /Rare 400 B 4 5.3% 1 4.0×", "--compare 1d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"+/Rare+", "https://shop.example/Rare?a=1%23top", "/Rare?utm=x"})
    void aSearchFindsThePathOfAUrlAndPutsItFirstWithItsShareOfTheReport(String text) throws IOException {
        for (int longer = 0; longer < 12; longer++) {
            site.append("access.log", traffic("2025-03-10", 1, 2, 10, "/Rare/" + longer, 200));
        }
        site.run();
        assertThat(WebSite.words(body("/search?q=" + text)))
                .contains("path lines share /Rare 5 2.0% /Rare/0 10 4.1%", "share 404 /Rare 500 B 5 2.0% 200 /Rare/0");
    }

    @Test
    void aKeysHistoryNamesAMissingDayAndItsDownloadTheKey() throws IOException {
        site.append("access.log", traffic("2025-03-12", 1, 2, 1, "/Rare", 404));
        site.run();
        assertThat(WebSite.words(body("/key?report=pages&key=/Rare")))
                .contains("No lines on 11 Mar 2025", "First seen 9 Mar");
        assertThat(get("/key.csv?report=pages&key=/Rare")).contains("filename*=UTF-8''nightly_pages_key_Rare.csv");
    }

    @Test
    void everyLinkLeadsToAnAnswer() throws IOException {
        Set<String> seen = new HashSet<>(List.of("/", "/search?q=a"));
        Deque<String> left = new ArrayDeque<>(seen);
        while (!left.isEmpty()) {
            Matcher links = Pattern.compile("<a [^>]*href=\"([^\"#][^\"]*)").matcher(body(left.remove()));
            while (links.find()) {
                String link = "/" + WebSite.words(links.group(1)).replaceFirst("#.*", "");
                if (!link.startsWith("/explore") && seen.add(link)) {
                    left.add(link);
                }
            }
        }

        assertThat(seen)
                .contains("/2025-W10.html", "/2025-03.html", "/span")
                .anyMatch(link -> link.startsWith("/key.csv?report=pairs"));
    }

    @Test
    void aKeyThatIsNotUtf8IsToldFromItsLikes() throws IOException {
        site.write(
                "odd.log",
                (traffic("2025-03-10", 0, 1, 2, "/é", 200) + traffic("2025-03-10", 0, 1, 7, "/è", 200))
                        .getBytes(ISO_8859_1));
        site.run();

        assertThat(WebSite.words(body("/key?report=pages&key=/%E9"))).contains("Lines 2 on 1 of 2 days");
    }

    @Test
    void seesEachCommitWholeWhileRunsGoOn() throws Exception {
        FutureTask<Boolean> runs = new FutureTask<>(() -> {
            for (int night = 0; night < 10; night++) {
                site.append(
                        "access.log",
                        traffic("2025-03-09", night, night + 1, 1, "/new", 200)
                                + traffic("2025-03-10", night, night + 1, 1, "/new", 200));
                site.run();
            }
            return true;
        });
        new Thread(runs).start();
        while (!runs.isDone()) {
            assertThat(body("/key.csv?report=pages&key=/new")
                            .lines()
                            .skip(1)
                            .map(row -> row.substring(10))
                            .distinct())
                    .hasSizeLessThan(2);
        }

        assertThat(runs.get()).isTrue();
        assertThat(body("/key.csv?report=pages&key=/new")).contains("2025-03-09,1,/new,10", "2025-03-10,1,/new,10");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/_state/lock",
                "/_state/manifest-1",
                "/_state/",
                "/../nightly.toml",
                "/pages/../../nightly.toml",
                "/%2e%2e/nightly.toml",
                "/pages/..%2f..%2fnightly.toml",
                "/../2025-03-10.csv",
                "/pages",
                "/2031-01-01.html"
            })
    void hasNothingButPagesAndResults(String path) throws IOException {
        Files.writeString(site.root.resolve("2025-03-10.csv"), "private");

        assertThat(get(path)).startsWith("HTTP/1.1 404");
    }

    @Test
    void followsNoLinkOutOfTheOutput() throws IOException {
        Files.createSymbolicLink(site.root.resolve("reports/pages/2025-01-01.csv"), site.root.resolve("nightly.toml"));

        assertThat(get("/pages/2025-01-01.csv")).startsWith("HTTP/1.1 404");
        assertThat(body("/pages/2025-03-10.csv")).isEqualTo(site.published().get("pages/2025-03-10.csv"));
    }

    @Test
    void refusesForeignHostsWritesAndLongUrls() throws IOException {
        assertThat(send("GET /", "evil.example")).startsWith("HTTP/1.1 403");
        assertThat(send("POST /", "localhost")).startsWith("HTTP/1.1 405");
        assertThat(get("/search?q=" + "a".repeat(9000))).startsWith("HTTP/1.1 414");
        assertThat(get("/")).containsIgnoringCase("Content-Security-Policy: default-src 'none'");
    }

    @ParameterizedTest
    @CsvSource({
        "/list?report=nope,There is no report",
        "/list?report=pages&n=0,“n” takes a number",
        "/span?since=yesterday,“From” takes a day",
        "/span?since=2025-03-10&until=2025-03-01,which is before “From”",
        "/list?report=pages&compare=7,“Against days earlier” needs both “From” and “To”",
        "/list?report=pages&sort=change,“Rank by change” needs a number",
        "/list?report=pages&since=2025-03-09&until=2025-03-09&compare=1&sort=change,there are no lines of 8 Mar 2025",
        "/key?report=pairs&key=200,no key of pairs",
        "/search?q=+,Type some text"
    })
    void namesWhatIsWrongWithAQuestion(String path, String reason) throws IOException {
        assertThat(WebSite.words(get(path))).startsWith("HTTP/1.1 400").contains(reason);
    }

    @Test
    void leavesOutDroppedDaysAndServesThePagesThatTheyHad() throws IOException {
        site.configure("keep-days = 10\n" + Files.readString(site.root.resolve("nightly.toml")));
        site.run();

        assertThat(WebSite.words(body("/key?report=pages&key=/Rare")))
                .contains(
                        "Lines 4 on 1 of 1 day",
                        "--since 2025-03-10",
                        "keep-days has dropped their tallies: 9 Mar 2025")
                .doesNotContain("First seen");
        assertThat(body("/2025-03-09.html")).isEqualTo(site.published().get("2025-03-09.html"));
    }
}
