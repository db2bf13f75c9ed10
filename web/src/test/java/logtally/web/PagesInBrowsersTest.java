package logtally.web;

import static logtally.web.Browsers.DESKTOP;
import static logtally.web.Browsers.PHONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import logtally.nightly.Site;
import logtally.web.http.WebServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(Browsers.Shared.class)
class PagesInBrowsersTest {
    private static final String DAY = "2025-03-10.html";
    private static final String MARKUP = "\"'></span></title></style><script>console.log(1)</script><img src=x.png>";
    /** Each key, and the text that must be shown for it. */
    private static final List<List<String>> KEYS = List.of(
            List.of(MARKUP, MARKUP),
            List.of("<a href=elsewhere.html>link</a>", "<a href=elsewhere.html>link</a>"),
            List.of("javascript:console.log(2)", "javascript:console.log(2)"),
            List.of("&lt; {{title}} {{{style}}} <!--", "&lt; {{title}} {{{style}}} <!--"),
            List.of("a\u202Egnp.exe", "a\\u202Egnp.exe"),
            List.of("\0\033]0;\r\n", "\\x00\\x1B]0;\\r\\n"),
            List.of("/שלום/日本語/🌿", "/שלום/日本語/🌿"),
            List.of("W".repeat(100_000), "W".repeat(300) + "…"));

    /** The lowest contrast of any text with the nearest background behind it, and with a bar if it lies on one. */
    private static final String LOWEST_CONTRAST = """
            (() => {
              const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
                .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
                .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
              const behind = e => {
                const bar = e.querySelector(':scope > .bar'), own = getComputedStyle(e).backgroundColor;
                return bar ? getComputedStyle(bar).fill : own != 'rgba(0, 0, 0, 0)' ? own : behind(e.parentElement);
              };
              return Math.min(...[...document.querySelectorAll('body :not(svg, svg *)')].map(e => {
                const ratio = light(getComputedStyle(e).color) / light(behind(e));
                return Math.max(ratio, 1 / ratio);
              }));
            })()""";

    @TempDir
    static Path directory;

    private static Browsers browsers;
    private static WebSite site;
    private static WebServer server;

    @BeforeAll
    static void writePages(Browsers shared) throws IOException {
        browsers = shared;
        site = new WebSite(
                directory.resolve("site"),
                Site.TOP + "site = 'shop'\n[reports.pages]\nfields = ['path']\nnumber = 3\n[reports.keys]\ntitle = "
                        + Browser.quoted(MARKUP)
                        + "\nfields = ['note']\nwhere = ['status=404']\n[reports.errors]\nfields = ['path']\nwhere = ['status>=500']\nmeasure = ['sum:bytes', 'p95:duration', 'uniques:client']\n");
        StringBuilder lines = new StringBuilder();
        for (int day = 1; day <= 10; day++) {
            for (int line = 0; line < 300 + 20 * day; line++) {
                lines.append(line(day, line % 24, "/p" + line % (7 + line % 9), line % 40 == 0 ? 500 : 200, ""));
            }
        }
        for (int place = 0; place < KEYS.size(); place++) {
            lines.append(line(10, 5, "/gone", 404, KEYS.get(place).get(0)).repeat(KEYS.size() - place));
        }
        site.write("access.log", lines.toString());
        site.run();
        server = site.serve();
    }

    private static String line(int day, int hour, String path, int status, String note) {
        return "{\"time\":\"" + LocalDate.of(2025, 3, day).atTime(hour, 0) + ":00Z\",\"client\":\"192.0.2." + hour
                + "\",\"path\":\"" + path + "\",\"status\":" + status
                + ",\"bytes\":123456789012,\"duration\":0.25,\"note\":" + Browser.quoted(note) + "}\n";
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String file(String name) {
        return site.root.resolve("reports").resolve(name).toUri().toString();
    }

    @ParameterizedTest
    @CsvSource({"chromium,light", "chromium,dark", "firefox,light", "firefox,dark"})
    void eachPageLoadsAloneFitsTheScreenAndCanBeRead(String name, String scheme) throws Exception {
        Browser browser = browsers.named(name);
        List<String> urls = new ArrayList<>(List.of(file(DAY), file("2025-W10.html"), file("index.html")));
        Stream.of("span", "list?report=keys", "search?q=a", "key?report=errors&key=/p0")
                .forEach(view -> urls.add(server.url() + view));
        for (String url : urls) {
            int width = scheme.equals("light") ? PHONE : DESKTOP;
            browser.open(url, width, scheme);
            browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)");
            assertThat(browser.number("innerWidth")).isLessThanOrEqualTo(width);
            assertThat(browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                    .as(url)
                    .isZero();
            assertThat(browser.number("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]") < 128)
                    .as("a dark background")
                    .isEqualTo(scheme.equals("dark"));
            assertThat(browser.number(LOWEST_CONTRAST)).as("WCAG AA in " + url).isGreaterThanOrEqualTo(4.5);
            if (browser instanceof Chromium chromium) {
                assertThat(chromium.console).isEmpty();
                assertThat(chromium.requests)
                        .filteredOn(request -> !request.startsWith("data:"))
                        .containsExactly(url);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void showsHostileKeysAsTextAndLeadsToTheirHistory(String name) throws Exception {
        Browser browser = browsers.named(name);
        for (String url : List.of(file(DAY), server.url() + DAY)) {
            browser.open(url, PHONE, "light");
            assertThat(browser.all("#report-keys .data", "innerText"))
                    .isEqualTo(KEYS.stream().map(key -> key.get(1)).toList());
            assertThat(browser.all("#report-keys h2", "innerText")).containsExactly(MARKUP);
            assertThat(browser.all("main script, img, .data *", "tagName")).isEmpty();
        }
        List<String> links = browser.all("#report-keys tbody th a", "href");
        List<String> lines = browser.all("#report-keys tbody td a", "href");
        assertThat(links).hasSize(KEYS.size() - 1);
        for (int place = 0; place < links.size(); place++) {
            browser.open(links.get(place), PHONE, "light");
            assertThat(browser.all("h1", "innerText"))
                    .containsExactly(KEYS.get(place).get(1));
            assertThat(browser.all(".figure", "innerText").get(0)).startsWith((KEYS.size() - place) + " ");
            browser.open(site.entrance + "&" + lines.get(place).split("\\?", 2)[1], PHONE, "light");
            assertThat(browser.all(".records > li", "tagName")).hasSize(KEYS.size() - place);
            assertThat(browser.all("main script, img, .data *", "tagName")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void figuresAreThoseOfRollupAndEveryLinkHasItsFile(String name) throws Exception {
        Browser browser = browsers.named(name);
        for (List<String> page : List.of(
                List.of(DAY, "10", "10"), List.of("2025-W10.html", "03", "09"), List.of("2025-03.html", "01", "31"))) {
            browser.open(file(page.get(0)), DESKTOP, "light");
            assertThat(browser.all(
                            "#report-pages .longer tbody tr", "cells[1].textContent + ' ' + each.cells[0].textContent"))
                    .isEqualTo(site.rollup(
                                    "pages",
                                    "--since",
                                    "2025-03-" + page.get(1),
                                    "--until",
                                    "2025-03-" + page.get(2),
                                    "-n",
                                    "0")
                            .lines()
                            .toList());
            assertThat(browser.all("a[href]", "getAttribute('href')"))
                    .filteredOn(href -> !href.startsWith("data:"))
                    .isNotEmpty()
                    .allSatisfy(href -> assertThat(site.root.resolve("reports").resolve(href.replaceFirst("#.*", "")))
                            .exists());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void theKeyboardAloneFiltersDownloadsAndSearches(String name) throws Exception {
        Browser browser = browsers.named(name);
        browser.open(file(DAY), DESKTOP, "light");
        tabTo(browser, "#report-pages a[download]");
        browser.press(Browser.Key.ENTER);
        Path saved = browsers.downloadsOf(name).resolve("shop_pages_2025-03-10.csv");
        while (!Files.exists(saved) || Files.size(saved) == 0) {
            Thread.sleep(50);
        }
        assertThat(Files.readString(saved)).isEqualTo(site.published().get("pages/2025-03-10.csv"));

        tabTo(browser, "#report-pages .longer summary");
        browser.press(Browser.Key.ENTER);
        tabTo(browser, "#report-pages .filter");
        browser.type("p12");
        assertThat(browser.all("#report-pages .longer tbody tr:not([hidden]) th", "innerText"))
                .containsExactly("/p12");

        browser.open(server.url(), DESKTOP, "light");
        tabTo(browser, "[name=q]");
        browser.type("gone");
        browser.press(Browser.Key.ENTER);
        while (!browser.evaluate("location.search + document.readyState").equals("?q=gonecomplete")) {
            Thread.sleep(50);
        }
        assertThat(browser.all("tbody .data", "innerText")).containsExactly("/gone");
    }

    private static void tabTo(Browser browser, String selector) throws IOException {
        for (int presses = 0;
                browser.evaluate("document.activeElement.matches('" + selector + "')")
                        .equals("false");
                presses++) {
            assertThat(presses).as("tabs to " + selector).isLessThan(60);
            browser.press(Browser.Key.TAB);
        }
    }

    /** Also shows that the other tests would notice an error or a request. */
    @Test
    void thePolicyStopsMarkupThatSlippedIn() throws Exception {
        Chromium browser = (Chromium) browsers.named("chromium");
        String slipped = "<script>document.title = 'ran'</script><img src=x.png></main>";
        Path page = Files.writeString(
                directory.resolve("tampered.html"), site.published().get(DAY).replace("</main>", slipped));
        browser.open(page.toUri().toString(), DESKTOP, "light");

        assertThat(browser.evaluate("document.title")).isEqualTo("Monday 10 March 2025 · shop");
        assertThat(browser.console).anyMatch(entry -> entry.contains("inline script"));
        assertThat(browser.console).anyMatch(entry -> entry.contains("x.png"));
        assertThat(browser.requests).anyMatch(url -> url.endsWith("x.png"));
    }
}
