package logtally.web.page;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Predicate;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;
import logtally.nightly.query.TallyQuery;
import org.jspecify.annotations.Nullable;

/** One report on a page: its first rows with their past, a longer list, and how to ask for more. */
final class ReportCard {
    static final int LONGER_ROWS = 200;

    private static final int MAX_ROWS = 50;
    /** So many of the earlier leaders are looked for, to tell which fell or vanished. */
    private static final int EARLIER_LEADERS = 25;
    /** With more measures than this a table takes the page's whole width. */
    private static final int NARROW_MEASURES = 1;

    final String name;
    final String title;
    final String subtitle;
    final List<String> filters;
    final boolean wide;
    final List<Download> downloads;

    /** Measures over all lines make one row with no key, which is shown as figures. */
    final @Nullable ReportRow total;

    final @Nullable Table table;
    final @Nullable Table longer;
    final String longerTitle;
    /** The list of all keys, if a server is there to make it. */
    final String listHref;

    /** The way to its lines: a link if a server is there, and else a command. */
    final String linesHref;

    final String linesCommand;
    final String listCommand;
    final String keyCommand;
    final List<String> notes = new ArrayList<>();
    final List<Highlight> surprises = new ArrayList<>();

    private final RangeView view;
    private final ShownReport report;
    private final RowChanges changes;
    private final long lines;
    /** The number of different keys; 0 for a range of several days, where it is not stored. */
    private final long keys;

    /** {@code days} are those of the range that the report has tallies of; there is one at least. */
    ReportCard(RangeView view, ShownReport report, List<LocalDate> days) throws IOException {
        this.view = view;
        this.report = report;
        Query query = report.query;
        name = report.name;
        title = report.title;
        filters = report.filters();
        changes = new RowChanges(view.history, report, view.comparison);
        lines = view.history.linesOf(report, days);
        keys = days.size() > 1
                ? 0
                : requireNonNull(view.history.facts(days.get(0)).totals.get(name)).keys;
        subtitle = sizeInWords();
        wide = report.keyNames.isEmpty() || query.measures.size() > NARROW_MEASURES;

        TopRows top = new TopRows(view.history, report, days, LONGER_ROWS);
        List<Row> rows = top.rows;
        downloads = Download.of(view, report, days, top);
        boolean hasKey = !report.keyNames.isEmpty();
        total = hasKey || rows.isEmpty() ? null : new ReportRow(rows.get(0), query.measures, lines);
        List<Row> first = firstOf(rows);
        table = hasKey ? firstRows(first) : null;
        longer = rows.size() > first.size() && !view.live ? tableOf(rows) : null;
        if (longer != null) {
            longer.ranks = true;
        }
        longerTitle = (top.areAll ? "All " : "The first ") + rows.size() + ", with a filter";
        listHref = view.live && hasKey && lines > 0
                ? Urls.list(report, view.range, "", view.comparison.compared.exists())
                : "";
        linesHref = view.live && lines > 0
                ? ExploreUrl.ofDays(ExploreUrl.of(report), view.range.first, view.range.last, lines)
                : "";
        linesCommand = view.live ? "" : Commands.lines(view.history, report, view.range);
        TallyQuery all = report.over(days);
        all.number = 0;
        listCommand = Commands.rollup(view.history, report, all);
        keyCommand = hasKey ? Commands.historyOfAnyKey(view.history, report) : "";
        addNotes(rows.isEmpty());
    }

    private List<Row> firstOf(List<Row> rows) {
        Query query = report.query;
        List<Row> first = new ArrayList<>(rows);
        first.removeIf(row -> query.number > 0 && row.rank > query.number);
        first = first.subList(0, Math.min(first.size(), MAX_ROWS));
        if (report.endsWithHour() && report.keyNames.size() == 1 && query.sort == Query.BY_COUNT) {
            // Hours read better as a day goes than by rank.
            first.sort(Comparator.comparing(row -> row.key.get(0), Arrays::compareUnsigned));
        }
        return first;
    }

    /** Null with no rows, when keys may still have vanished. */
    private @Nullable Table firstRows(List<Row> rows) throws IOException {
        Table first = tableOf(rows);
        List<@Nullable BigDecimal> values = new ArrayList<>();
        rows.forEach(row -> values.add(ReportRow.rankedValue(report.query, row)));
        first.drawBars(values);
        addSparklines(first, rows);
        changes.addTo(first, rows);
        if (changes.whyNot == null && report.ranking() == null) {
            findSurprises(rows);
        }
        return rows.isEmpty() ? null : first;
    }

    private void addSparklines(Table table, List<Row> rows) throws IOException {
        List<List<@Nullable BigDecimal>> byDay = new ArrayList<>();
        List<LocalDate> stored = view.history.withTallies(report, view.trendDays);
        for (LocalDate day : view.trendDays) {
            byDay.add(
                    stored.contains(day)
                            ? RowChanges.rankedValues(view.history, report, List.of(day), rows)
                            : Collections.nCopies(rows.size(), null));
        }
        for (int index = 0; index < rows.size(); index++) {
            List<@Nullable BigDecimal> values = new ArrayList<>();
            for (List<@Nullable BigDecimal> day : byDay) {
                values.add(day.get(index));
            }
            Sparkline trend = Sparkline.of(values, Unit.ofRanking(report));
            table.rows.get(index).trend = trend;
            table.trends |= trend != null;
        }
    }

    /** Rises among the rows, and falls among the earlier leaders. */
    private void findSurprises(List<Row> rows) throws IOException {
        addSurprises(rows, Trend::isRising);
        if (report.query.by.isEmpty()) {
            List<LocalDate> earlier = view.comparison.compared.earlierDays();
            addSurprises(new TopRows(view.history, report, earlier, EARLIER_LEADERS).rows, Trend::isFalling);
        }
    }

    private void addSurprises(List<Row> rows, Predicate<Trend> surprising) throws IOException {
        changes.trends(rows).forEach((row, trend) -> {
            if (surprising.test(trend)) {
                String href = view.live ? Urls.key(report, row.key) : "";
                href = href.isEmpty() ? view.range.file() + "#report-" + report.name : href;
                surprises.add(new Highlight(report, href, row.key, trend, view.comparison.partial));
            }
        });
    }

    private Table tableOf(List<Row> rows) throws IOException {
        Table listed = new Table(report);
        listed.shares = report.ranking() == null;
        ShownReport byHour = view.isDay() ? view.history.byHour(report, view.days) : null;
        long rest = lines;
        for (Row row : rows) {
            ReportRow shown = new ReportRow(row, report.query.measures, lines);
            shown.href = view.live ? Urls.key(report, row.key) : "";
            shown.linesHref = view.live
                    ? ExploreUrl.ofDays(ExploreUrl.of(report, row.key), view.range.first, view.range.last, row.count)
                    : "";
            shown.when = byHour == null
                    ? null
                    : new HourStrip(view.history.tallies.hours(byHour.over(view.days), StoredKeys.of(row.key)));
            listed.rows.add(shown);
            rest -= row.count;
        }
        listed.others = rest > 0 ? new Table.Others(keys - rows.size(), rest, lines) : null;
        return listed;
    }

    private String sizeInWords() {
        StringJoiner parts = new StringJoiner(" · ").add(Numbers.counted(lines, "line"));
        if (keys > 0 && !report.keyNames.isEmpty()) {
            parts.add(Numbers.counted(keys, "key"));
        }
        Measure ranking = report.ranking();
        if (ranking != null && !report.keyNames.isEmpty()) {
            parts.add("ranked by " + ReportRow.heading(ranking));
        }
        if (report.query.minCount > 1) {
            parts.add("keys with " + Numbers.counted(report.query.minCount, "line") + " or more");
        }
        return parts.toString();
    }

    private void addNotes(boolean isEmpty) {
        if (lines == 0) {
            notes.add(none(view, report));
        } else if (isEmpty) {
            notes.add("No key has " + Numbers.counted(report.query.minCount, "line") + " or more.");
        }
        notes.addAll(Coverage.ofReport(view.history, report, view.days));
        // Where nothing on the page is compared, its head says why.
        if (table != null
                && view.comparison.compared.exists()
                && !changes.note().isEmpty()) {
            notes.add(changes.note());
        }
    }

    /** Says that a report counted nothing, so that it does not read as a gap in the logs. */
    static String none(RangeView view, ShownReport report) {
        if (view.errors.contains(report)) {
            return "No " + view.errors.label.toLowerCase(Locale.ROOT) + ".";
        }
        return report.filters().isEmpty() ? "It counted no line." : "None: no line met this filter.";
    }
}
