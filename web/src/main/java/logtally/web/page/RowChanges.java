package logtally.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.core.measure.MeasureKind;
import logtally.core.query.Measure;
import logtally.core.result.Row;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;
import logtally.nightly.query.TallyQuery;
import org.jspecify.annotations.Nullable;

/** The change of a report's keys, in what it ranks by. A page's table and the served list share it, and so agree. */
final class RowChanges {
    /** Why the tallies cannot give an exact change; null if they can. */
    final @Nullable String whyNot;

    private final History history;
    private final ShownReport report;
    private final ShownComparison shown;
    private final ComparedSpan compared;
    /** Where only some hours are compared, the report that has this one's keys by the hour. */
    private final @Nullable ShownReport byHour;

    RowChanges(History history, ShownReport report, ShownComparison shown) {
        this.history = history;
        this.report = report;
        this.shown = shown;
        compared = shown.compared;
        SortedSet<LocalDate> both = new TreeSet<>(compared.days);
        both.addAll(compared.earlierDays());
        byHour = compared.isOfWholeDays() || report.ranking() != null ? null : history.byHour(report, both);
        whyNot = compared.exists() ? whyNot(both) : shown.whyNone();
    }

    private @Nullable String whyNot(SortedSet<LocalDate> both) {
        List<LocalDate> lacking = new ArrayList<>(both);
        lacking.removeIf(day -> history.facts(day).hasTallies(report)
                && history.facts(day).isComplete(byHour == null ? report : byHour));
        if (!lacking.isEmpty()) {
            return "this report has no complete tallies of " + Dates.list(lacking);
        }
        if (Unit.ofRanking(report) == Unit.TIME) {
            return "this report ranks by a time";
        }
        if (!history.hasClockOfDays(report)
                && !(compared.isOfWholeDays() && both.stream().allMatch(this::isWellInsideLogs))) {
            return "this report's days follow a clock of its own, and the logs may not cover them";
        }
        return compared.isOfWholeDays() || byHour != null || report.endsWithHour()
                ? null
                : "only " + Dates.stretches(compared.hours) + " can be compared, and this report is not stored by hour";
    }

    /** Another zone moves a day's borders into its neighbours. */
    private boolean isWellInsideLogs(LocalDate day) {
        return history.days().containsAll(List.of(day.minusDays(1), day.plusDays(1)))
                && !history.isRunning(day.plusDays(1));
    }

    /** Says what the table's changes are over, or why it has none. Empty if they are over all of its lines. */
    String note() {
        if (whyNot != null) {
            return "No change is shown, since " + whyNot + ".";
        }
        return shown.partial ? "* Changes are of " + shown.what() + "." : "";
    }

    /** Gives the table, which shows these rows, its columns of earlier values and of changes. */
    void addTo(Table table, List<Row> rows) throws IOException {
        if (whyNot != null) {
            return;
        }
        Measure ranking = report.ranking();
        Unit unit = Unit.ofRanking(report);
        table.compared = ranking == null ? "lines" : ReportRow.shortHeading(ranking);
        table.partial = shown.partial;
        List<@Nullable BigDecimal> later = values(compared.days, rows);
        List<@Nullable BigDecimal> earlier = values(compared.earlierDays(), rows);

        for (int index = 0; index < rows.size(); index++) {
            BigDecimal now = later.get(index);
            BigDecimal before = earlier.get(index);
            ReportRow row = table.rows.get(index);
            if (now == null || before == null) {
                row.before = before == null ? "–" : shown.numbers(unit.write(before), "–");
                row.change = new Badge("–", "");
            } else {
                row.before = shown.numbers(unit.write(before), unit.write(now));
                row.change = ranking == null
                        ? trendOf(now, before).badge(shown.partial)
                        : new Badge(Numbers.change(now.doubleValue(), before.doubleValue()), "");
            }
        }
    }

    /** For a report that ranks by lines, the trend of each row that can be compared. */
    Map<Row, Trend> trends(List<Row> rows) throws IOException {
        List<@Nullable BigDecimal> later = values(compared.days, rows);
        List<@Nullable BigDecimal> earlier = values(compared.earlierDays(), rows);
        Map<Row, Trend> trends = new LinkedHashMap<>();
        for (int index = 0; index < rows.size(); index++) {
            if (later.get(index) != null) {
                trends.put(
                        rows.get(index), trendOf(requireNonNull(later.get(index)), requireNonNull(earlier.get(index))));
            }
        }
        return trends;
    }

    private Trend trendOf(BigDecimal now, BigDecimal before) {
        return new Trend(now.longValue(), before.longValue(), shown.lines.growth());
    }

    /** Of each row's key, in the compared hours of some days. */
    private List<@Nullable BigDecimal> values(Collection<LocalDate> days, List<Row> rows) throws IOException {
        if (byHour != null) {
            List<@Nullable BigDecimal> values = new ArrayList<>();
            for (Row row : rows) {
                values.add(BigDecimal.valueOf(
                        compared.sum(history.tallies.hours(byHour.over(days), StoredKeys.of(row.key)))));
            }
            return values;
        }
        List<@Nullable BigDecimal> values = rankedValues(history, report, days, rows);
        for (int index = 0; !compared.isOfWholeDays() && index < rows.size(); index++) {
            List<byte[]> key = rows.get(index).key;
            String lastField = new String(key.get(key.size() - 1), UTF_8);
            if (compared.hours.stream()
                    .noneMatch(hour -> StoredKeys.hourField(hour).equals(lastField))) {
                values.set(index, null);
            }
        }
        return values;
    }

    /** What the report ranks by, for each row's key over whole days. A key with no lines has no mean or percentile. */
    static List<@Nullable BigDecimal> rankedValues(
            History history, ShownReport report, Collection<LocalDate> days, List<Row> rows) throws IOException {
        List<String> keys = rows.stream().map(row -> StoredKeys.of(row.key)).collect(toList());
        TallyQuery query = report.over(days).only(keys);
        List<@Nullable BigDecimal> values = new ArrayList<>();
        Measure ranking = report.ranking();
        if (ranking == null) {
            Arrays.stream(history.tallies.counts(query)).forEach(count -> values.add(BigDecimal.valueOf(count)));
            return values;
        }
        Map<String, Row> found = new HashMap<>();
        history.tallies.rows(query, keys.size()).forEach(row -> found.put(StoredKeys.of(row.key), row));
        boolean addsUp = ranking.kind == MeasureKind.SUM || ranking.kind == MeasureKind.COUNT;
        for (String key : keys) {
            Row row = found.get(key);
            values.add(row != null ? ReportRow.rankedValue(report.query, row) : addsUp ? BigDecimal.ZERO : null);
        }
        return values;
    }
}
