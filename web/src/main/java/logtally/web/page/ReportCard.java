package logtally.report.page;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import logtally.core.measure.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** One report on a page: its first rows with their past, a longer list, and how to ask for more. */
final class ReportCard {
    static final int LONGER_ROWS = 200;

    private static final int MAX_ROWS = 50;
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

    final String listCommand;
    final String keyCommand;
    final List<String> notes = new ArrayList<>();
    final List<Highlight> surprises = new ArrayList<>();

    private final RangeView view;
    private final ShownReport report;
    private final long lines;
    /** 0 for several days, which only reading them all would tell. */
    private final long keys;

    /** {@code days} are those of the range that the report has tallies of; there is one at least. */
    ReportCard(RangeView view, ShownReport report, List<LocalDate> days) throws IOException {
        this.view = view;
        this.report = report;
        Query query = report.query;
        name = report.name;
        title = report.title;
        filters = report.filters();
        lines = view.linesOf(report, days);
        keys = days.size() > 1
                ? 0
                : requireNonNull(view.history.facts(days.get(0)).totals.get(name)).keys;
        subtitle = sizeInWords();
        wide = report.keyNames.isEmpty() || query.measures.size() > NARROW_MEASURES;

        List<Row> rows = view.history.top(report, days, LONGER_ROWS);
        downloads = Download.of(view, report, days, rows, rows.size() < LONGER_ROWS);
        boolean hasKey = !report.keyNames.isEmpty();
        total = hasKey || rows.isEmpty() ? null : new ReportRow(rows.get(0), query.measures, lines);
        List<Row> first = firstOf(rows);
        table = hasKey ? firstRows(first) : null;
        longer = rows.size() > first.size() && !view.live ? tableOf(rows) : null;
        if (longer != null) {
            longer.ranks = true;
        }
        longerTitle = (rows.size() < LONGER_ROWS ? "All " : "The first ") + rows.size() + ", with a filter";
        listHref = view.live && hasKey && lines > 0 ? Urls.list(view, report, days, "") : "";
        listCommand = listCommand(days);
        keyCommand = hasKey ? historyCommand() : "";
        addNotes(days, rows.isEmpty());
    }

    private String listCommand(List<LocalDate> days) {
        boolean compares = view.comparesSpanOf(report);
        LocalDate since = compares ? view.range.first : days.get(0);
        LocalDate until = compares ? view.range.last : days.get(days.size() - 1);
        List<String> words = new ArrayList<>(List.of("--since", since.toString(), "--until", until.toString()));
        words.addAll(compares ? List.of("--compare", view.range.back + "d") : List.of());
        words.addAll(List.of("-n", "0"));
        return Commands.rollup(view.history, name, words);
    }

    private String historyCommand() {
        List<String> words = new ArrayList<>(List.of("--where", report.keyNames.get(0) + "=VALUE", "--per", "day"));
        words.addAll(report.query.minCount > 1 ? List.of("--min-count", "1") : List.of());
        return Commands.rollup(view.history, name, words);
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
        surprises.addAll(new RowTrends(view, report, rows, first).surprises);
        return rows.isEmpty() ? null : first;
    }

    private Table tableOf(List<Row> rows) throws IOException {
        Table listed = new Table(report);
        listed.shares = report.ranking() == null;
        ShownReport byHour = view.hoursOf(report);
        long rest = lines;
        for (Row row : rows) {
            ReportRow shown = new ReportRow(row, report.query.measures, lines);
            shown.href = view.live ? Urls.key(report, row.key) : "";
            shown.when = byHour == null ? null : when(byHour, StoredKeys.of(row.key));
            listed.rows.add(shown);
            rest -= row.count;
        }
        listed.others = rest > 0 ? new Table.Others(keys - rows.size(), rest, lines) : null;
        return listed;
    }

    private HourStrip when(ShownReport byHour, String key) throws IOException {
        List<String> hours = new ArrayList<>();
        for (int hour = 0; hour < DayFacts.HOURS; hour++) {
            hours.add(StoredKeys.withHour(key, hour));
        }
        return new HourStrip(view.history.counts(byHour, view.range.first, hours));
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

    private void addNotes(List<LocalDate> days, boolean isEmpty) {
        if (lines == 0) {
            notes.add(none(view, report));
        } else if (isEmpty) {
            notes.add("No key has " + Numbers.counted(report.query.minCount, "line") + " or more.");
        }
        if (days.size() < view.days.size()) {
            notes.add("This counts " + days.size() + " of the " + view.days.size()
                    + " days: the others have no tallies of it.");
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
