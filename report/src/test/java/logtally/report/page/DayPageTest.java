package logtally.report.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static logtally.report.page.MadeUpHistory.query;
import static logtally.report.page.MadeUpHistory.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import logtally.core.query.Query;
import logtally.core.result.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DayPageTest {
    private static final LocalDate DAY = LocalDate.of(2025, 3, 10);
    private static final LocalDate BEFORE = DAY.minusDays(1);

    private final MadeUpHistory history = new MadeUpHistory();
    private final DayFacts facts = history.add(DAY, 2400);

    /** What a reader sees, on one line. */
    static String textOf(String page) {
        String body = page.substring(page.indexOf("<body>"));
        return body.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ").replace("&#39;", "'");
    }

    private String text() throws IOException {
        return textOf(history.page(DAY));
    }

    @Test
    void opensWithTotalsAgainstTheDayAndTheWeekBefore() throws IOException {
        history.add(BEFORE, 2000);
        history.add(DAY.minusWeeks(1), 3000).bytes = null;

        assertThat(text())
                .contains("Monday 10 March 2025 The day looks whole")
                .contains("Requests 2,400 +20% day before 2,000 −20% week before 3,000")
                .contains("Bytes 48 MB +20% day before 40 MB – week before no data")
                .contains("Unique clients ≈240")
                .contains("Requests by hour Mon 3 Mar Peak: 100 (00:00–01:00)");
    }

    @Test
    void aLogOfAnotherKindHasOnlyLines() throws IOException {
        facts.bytes = null;
        facts.clients = null;
        Arrays.fill(facts.hours, 0);

        assertThat(text()).contains("Lines 2,400").doesNotContain("Requests", "Bytes", "hour");
    }

    @Test
    void saysWhyTheDayMayNotBeWhole() throws IOException {
        history.add(BEFORE, 2000).files.add("web2/access.log");
        Arrays.fill(facts.hours, 3, 5, 0);
        facts.hours[23] = 0;
        facts.rejected = 1200;
        facts.rejects.add("access.log:7: no time in \033[0m");
        facts.warnings.add("b.log.gz is cut");

        assertThat(text())
                .contains("Check: 3 hours with no lines, 1,200 rejected lines, 1 warning")
                .contains("No lines 03:00–05:00, 23:00–24:00")
                .contains("1,200 lines rejected in this day's files access.log:7: no time in \\x1B[0m b.log.gz is cut")
                .contains("1 file gave lines, against 2 the day before logs/access.log");
    }

    @Test
    void theHourThatTheClocksSkipIsNotMissing() throws IOException {
        Query.Builder query = query("path");
        query.parsing.zone = ZoneId.of("Europe/Berlin");
        history.add("pages", "Pages", query);
        LocalDate spring = LocalDate.of(2025, 3, 30);
        history.add(spring, 2400).hours[2] = 0;
        facts.hours[2] = 0;

        assertThat(textOf(history.page(spring))).contains("The day looks whole Times in Europe/Berlin");
        assertThat(text()).contains("No lines 02:00–03:00");
    }

    @Test
    void listsABoundedNumberOfFiles() throws IOException {
        IntStream.range(1, 5000).forEach(host -> facts.files.add("web" + host + ".log"));

        assertThat(text()).contains("5,000 files gave lines", "web49.log and 4,950 more");
    }

    @Test
    void showsSharesOthersAndWhatIsNewOrRising() throws IOException {
        history.add(BEFORE, 2400);
        Query.Builder query = query("path");
        query.number = 4;
        ShownReport pages = history.add("pages", "Top pages", query);
        history.put(
                pages,
                DAY,
                List.of(
                        row("/", 500),
                        row("/up", 300),
                        row("/new", 150),
                        row("/few", 20),
                        row("/a", 15),
                        row("/b", 15)));
        history.put(pages, BEFORE, List.of(row("/", 550), row("/up", 100), row("/few", 10), row("/ne", 1)));

        assertThat(text())
                .contains("Top pages CSV 1,000 lines · 6 keys path lines share change / 500 50.0% −9% "
                        + "/up 300 30.0% ▲ 3.0× /new 150 15.0% new /few 20 2.0% 2.0× All others (2 keys) 30 3.0%");
        assertThat(history.page(DAY)).contains("href=\"pages/2025-03-10.csv\"", "width=\"60.00%\"");
        assertThat(history.talliesClosed).isEqualTo(history.talliesOpened).isEqualTo(2);
    }

    @Test
    void highlightsTheGreatestSurpriseOfEachReport() throws IOException {
        history.add(BEFORE, 2400);
        Map<String, List<Row>> reports = new TreeMap<>(Map.of(
                "Calm", List.of(row("/", 110), row("/once", 1)),
                "Errors", List.of(row("/", 200), row("/cart", 20)),
                "Pages", List.of(row("/", 200), row("/sale", 150))));
        reports.forEach((title, rows) -> {
            ShownReport report = history.add(title, title, query("path"));
            history.put(report, DAY, rows);
            history.put(report, BEFORE, List.of(row("/", 100)));
        });

        assertThat(text())
                .contains("New or rising Pages /sale new from 0 to 150 lines "
                        + "Errors / ▲ 2.0× from 100 to 200 lines Calm Errors Pages");
    }

    @ParameterizedTest
    @CsvSource({"300,100,1,true", "300,100,3,false", "149,100,1,false", "5,2,1,false", "1000,1000,0.1,false"})
    void risingMeansBeyondTheDaysGrowthAndBeyondChance(long count, long before, double growth, boolean rising) {
        assertThat(new Trend(count, before, growth).isRising).isEqualTo(rising);
    }

    @Test
    void callsNothingNewWithoutTheTalliesOfTheDayBefore() throws IOException {
        ShownReport pages = history.add("pages", "Top pages", query("path"));
        history.put(pages, DAY, List.of(row("/", 5)));
        String unknown = "path lines share / 5 100.0% Shares";

        assertThat(text()).contains(unknown);
        history.add(BEFORE, 2400);
        assertThat(text()).contains(unknown);
        history.put(pages, BEFORE, List.of());
        assertThat(text()).contains("/ 5 100.0% new");
        history.dropped.add(BEFORE);
        assertThat(text()).contains(unknown);
    }

    @Test
    void barsFollowTheMeasureThatRanks() throws IOException {
        Query.Builder query = query("route", "p95:duration", "sum:bytes");
        query.sort = 0;
        ShownReport slow = history.add("slow", "Slowest", query);
        history.put(slow, DAY, List.of(row("/a", 1, "2", "1500"), row("/b", 8, "0.25", "0"), row("/c", 1, null, null)));

        assertThat(text()).contains("ranked by p95 duration", "/a 2 s 1.5 kB 1 10.0% /b 250 ms 0 B 8 80.0% /c – – 1");
        assertThat(history.page(DAY)).containsSubsequence("width=\"100.00%\"", "width=\"12.50%\"", "width=\"0.00%\"");
    }

    @Test
    void showsABoundedNumberOfRowsAndSaysSo() throws IOException {
        ShownReport all = history.add("all", "All", query("path"));
        List<Row> rows =
                IntStream.range(0, 5000).mapToObj(index -> row("/" + index, 2)).toList();

        history.put(all, DAY, rows);
        assertThat(text()).contains("All others (4,950 keys) 9,900 99.0% The page shows the first 50 rows.");
        history.put(all, DAY, rows.subList(0, ReportCard.MAX_ROWS));
        assertThat(text()).contains("/49 2 2.0%").doesNotContain("All others", "first 50");
    }

    @Test
    void hoursAreInTheOrderOfTheClock() throws IOException {
        history.put(history.add("hours", "Hours", query("hour")), DAY, List.of(row("14", 3), row("09", 1)));

        assertThat(text()).contains("09 1 25.0% 14 3 75.0%");
    }

    @Test
    void explainsEmptyAndAbsentReports() throws IOException {
        Query.Builder rare = query("path");
        rare.minCount = 10;
        history.put(history.add("rare", "Rare", rare), DAY, List.of(row("/", 9)));
        history.put(history.add("none", "None", query("path")), DAY, List.of());
        history.reports.add(new ShownReport("geo", "Countries", query("country").build(), "csv", "no database"));
        history.add("late", "Late", query("path"));
        history.add("changed", "Changed", query("path"));
        facts.leftOut.put("changed", "its logs are gone");

        assertThat(text())
                .contains("No key has 10 lines or more.", "None 0 lines · 0 keys No lines on this day.")
                .contains("Countries: no database Late: it was not computed for this day Changed: its logs are gone");
    }

    @Test
    void linksAndKeysSurviveAnyBytes() throws IOException {
        history.reports.add(new ShownReport("größe", "Size", query("path").build(), "jsonl", null));
        Row latin = new Row(1, List.of("café".getBytes(ISO_8859_1)), 1, List.of());
        history.put(history.reports.get(0), DAY, List.of(latin, row("🌿".repeat(301), 1)));

        assertThat(history.page(DAY))
                .contains("href=\"gr%C3%B6%C3%9Fe/2025-03-10.jsonl\"", ">caf\\xE9<", ">" + "🌿".repeat(300) + "…<");
    }

    @Test
    void aNewDayChangesExactlyThePagesThatDependOnIt() throws IOException {
        ShownReport pages = history.add("pages", "Pages", query("path"));
        List<Integer> offsets = new ArrayList<>(IntStream.range(1, 25).boxed().toList());
        Collections.shuffle(offsets, new Random(6));
        Map<LocalDate, String> written = new HashMap<>(Map.of(DAY, history.page(DAY)));
        for (int offset : offsets) {
            LocalDate added = DAY.plusDays(offset);
            history.add(added, 1000L * offset);
            history.put(pages, added, List.of(row("/", offset)));
            Set<LocalDate> changed = new HashSet<>();
            for (LocalDate day : history.days()) {
                String page = history.page(day);
                if (!page.equals(written.put(day, page)) && !day.equals(added)) {
                    changed.add(day);
                }
            }
            assertThat(changed).isEqualTo(new Pages(history).dependentsOf(added));
        }
    }
}
