package logtally.web;

import static logtally.nightly.Site.PAGES;
import static logtally.nightly.Site.TOP;
import static logtally.nightly.Site.traffic;
import static logtally.nightly.Site.wholeDay;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logtally.nightly.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the static pages say, from real logs and a real run. */
class PagesTest {
    @TempDir
    Path root;

    private WebSite run(String config, String... lines) throws IOException {
        WebSite site = new WebSite(root, config);
        site.now = site.now.minus(Duration.ofHours(2)); // A fresh log's last record would wait for its stack trace.
        site.write("access.log", String.join("", lines));
        site.now = site.now.plus(Duration.ofHours(2));
        site.run();
        return site;
    }

    @Test
    void errorsHaveAnHourAndShowOnTheIndex() throws IOException {
        WebSite site = run(
                TOP,
                wholeDay("2025-03-09", 10, "/"),
                wholeDay("2025-03-10", 10, "/"),
                traffic("2025-03-10", 14, 15, 60, "/pay", 502),
                traffic("2025-03-10", 3, 4, 2, "/pay", 500));

        assertThat(site.text("2025-03-10.html"))
                .contains(
                        "Server errors by hour Peak: 60 (14:00–15:00), 96.8% of 62",
                        "60 of 62 at 14:00–15:00",
                        "Only status>=500",
                        "the logs have no field \"duration\"",
                        "no geoip database");
        assertThat(site.text("2025-03-09.html"))
                .contains("No server errors.", "Mon 10 Mar →")
                .doesNotContain("No lines on");
        assertThat(site.text("index.html")).contains("62 server errors");
    }

    @Test
    void aPartialDayIsComparedOverTheHoursThatBothCover() throws IOException {
        WebSite site = run(TOP, traffic("2025-03-09", 10, 24, 100, "/", 200), wholeDay("2025-03-10", 101, "/"));

        assertThat(site.text("2025-03-10.html"))
                .contains("+1% day before* 1,400 → 1,414", "10 Mar 2025 against 9 Mar 2025, 10:00–24:00 of each")
                .doesNotContain("+73%");
        assertThat(site.text("2025-03-09.html"))
                .contains("No lines 00:00–10:00")
                .doesNotContain("looks whole");
    }

    @Test
    void theHourInWhichTheLogsEndIsNotCompared() throws IOException {
        WebSite site = run(
                PAGES,
                wholeDay("2025-03-09", 100, "/"),
                traffic("2025-03-10", 0, 3, 100, "/", 200),
                traffic("2025-03-10", 3, 4, 28, "/", 200));
        assertThat(site.text("2025-03-10.html")).contains("±0% day before* 300 → 300", "00:00–03:00 of each");
    }

    @Test
    void aBurstInAQuietHourDoesNotMakeTheOtherDayPartial() throws IOException {
        WebSite site = run(
                PAGES,
                traffic("2025-03-08", 9, 17, 10, "/", 200),
                traffic("2025-03-09", 9, 17, 10, "/", 200),
                traffic("2025-03-10", 9, 17, 10, "/", 200),
                traffic("2025-03-10", 3, 4, 80, "/scan", 200));
        assertThat(site.text("2025-03-10.html")).contains("2.0× day before 80", "/scan new");
    }

    @Test
    void aMonthIsComparedOverTheDatesThatBothHave() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (String day : List.of("01-31", "02-01", "02-02", "02-03", "02-04", "03-01", "03-03", "03-04", "03-29")) {
            lines.append(wholeDay("2025-" + day, day.startsWith("03") ? 2 : 1, "/"));
        }
        WebSite site = new WebSite(root, PAGES);
        site.now = Instant.parse("2025-04-02T00:00:00Z");
        site.write("access.log", lines.toString());
        site.run();
        assertThat(site.text("2025-03.html"))
                .contains(
                        "2.0× month before* 72 → 144",
                        "1 Mar 2025, 3 Mar – 4 Mar 2025 against 1 Feb 2025, 3 Feb – 4 Feb 2025",
                        "No lines on 2 Mar 2025, 5 Mar – 28 Mar 2025, 30 Mar – 31 Mar 2025");
    }

    @Test
    void aDayThatAReportDoesNotSpanMakesNoKeyNew() throws IOException {
        WebSite site = run(
                PAGES + "[reports.late]\nfields = ['path']\nsince = 2025-03-10\n",
                wholeDay("2025-03-09", 5, "/"),
                wholeDay("2025-03-10", 5, "/"));
        assertThat(site.text("2025-03-10.html"))
                .contains("no complete tallies of 9 Mar 2025")
                .doesNotContain("from 0 to");
    }

    @Test
    void aRunningDayIsFinishedByTheNextRunEvenWithNoNewLines() throws IOException {
        WebSite site = run(PAGES, wholeDay("2025-03-19", 5, "/"), traffic("2025-03-20", 0, 12, 5, "/", 200));
        assertThat(site.text("2025-03-20.html"))
                .contains("Still running: counted until 12:00")
                .doesNotContain("No lines 12");
        site.now = Instant.parse("2025-03-25T03:17:00Z");
        site.run();
        assertThat(site.text("2025-03-20.html"))
                .contains("No lines 12:00–24:00")
                .doesNotContain("Still running");
        assertThat(site.text("2025-W12.html")).doesNotContain("Still running");
        assertThat(site.text("index.html")).contains("Thursday 20 March 2025", "No lines on 21 Mar – 24 Mar 2025");
    }

    @Test
    void aDownloadSaysWhetherItIsCut() throws IOException {
        WebSite site = run(
                PAGES.replace("number = 0", "number = 2"),
                Site.line(9, "/a"),
                Site.line(9, "/b"),
                Site.line(10, "/a"),
                Site.line(10, "/b"),
                Site.line(10, "/c"));
        assertThat(site.text("2025-03-09.html")).contains("CSV all rows");
        assertThat(site.text("2025-03-10.html"))
                .contains("CSV first 2 rows", "The filter sees only the rows listed here");
        assertThat(site.text("2025-03.html")).contains("CSV all rows");
    }

    @Test
    void aHostThatWentSilentGetsNoTick() throws IOException {
        WebSite site = new WebSite(root, TOP);
        site.write("web1/access.log", wholeDay("2025-03-09", 5, "/a") + wholeDay("2025-03-10", 5, "/a"));
        site.write("web2/access.log", wholeDay("2025-03-09", 5, "/b"));
        site.run();

        assertThat(site.text("2025-03-09.html")).contains("The day looks whole");
        assertThat(site.text("2025-03-10.html"))
                .contains("1 log went silent", "web2/access.log", "/b gone from 120 to 0 lines")
                .doesNotContain("looks whole");
    }

    @Test
    void aDroppedDayKeepsItsPageWhenKeepDaysIsRaised() throws IOException {
        WebSite site = run(PAGES, Site.lines(10, 0, 3));
        Files.delete(site.log("access.log"));
        site.write("new.log", Site.line(11, "/b"));
        site.run();
        String page = site.published().get("2025-03-10.html");
        site.configure("keep-days = 9\n" + PAGES);
        site.run();
        site.configure(PAGES);
        site.append("new.log", Site.line(10, "/late"));
        assertThat(site.run().warnings).singleElement().asString().contains("2025-03-10 (pages)");
        assertThat(site.published()).containsEntry("2025-03-10.html", page);
    }

    @Test
    void aWeekAndAMonthRankAKeyThatLedOnNoDay() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int day = 3; day <= 5; day++) {
            lines.append(wholeDay("2025-03-0" + day, 3, "/once" + day))
                    .append(wholeDay("2025-03-0" + day, 2, "/steady"));
        }
        WebSite site = run(PAGES.replace("number = 0", "number = 1"), lines.toString());

        assertThat(site.published().get("pages/2025-03-04.csv")).doesNotContain("steady");
        assertThat(site.text("2025-W10.html"))
                .contains("/steady 144 40.0%", "By day: 48 · 48 · 48", "All others 216", "Lines on 3 of 7 days");
        assertThat(site.text("2025-03.html")).contains("/steady 144 40.0%");
    }

    @Test
    void theHourThatTheClocksSkipIsNotMissing() throws IOException {
        WebSite site =
                run("tz = 'Europe/Paris'\n" + PAGES, wholeDay("2025-03-29", 5, "/"), wholeDay("2025-03-30", 5, "/"));

        assertThat(site.text("2025-03-30.html")).contains("Lines in every hour", "Times in Europe/Paris");
    }

    @Test
    void anApplicationLogGetsItsOwnSet() throws IOException {
        WebSite site = run(
                TOP,
                "2025-03-10 10:00:00,001 INFO [main] shop.Cart - started\n",
                "2025-03-10 11:00:00,001 ERROR [main] shop.Cart - order 17 failed\njava.lang.IllegalStateException: no stock\n\tat shop.Cart.add(Cart.java:3)\n",
                "2025-03-10 11:00:02,001 ERROR [main] shop.Cart - order 18 failed\n");

        assertThat(site.published())
                .containsKeys("levels/2025-03-10.csv", "error-shapes/2025-03-10.csv", "exceptions/2025-03-10.csv");
        assertThat(site.text("2025-03-10.html"))
                .contains("Lines 3", "Errors 2", "java.lang.IllegalStateException", "all at 11:00–12:00");
    }

    @Test
    void aLineWithAWrongYearLeavesTheRealDaysInTheChart() throws IOException {
        WebSite site = run(
                PAGES,
                traffic("1999-01-01", 0, 1, 1, "/", 200),
                wholeDay("2025-03-09", 2, "/"),
                wholeDay("2025-03-10", 1, "/"));

        assertThat(site.text("index.html"))
                .contains("Peak: 48 (Sun 9 Mar)", "January 1999", "No lines on 2 Jan 1999 – 8 Mar 2025");
    }

    @Test
    void daysAddedOneByOneGiveThePagesOfOneRunAndRewriteFewOfThem() throws IOException {
        WebSite nightly = new WebSite(root.resolve("nightly"), PAGES);
        WebSite once = new WebSite(root.resolve("once"), PAGES);
        List<String> written = new ArrayList<>();
        nightly.watch((method, arguments) -> Stream.of(arguments == null ? new Object[0] : arguments)
                .map(String::valueOf)
                .filter(name -> method.equals("rename") && name.endsWith(".html"))
                .forEach(name -> {
                    synchronized (written) {
                        written.add(name.substring(name.lastIndexOf('/') + 1));
                    }
                }));
        for (String day : List.of("02-20", "02-27", "03-04", "02-28", "03-01", "03-12", "03-03", "03-13")) {
            String lines = wholeDay("2025-" + day, 1 + day.charAt(4) - '0', "/" + day.charAt(3));
            once.write(day + ".log", lines);
            nightly.write(day + ".log", lines);
            written.clear();
            nightly.run();
        }
        once.run();

        assertThat(nightly.published()).isEqualTo(once.published());
        assertThat(written)
                .containsExactlyInAnyOrder(
                        "2025-03-12.html", "2025-03-13.html", "2025-W11.html", "2025-03.html", "index.html");
    }

    @ParameterizedTest
    @CsvSource({"5,2,1,false", "500,200,1,true", "500,200,2.5,false", "140,100,1,false"})
    void risingMeansBeyondAllTrafficAndBeyondChance(int count, int before, double growth, boolean rising)
            throws IOException {
        WebSite site = run(
                PAGES,
                traffic("2025-03-09", 9, 10, before, "/key", 200),
                traffic("2025-03-09", 9, 12, 1000, "/", 200),
                traffic("2025-03-10", 9, 10, count, "/key", 200),
                traffic("2025-03-10", 9, 12, (int) (1000 * growth), "/", 200));

        assertThat(site.text("2025-03-10.html").contains("/key ▲")).isEqualTo(rising);
    }
}
