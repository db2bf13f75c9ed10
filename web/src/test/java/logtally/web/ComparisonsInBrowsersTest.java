package logtally.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import logtally.nightly.Site;
import logtally.web.http.WebServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The pages after the cron line's run at 03:17 on Thursday 13 March, so that the day and the week are partial. Every
 * number that a browser shows is checked against a question over the logs.
 */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(Browsers.Shared.class)
class ComparisonsInBrowsersTest {
    private static final String[] ERRORS = {"--where", "status>=500"};
    private static final Span TONIGHT = new Span("2025-03-13T00:00", "2025-03-13T02:59");
    private static final Span LAST_NIGHT = new Span("2025-03-12T00:00", "2025-03-12T02:59");
    private static final Span MONDAY_TO_WEDNESDAY = new Span("2025-03-10", "2025-03-12");
    private static final Span A_WEEK_EARLIER = new Span("2025-03-03", "2025-03-05");

    private record Span(String since, String until) {
        Span(String day) {
            this(day, day);
        }

        /** By key, the first number of each row that the logs give. A total has the empty key. */
        Map<String, String> ask(String... options) throws IOException {
            List<String> words = new ArrayList<>(List.of("--since", since, "--until", until, "-n", "0"));
            words.addAll(List.of(options));
            Map<String, String> counts = new HashMap<>();
            site.ask(words.toArray(String[]::new))
                    .lines()
                    .map(row -> (row + " ").split(" ", 2))
                    .forEach(row -> counts.put(row[1].strip(), row[0]));
            return counts;
        }

        String total(String... options) throws IOException {
            return ask(Stream.concat(Stream.of("-m", "count"), Stream.of(options))
                            .toArray(String[]::new))
                    .get("");
        }
    }

    private static Browsers browsers;
    private static WebSite site;
    private static WebServer server;

    @BeforeAll
    static void run(@TempDir Path directory, Browsers shared) throws IOException {
        browsers = shared;
        site = new WebSite(directory, Site.TOP);
        StringBuilder lines = new StringBuilder();
        for (int day = 2; day <= 13; day++) {
            String date = LocalDate.of(2025, 3, day).toString();
            // All counts stay under 1,000, so that the pages write them as the command does.
            lines.append(Site.traffic(date, 0, day == 13 ? 4 : 24, 2 + day % 3, "/", 200));
            lines.append(Site.traffic(date, 1, day == 13 ? 3 : 20, 1 + day / 10, "/cart", 200));
        }
        // By night the errors went from 1 to 3. Scaling Wednesday's whole count to these hours would show a fall.
        lines.append(Site.traffic("2025-03-12", 1, 2, 1, "/pay", 500))
                .append(Site.traffic("2025-03-12", 14, 15, 60, "/pay", 502))
                .append(Site.traffic("2025-03-13", 2, 3, 3, "/pay", 500))
                .append(Site.traffic("2025-03-13", 3, 4, 2, "/pay", 500));
        site.now = Instant.parse("2025-03-13T03:17:00Z");
        site.write("access.log", lines.toString());
        site.run();
        server = site.serve();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Browser open(String name, String page, int width) throws Exception {
        Browser browser = browsers.named(name);
        browser.open(
                page.startsWith("http")
                        ? page
                        : site.root.resolve("reports/" + page).toUri().toString(),
                width,
                "light");
        return browser;
    }

    private static String change(String before, String now) {
        long percent = Math.round(100 * (Double.parseDouble(now) / Double.parseDouble(before) - 1));
        if (percent >= 100) {
            return Math.round((100 + percent) / 10.0) / 10.0 + "×";
        }
        return percent == 0 ? "±0%" : (percent > 0 ? "+" : "−") + Math.abs(percent) + "%";
    }

    /** The value of one of the first figures on the page, and then each of its changes. */
    private static List<String> figure(Browser browser, int place) throws IOException {
        String card = "main > .figures:first-child .card:nth-child(" + place + ") ";
        List<String> texts = new ArrayList<>(browser.all(card + ".figure", "firstChild.textContent.trim()"));
        texts.addAll(browser.all(card + "li", "textContent"));
        return texts;
    }

    /** Each row as its key, its lines, its earlier value and its change. */
    private static List<String> rows(Browser browser, String card) throws IOException {
        return browser.all(
                card + " > .scroll tbody tr:not(.aside)",
                "cells[0].innerText + '|' + [1, 3, 4].map(n => each.cells[n].textContent.trim()).join('|')");
    }

    private static String text(Browser browser, String selector) throws IOException {
        return String.join(" ", browser.all(selector, "textContent"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void aRunningDayIsComparedOverTheHoursThatHaveEnded(String name) throws Exception {
        Browser browser = open(name, "2025-03-13.html", Browsers.DESKTOP);
        Span today = new Span("2025-03-13");
        String before = LAST_NIGHT.total();
        String weekBefore = new Span("2025-03-06T00:00", "2025-03-06T02:59").total();
        String now = TONIGHT.total();
        assertThat(figure(browser, 1))
                .containsExactly(
                        today.total(),
                        change(before, now) + " day before* " + before + " → " + now,
                        change(weekBefore, now) + " week before* " + weekBefore + " → " + now);
        String errors = LAST_NIGHT.total(ERRORS) + " → " + TONIGHT.total(ERRORS);
        assertThat(errors).isEqualTo("1 → 3");
        assertThat(figure(browser, 2)).startsWith(today.total(ERRORS), "3.0× day before* " + errors);
        assertThat(figure(browser, 3)).contains("– day before* not stored by hour");
        assertThat(rows(browser, "#report-errors"))
                .containsExactly("/pay|" + today.total(ERRORS) + "|" + errors + "|3.0×");
        assertThat(text(browser, "#report-pages"))
                .contains("No change is shown, since only 00:00–03:00 can be compared")
                .doesNotContain("change in");
        assertThat(text(browser, "header, #whole"))
                .contains("Still running: counted until 03:17")
                .doesNotContain("No lines", "Check");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void aRunningWeekNamesItsDaysAndItsListAgreesWithIt(String name) throws Exception {
        Browser browser = open(name, server.url() + "2025-W11.html", Browsers.DESKTOP);
        Span week = new Span("2025-03-10", "2025-03-16");
        String before = A_WEEK_EARLIER.total();
        String now = MONDAY_TO_WEDNESDAY.total();
        assertThat(figure(browser, 1))
                .containsExactly(week.total(), change(before, now) + " week before* " + before + " → " + now);
        assertThat(figure(browser, 2))
                .containsExactly(week.total(ERRORS), "from 0 week before* 0 → " + MONDAY_TO_WEDNESDAY.total(ERRORS));
        assertThat(figure(browser, 3))
                .last()
                .asString()
                .endsWith(Integer.parseInt(before) / 10.0 + " kB → " + Integer.parseInt(now) / 10.0 + " kB");
        assertThat(text(browser, "main > p")).contains("10 Mar – 12 Mar 2025 against 3 Mar – 5 Mar 2025");

        Map<String, String> all = week.ask("-f", "path");
        Map<String, String> earlier = A_WEEK_EARLIER.ask("-f", "path");
        Map<String, String> later = MONDAY_TO_WEDNESDAY.ask("-f", "path");
        List<String> rows = rows(browser, "#report-pages");
        assertThat(rows)
                .map(row -> row.substring(0, row.lastIndexOf('|')))
                .containsExactlyInAnyOrderElementsOf(all.keySet().stream()
                        .map(key -> key + "|" + all.get(key) + "|" + earlier.getOrDefault(key, "0") + " → "
                                + later.get(key))
                        .toList());
        open(name, browser.all("#report-pages p.more a", "href").get(0), Browsers.DESKTOP);
        assertThat(rows(browser, "main .card")).isEqualTo(rows);
        assertThat(text(browser, "pre")).contains("--since 2025-03-10 --until 2025-03-12 --compare 7d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void theListOfAPartialDayAgreesWithItsSpan(String name) throws Exception {
        Browser browser = open(name, server.url() + "span?since=2025-03-13&until=2025-03-13", Browsers.DESKTOP);
        List<String> rows = rows(browser, "#report-errors");
        open(name, browser.all("#report-errors p.more a", "href").get(0), Browsers.DESKTOP);
        assertThat(rows(browser, "main .card")).isEqualTo(rows).containsExactly("/pay|5|1 → 3|3.0×");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void theIndexLeadsWithTheLastFinishedDay(String name) throws Exception {
        Browser browser = open(name, "index.html", Browsers.DESKTOP);
        String now = new Span("2025-03-12").total();
        String before = new Span("2025-03-11").total();
        String weekBefore = new Span("2025-03-05").total();
        assertThat(text(browser, "h1")).isEqualTo("Wednesday 12 March 2025");
        assertThat(figure(browser, 1))
                .containsExactly(
                        now,
                        change(before, now) + " day before " + before,
                        change(weekBefore, now) + " week before " + weekBefore);
        assertThat(browser.all(
                        ".month tbody tr:not(.aside)", "innerText.split(/\\s*[\\t\\n]\\s*/).slice(0, 3).join('|')"))
                .startsWith(
                        "Thu 13 Mar|" + new Span("2025-03-13").total() + "|" + LAST_NIGHT.total() + " → "
                                + TONIGHT.total(),
                        "Wed 12 Mar|" + now + "|" + before);
        assertThat(text(browser, "header")).contains("Thu 13 Mar, still running");
        assertThat(text(browser, "body")).doesNotContain("with no lines");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void onAPhoneTheAlertIsOnTheFirstScreenAndNothingFloats(String name) throws Exception {
        for (String page : List.of("index.html", server.url(), server.url() + "2025-03-12.html")) {
            Browser browser = open(name, page, Browsers.PHONE);
            assertThat(browser.all(".pill.worse", "textContent").get(0))
                    .startsWith(new Span("2025-03-12").total(ERRORS) + " server errors");
            assertThat(browser.number("document.querySelector('.pill.worse').getBoundingClientRect().bottom"))
                    .isLessThan(400);
            assertThat(browser.all("body *", "ownerDocument.defaultView.getComputedStyle(each).position"))
                    .doesNotContain("fixed", "sticky");
            assertThat(browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void aMistakeKeepsTheFormAndIsNamedInItsWords(String name) throws Exception {
        Browser browser =
                open(name, server.url() + "list?report=pages&q=cart&since=2025-03-10&compare=7", Browsers.PHONE);
        assertThat(browser.all(".ask input:not([type=checkbox])", "value"))
                .containsExactly("pages", "cart", "2025-03-10", "", "7");
        assertThat(text(browser, "[role=alert]")).isEqualTo("“Against days earlier” needs both “From” and “To”.");
        assertThat(browser.all(".ask label", "textContent.trim()")).contains("Against days earlier", "From", "To");
    }
}
