package logtally.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.nightly.Site;
import logtally.web.http.WebServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An incident is followed from a nightly page to its cause and its lines. Each figure is checked against a question over the logs. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(Browsers.Shared.class)
class ExploreInBrowsersTest {
    private static final String HOSTILE = "/<img src=x onerror=alert(1)>'$(touch x)`\" or status=200";
    private static final List<String> DAY = List.of("--since", "2025-03-10", "--until", "2025-03-10");

    private static Browsers browsers;
    private static WebSite site;
    private static WebServer server;

    private Browser browser;

    @BeforeAll
    static void run(@TempDir Path directory, Browsers shared) throws IOException {
        browsers = shared;
        site = new WebSite(directory, Site.TOP);
        Random random = new Random(1);
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < 960; line++) {
            LocalDateTime time = LocalDate.of(2025, 3, 10).atStartOfDay().plusSeconds(90L * line);
            boolean fails = time.getHour() == 14 && line % 4 > 0;
            String path = fails ? "/pay" : List.of("/", "/cart", "/pay").get(random.nextInt(3));
            path = line % 100 == 0 ? HOSTILE : line % 100 == 1 ? "/\\u001b[2J\\u202e" : path;
            lines.append(String.format(
                    Locale.ROOT,
                    "{\"time\":\"%sZ\",\"client\":\"192.0.2.%d\",\"path\":\"%s\",\"status\":%d,\"duration\":%s,\"pod\":\"%s\"}%n",
                    time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME),
                    random.nextInt(20),
                    path.equals(HOSTILE) ? path.replace("\"", "\\\"") : path,
                    fails ? 502 : 200,
                    path.equals("/cart") ? "0." + (500 + line / 2) : "0.02",
                    fails ? "canary" : "web-" + random.nextInt(2)));
        }
        site.write("access.jsonl", lines.toString());
        site.run();
        server = site.serve();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private void open(String name, String question, int width) throws Exception {
        browser = browsers.named(name);
        browser.open(site.entrance + question, width, "light");
    }

    private interface Action {
        void run() throws IOException;
    }

    /** Waits for the page that the action leads to. */
    private void go(Action action) throws Exception {
        browser.evaluate("document.body.dataset.left = 'yes'");
        action.run();
        while (!hasArrived()) {
            Thread.sleep(50);
        }
    }

    private boolean hasArrived() {
        try {
            return "true".equals(browser.evaluate("document.readyState == 'complete' && !document.body.dataset.left"));
        } catch (IOException betweenPages) {
            return false;
        }
    }

    private void follow(String selector, String text) throws Exception {
        go(() -> {
            browser.evaluate("[...document.querySelectorAll('" + selector + "')].find(link => (link.ariaLabel"
                    + " || link.textContent).includes(" + Browser.quoted(text) + ")).focus()");
            browser.press(Browser.Key.ENTER);
        });
    }

    /** With the mouse, from one bar of the first chart to another. */
    private void drag(String chart, int from, int to) throws Exception {
        browser.evaluate("document.querySelector('" + chart + "').scrollIntoView()");
        List<String> xs = browser.all(chart + " .slot", "getBoundingClientRect().left + 2");
        double y = browser.number("document.querySelector('" + chart + " .slot').getBoundingClientRect().top + 20");
        go(() ->
                browser.drag((long) Double.parseDouble(xs.get(from)), (long) Double.parseDouble(xs.get(to)), (long) y));
    }

    private String one(String selector) throws IOException {
        return browser.all(selector, "textContent").get(0);
    }

    private String figure(String card) throws IOException {
        return browser.all(card + " .figure", "firstChild.textContent.trim()").get(0);
    }

    private static String count(List<String> span, String... conditions) throws IOException {
        List<String> words = new ArrayList<>(span);
        words.addAll(List.of("-m", "count"));
        Stream.of(conditions).forEach(condition -> words.addAll(List.of("--where", condition)));
        return site.ask(words.toArray(String[]::new)).strip();
    }

    /** The total is that of a question written here, and each other figure that of the command which the page shows for it. */
    private void assertFigures(List<String> span, String... conditions) throws IOException {
        assertThat(figure("#records")).isEqualTo(count(span, conditions)).isNotEqualTo("0");
        List<String> commands = browser.all("#commands pre", "textContent");
        assertThat(site.answerTo(commands.get(0)).strip()).isEqualTo(figure("#records") + " " + figure("#errors"));
        String p95 = site.answerTo(commands.get(1)).split(" ", -1)[2];
        assertThat(one("#slow code")).isEqualTo("duration>=" + p95);
        assertThat(figure("#slow")).isEqualTo(Math.round(1000 * Double.parseDouble(p95)) + " ms");
        List<String[]> periods = site.answerTo(commands.get(2))
                .lines()
                .map(row -> row.split(" +"))
                .toList();
        for (String tone : browser.all(".timeline .card", "className")) {
            boolean ofErrors = tone.contains("bad");
            List<String> bars =
                    browser.all(".timeline .card" + (ofErrors ? ".bad" : ":not(.bad)") + " li b", "textContent");
            assertThat(bars.stream().filter(bar -> !bar.equals("0")).toList())
                    .isEqualTo(periods.stream()
                            .map(row -> row[ofErrors ? 2 : 1])
                            .filter(bar -> !bar.equals("0"))
                            .toList());
        }
        for (String field : browser.all("[data-field]", "dataset.field")) {
            String card = "[data-field=" + field + "] ";
            List<String> rows =
                    site.answerTo(one(card + "pre")).lines().map(Printable::of).toList();
            assertThat(
                            browser.all(
                                    card + "tbody tr",
                                    "cells[1].textContent + ' ' + (each.cells[2].textContent || 0) + ' ' + each.cells[0].textContent"))
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void aBarOfTheNightlyPageLeadsToTheCauseAndTheLines(String name) throws Exception {
        open(name, "", Browsers.DESKTOP);
        browser.open(server.url() + "2025-03-10.html", Browsers.DESKTOP, "light");
        List<String> hour = List.of("--since", "2025-03-10T14:00", "--until", "2025-03-10T14:59");

        drag(".card.bad .chart", 14, 14);
        assertFigures(hour, "status>=500");

        follow("#errors a", "Why");
        assertThat(one("#causes tbody tr")).isEqualTo("pod=canary" + count(hour, "pod=canary") + "100.0%100.0%0.0%");
        assertThat(one("#causes pre")).startsWith("logtally why 'status>=500' --since 2025-03-10T14:00 --until");

        follow("#causes a", "pod=canary");
        assertFigures(hour, "status>=500", "pod=canary");
        assertThat(browser.all(".records li", "textContent"))
                .hasSize(30)
                .first()
                .asString()
                .startsWith("{\"time\":\"2025-03-10T14:58:30Z\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void aDragNarrowsTheSpanAndWhyComparesItWithTheOneBefore(String name) throws Exception {
        open(name, "&since=2025-03-10&until=2025-03-10", Browsers.DESKTOP);
        assertThat(browser.all("[data-field]", "dataset.field")).containsExactly("status", "route", "client", "pod");
        assertFigures(DAY);

        follow("#slow a", "Why");
        assertThat(one("#causes tbody th")).endsWith("=/cart");
        follow(".back", "Back");

        drag(".timeline .chart", 15, 13);
        List<String> hours = List.of("--since", "2025-03-10T13:00", "--until", "2025-03-10T15:59");
        assertFigures(hours);

        follow("#records a", "Why");
        assertThat(one("#causes pre")).contains("--until 2025-03-10T15:59 --compare 3h");
        assertThat(browser.all("#causes tbody td", "textContent")).startsWith(count(hours, "status=502"), "25.0%", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void onAPhoneAnyValueIsKeptOrExcludedAndStaysText(String name) throws Exception {
        open(name, "&since=2025-03-10&until=2025-03-10&field=path", Browsers.PHONE);
        assertThat(browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isZero();

        follow("[data-field=path] .exclude", "\\x1B[2J\\u202E");
        assertFigures(DAY, "path!~2J");

        follow("[data-field=path] th a", HOSTILE);
        assertFigures(DAY, "path~onerror");
        assertThat(browser.all("img, script", "tagName")).containsExactly("SCRIPT", "SCRIPT");
        assertThat(site.root.resolve("x")).doesNotExist();
        assertThat(browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isZero();
        if (browser instanceof Chromium chromium) {
            assertThat(chromium.console).isEmpty();
        }

        follow(".chip a", "onerror");
        assertFigures(DAY, "path!~2J");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void theBoxTakesAnyConditionAndKeepsAWrongOne(String name) throws Exception {
        open(name, "", Browsers.DESKTOP);
        assertThat(browser.evaluate("location.search + document.cookie")).isEqualTo("");

        enter("duration>600ms or pod=canary");
        assertFigures(List.of(), "duration>0.6 or pod=canary");

        enter("colour=red");
        assertThat(one("[role=alert]")).contains("colour");
        assertThat(browser.all(".chip input", "value")).containsExactly("duration>600ms or pod=canary", "colour=red");
    }

    private void enter(String condition) throws Exception {
        browser.evaluate("document.querySelector('.condition input').focus()");
        browser.type(condition);
        go(() -> browser.press(Browser.Key.ENTER));
    }
}
