package logtally.report.page;

import static logtally.report.page.DayPageTest.textOf;
import static logtally.report.page.MadeUpHistory.query;
import static logtally.report.page.MadeUpHistory.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class IndexPageTest {
    private static final LocalDate DAY = LocalDate.of(2025, 3, 10);

    private final MadeUpHistory history = new MadeUpHistory();

    @Test
    void saysSoWhenThereAreNoDays() throws IOException {
        assertThat(textOf(history.index())).contains("No lines have been counted yet.");
    }

    @Test
    void showsOneDayAsOneColumnOfAWeek() throws IOException {
        history.add(DAY, 2400);

        assertThat(textOf(history.index())).contains("March 2025 1 day", "Mon 10 Mar 2,400 48 MB ≈240");
        Chart chart = new IndexPage(history).charts.get(0);
        assertThat(chart.columns).extracting(column -> column.height).containsExactly("80.00%");
        assertThat(chart.gridLines).extracting(line -> line.text).containsExactly("0", "1k", "2k", "3k");
        assertThat(chart.columnWidth).isEqualTo("11.14%");
    }

    @Test
    void listsGapsAndDoubtsWithoutOpeningAnyResult() throws IOException {
        ShownReport pages = history.add("pages", "Pages", query("path"));
        history.add(DAY, 2400).rejected = 2;
        history.add(DAY.minusDays(1), 1200).bytes = null;
        history.add(DAY.minusDays(12), 100);
        history.days().forEach(day -> history.put(pages, day, List.of(row("/", 1))));

        assertThat(textOf(history.index()))
                .contains("3 days since Wednesday 26 February 2025", "March 2025 2 days, 1 to check")
                .contains("Mon 10 Mar 2,400 48 MB ≈240 2 rejected lines Sun 9 Mar 1,200 – ≈120 10 days with no lines")
                .doesNotContain("by month");
        assertThat(history.rowsRead + history.talliesOpened).isZero();
    }

    @Test
    void linksEveryDayOfTenYears() throws IOException {
        DAY.minusYears(10).datesUntil(DAY.plusDays(1)).forEach(day -> history.add(day, day.getYear()));

        String index = history.index();

        assertThat(Pattern.compile("href=\"([-\\d]+)\\.html\"")
                        .matcher(index)
                        .results()
                        .map(link -> link.group(1)))
                .containsAll(history.days().stream().map(LocalDate::toString).toList());
        assertThat(index.length()).isLessThan(1_000_000);
        assertThat(textOf(index)).contains("Requests a day, mean by month Peak: 2,025 (January 2025)");
        assertThat(new IndexPage(history).charts)
                .extracting(chart -> chart.columns.size())
                .containsExactly(91, 91, 91, 121);
    }

    @Test
    void linesWithAWrongYearLeaveTheRealDaysInTheChart() {
        DAY.datesUntil(DAY.plusDays(30)).forEach(day -> history.add(day, 2400));
        history.add(LocalDate.of(1970, 1, 1), 1);
        history.add(LocalDate.of(9999, 12, 31), 1);

        assertThat(new IndexPage(history).charts.get(0).columns).hasSize(32);
    }
}
