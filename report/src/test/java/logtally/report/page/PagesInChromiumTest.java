package logtally.report.page;

import static logtally.report.page.MadeUpHistory.query;
import static logtally.report.page.MadeUpHistory.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import logtally.core.result.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PagesInChromiumTest {
    private static final LocalDate DAY = LocalDate.of(2025, 3, 10);
    private static final int PHONE = 320;
    private static final int DESKTOP = 1280;
    private static final String MARKUP = "\"'></span></title></style><script>console.log(1)</script><img src=x.png>";
    /** Each key, and the text that must be shown for it. */
    private static final List<List<String>> KEYS = List.of(
            List.of(MARKUP, MARKUP),
            List.of("<a href=elsewhere.html>link</a>", "<a href=elsewhere.html>link</a>"),
            List.of("javascript:console.log(2)", "javascript:console.log(2)"),
            List.of("&lt; {{title}} {{{style}}} <!--", "&lt; {{title}} {{{style}}} <!--"),
            List.of("a\u202Egnp.exe", "a\\u202Egnp.exe"),
            List.of("\0\033[31m\r\n", "\\x00\\x1B[31m\\r\\n"),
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

    private static Chromium browser;

    @BeforeAll
    static void start() throws IOException {
        Optional<Path> program = Chromium.find();
        if (program.isEmpty()) {
            assertThat(System.getenv("CI"))
                    .as("CI must have Chromium on its PATH")
                    .isNotEqualTo("true");
            System.err.println("WARNING: the pages were NOT tested in a browser; install chromium to test them");
        }
        assumeTrue(program.isPresent(), "no chromium on the PATH");
        MadeUpHistory history = awkwardHistory();
        Files.writeString(directory.resolve("day.html"), history.page(DAY));
        Files.writeString(directory.resolve("index.html"), history.index());
        browser = new Chromium(program.get(), directory);
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    private static MadeUpHistory awkwardHistory() {
        MadeUpHistory history = new MadeUpHistory();
        for (int back = 0; back < 200; back += back % 17 == 16 ? 4 : 1) {
            history.add(DAY.minusDays(back), 9_876_543_210L - back * 9_000_000L);
        }
        DayFacts facts = history.facts(DAY);
        facts.hours[3] = 0;
        facts.rejected = 12;
        List.of(facts.files, facts.rejects, facts.warnings).forEach(texts -> texts.add(MARKUP + "x".repeat(200)));

        ShownReport keys = history.add("keys", MARKUP, query("path"));
        history.put(
                keys,
                DAY,
                KEYS.stream().map(key -> row(key.get(0), 1_234_567_890)).toList());
        history.put(keys, DAY.minusDays(1), List.of(row(MARKUP, 7)));
        String[] measures = {"sum:bytes", "p95:duration", "uniques:client", "rate:path=" + MARKUP, "max:x", "min:x"};
        String[] values = {"123456789012", "0.25", "1234567", "0.5", "123456789012345678.123456", null};
        ShownReport wide = history.add("wide", "Many measures", query("path," + MARKUP, measures));
        history.put(wide, DAY, List.of(row("/|", 5, values)));
        ShownReport totals = history.add("totals", "Totals", query("", measures));
        history.put(totals, DAY, List.of(new Row(1, List.of(), 5, Arrays.asList(values))));
        history.reports.add(new ShownReport("out", MARKUP, query("country").build(), "csv", MARKUP));
        return history;
    }

    @ParameterizedTest
    @CsvSource({"day.html,light", "day.html,dark", "index.html,light", "index.html,dark"})
    void loadsAloneAndFitsTheScreen(String name, String scheme) throws IOException {
        Path page = directory.resolve(name);
        for (int width : new int[] {PHONE, DESKTOP}) {
            browser.open(page, width, scheme);
            browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)");

            assertThat(number("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                    .isZero();
            assertThat(browser.console).isEmpty();
            assertThat(browser.requests).containsExactly(page.toUri().toString());
        }
        assertThat(number("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]") < 128)
                .as("a dark background")
                .isEqualTo(scheme.equals("dark"));
        assertThat(number(LOWEST_CONTRAST)).as("WCAG AA").isGreaterThanOrEqualTo(4.5);
    }

    @Test
    void showsHostileKeysAsText() throws IOException {
        browser.open(directory.resolve("day.html"), PHONE, "light");

        assertThat(browser.evaluate("[...document.querySelectorAll('#report-keys .data')].map(key => key.innerText)"))
                .isEqualTo(KEYS.stream().map(key -> key.get(1)).toList());
        assertThat(browser.evaluate("document.querySelector('#report-keys h2').innerText"))
                .isEqualTo(MARKUP);
        assertThat(number("document.querySelectorAll('script, img, .data *, table a').length"))
                .isZero();
    }

    /** Also shows that the other tests would notice an error or a request. */
    @Test
    void thePolicyStopsMarkupThatSlippedIn() throws IOException {
        String slipped = "<script>document.title = 'ran'</script><img src=x.png></main>";
        Path page = directory.resolve("tampered.html");
        Files.writeString(page, Files.readString(directory.resolve("day.html")).replace("</main>", slipped));

        browser.open(page, DESKTOP, "light");

        assertThat(browser.evaluate("document.title")).isEqualTo("Monday 10 March 2025 · logtally");
        assertThat(browser.console).anyMatch(entry -> entry.contains("inline script"));
        assertThat(browser.console).anyMatch(entry -> entry.contains("x.png"));
        assertThat(browser.requests).anyMatch(url -> url.endsWith("x.png"));
    }

    private static double number(String expression) throws IOException {
        return Double.parseDouble((String) browser.evaluate(expression));
    }
}
