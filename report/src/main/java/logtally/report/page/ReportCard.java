package logtally.report.page;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.core.measure.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.LineCursor;
import logtally.formats.write.Columns;
import org.jspecify.annotations.Nullable;

/** One report on a day's page. */
final class ReportCard {
    static final int MAX_ROWS = 50;

    /** About how many rows fill one row of the page's grid. */
    private static final int ROWS_PER_SPAN = 14;
    /** With more measures than this a table takes the page's whole width. */
    private static final int NARROW_MEASURES = 2;
    /** In characters. On a phone, keys that would not fit beside their numbers stand above them. */
    private static final int PHONE_KEY_WIDTH = 18;

    private static final int PHONE_MEASURE_WIDTH = 12;

    final String name;
    final String title;
    /** Null on a day with no lines, which has no result file. */
    final @Nullable Link result;

    final String subtitle;
    /** CSS classes. */
    final String shape;

    /** Measures over all lines make one row with no key, which is shown as figures. */
    final boolean hasKey;

    final String keyHeading;
    final List<String> headings = new ArrayList<>();
    final List<ReportRow> rows = new ArrayList<>();
    final boolean hasRows;
    final boolean hasTrends;
    final @Nullable Others others;
    final String note;

    /** {@code trends} has one for each row, or none. */
    private ReportCard(
            ShownReport report,
            LocalDate day,
            DayFacts.Total total,
            List<Row> listed,
            List<Trend> trends,
            boolean isCut) {
        Query query = report.query;
        name = report.name;
        title = Printable.of(report.title);
        Link file = Link.toResult(report, day);
        result = total.lines == 0 || !query.by.isEmpty() ? null : file;
        hasKey = hasKey(query);
        hasRows = !listed.isEmpty();
        hasTrends = !trends.isEmpty();
        subtitle = subtitle(query, total);
        shape = shape(query, listed);
        Columns columns = new Columns(query);
        List<String> names = new ArrayList<>(columns.groups);
        names.addAll(columns.keys);
        keyHeading = Printable.of(String.join(" · ", names));
        for (Measure measure : query.measures) {
            headings.add(ReportRow.heading(measure));
        }

        double highest = 0;
        long lines = 0;
        for (Row row : listed) {
            highest = Math.max(highest, rankedValue(query, row));
            lines += row.count;
        }
        for (int index = 0; index < listed.size(); index++) {
            Row row = listed.get(index);
            String bar = Numbers.bar(rankedValue(query, row), highest);
            rows.add(new ReportRow(row, query.measures, total.lines, bar, hasTrends ? trends.get(index) : null));
        }
        others = lines < total.lines ? new Others(total, listed.size(), lines) : null;
        if (isCut) {
            note = "The page shows the first " + MAX_ROWS + " rows. The " + file.text
                    + (query.by.isEmpty() ? " file has" : " files of the groups have") + " the rest.";
        } else if (!hasRows) {
            note = total.lines == 0
                    ? "No lines on this day."
                    : "No key has " + Numbers.counted(query.minCount, "line") + " or more.";
        } else {
            note = "";
        }
    }

    /** The day's facts have a total for the report. */
    static ReportCard read(
            History history, ShownReport report, LocalDate day, DayFacts facts, @Nullable DayFacts dayBefore)
            throws IOException {
        List<Row> found = history.rows(report, day, MAX_ROWS + 1);
        List<Row> listed = new ArrayList<>(found.subList(0, Math.min(found.size(), MAX_ROWS)));
        if (report.query.fields.equals(List.of("hour"))
                && report.query.sort == Query.BY_COUNT
                && report.query.by.isEmpty()) {
            // Hours read better as a day goes than by rank.
            listed.sort(Comparator.comparing(row -> row.key.get(0), Arrays::compareUnsigned));
        }
        List<Trend> trends = new ArrayList<>();
        boolean listsKeys = !listed.isEmpty() && hasKey(report.query);
        if (listsKeys && dayBefore != null && dayBefore.totals.containsKey(report.name)) {
            try (LineCursor tallies = history.tallies(report, day.minusDays(1))) {
                long[] before = tallies == null ? new long[0] : EarlierCounts.of(listed, tallies);
                double growth = (double) facts.requests / Math.max(1, dayBefore.requests);
                for (int index = 0; index < before.length; index++) {
                    trends.add(new Trend(listed.get(index).count, before[index], growth));
                }
            }
        }
        DayFacts.Total total = requireNonNull(facts.totals.get(report.name));
        return new ReportCard(report, day, total, listed, trends, found.size() > MAX_ROWS);
    }

    /** A group is shown as the first part of a key. */
    private static boolean hasKey(Query query) {
        return query.by.size() + query.keyColumns() > 0;
    }

    /** What the bars show: the measure that ranks the rows, or else their count. */
    private static double rankedValue(Query query, Row row) {
        if (query.sort < 0) {
            return (double) row.count;
        }
        String value = row.measures.get(query.sort);
        return value == null ? 0 : Double.parseDouble(value);
    }

    private static String subtitle(Query query, DayFacts.Total total) {
        StringJoiner parts = new StringJoiner(" · ").add(Numbers.counted(total.lines, "line"));
        if (hasKey(query)) {
            parts.add(Numbers.counted(total.keys, "key"));
            if (query.sort >= 0) {
                parts.add("ranked by " + ReportRow.heading(query.measures.get(query.sort)));
            }
        }
        return parts.toString();
    }

    private static String shape(Query query, List<Row> rows) {
        int room = PHONE_KEY_WIDTH - PHONE_MEASURE_WIDTH * query.measures.size();
        boolean fitsPhone =
                room >= 0 && rows.stream().flatMap(row -> row.key.stream()).allMatch(field -> field.length <= room);
        boolean wide = !hasKey(query) || query.measures.size() > NARROW_MEASURES;
        int span = 1 + Math.max(0, rows.size() - 3) / ROWS_PER_SPAN;
        return (fitsPhone ? "" : "stacked ") + (wide ? "wide" : "span-" + span);
    }

    /** The keys that are not listed, as one row. */
    static final class Others {
        final String keys;
        final String count;
        final String share;

        Others(DayFacts.Total total, int keysListed, long linesListed) {
            keys = Numbers.counted(total.keys - keysListed, "key");
            count = Numbers.grouped(total.lines - linesListed);
            share = Numbers.share((double) (total.lines - linesListed) / total.lines);
        }
    }
}
