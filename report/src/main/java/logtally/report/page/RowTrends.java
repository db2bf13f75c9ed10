package logtally.report.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import logtally.core.measure.Measure;
import logtally.core.measure.MeasureKind;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** Looks up the past of a table's keys, in what the report ranks by: the earlier value, and the value of each day. */
final class RowTrends {
    /** So many of the earlier leaders are looked for, to tell which fell or vanished. */
    private static final int EARLIER_LEADERS = 25;

    /** The rises and falls that chance does not explain. */
    final List<Highlight> surprises = new ArrayList<>();

    private final RangeView view;
    private final ShownReport report;
    private final @Nullable Measure ranking;
    private final Unit unit;
    private final List<Row> rows;
    private final List<String> keys = new ArrayList<>();

    /** {@code rows} are those of the table. */
    RowTrends(RangeView view, ShownReport report, List<Row> rows, Table table) throws IOException {
        this.view = view;
        this.report = report;
        this.rows = rows;
        ranking = report.ranking();
        unit = ranking == null ? Unit.PLAIN : Unit.of(ranking);
        rows.forEach(row -> keys.add(StoredKeys.of(row.key)));
        addSparklines(table);
        if (view.compares(report)) {
            table.compared = ranking == null ? "lines" : ReportRow.shortHeading(ranking);
            addChanges(table.rows);
            if (ranking == null && report.query.by.isEmpty()) {
                findFalls();
            }
        }
    }

    private void addSparklines(Table table) throws IOException {
        List<List<@Nullable BigDecimal>> byDay = new ArrayList<>();
        for (LocalDate day : view.trendDays) {
            byDay.add(view.hasTallies(report, day) ? valuesOver(List.of(day)) : Collections.nCopies(keys.size(), null));
        }
        for (int index = 0; index < keys.size(); index++) {
            List<@Nullable BigDecimal> values = new ArrayList<>();
            for (List<@Nullable BigDecimal> day : byDay) {
                values.add(day.get(index));
            }
            Sparkline trend = Sparkline.of(values, unit);
            table.rows.get(index).trend = trend;
            table.trends |= trend != null;
        }
    }

    private List<@Nullable BigDecimal> valuesOver(List<LocalDate> days) throws IOException {
        List<@Nullable BigDecimal> values = new ArrayList<>();
        if (ranking == null) {
            for (long count : countsOver(days, keys)) {
                values.add(BigDecimal.valueOf(count));
            }
            return values;
        }
        Map<String, Row> found = view.history.rowsOf(report, days, keys);
        for (String key : keys) {
            Row row = found.get(key);
            values.add(
                    row != null ? ReportRow.rankedValue(report.query, row) : growsWithTime() ? BigDecimal.ZERO : null);
        }
        return values;
    }

    private boolean growsWithTime() {
        return ranking == null || ranking.kind == MeasureKind.SUM || ranking.kind == MeasureKind.COUNT;
    }

    private long[] countsOver(List<LocalDate> days, List<String> some) throws IOException {
        long[] sums = new long[some.size()];
        for (LocalDate day : days) {
            long[] counts = view.history.counts(report, day, some);
            Arrays.setAll(sums, index -> sums[index] + counts[index]);
        }
        return sums;
    }

    private void addChanges(List<ReportRow> shown) throws IOException {
        List<@Nullable BigDecimal> earlier = valuesOver(view.comparison.earlierDays);
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            BigDecimal before = earlier.get(index);
            shown.get(index).before = before == null ? "–" : unit.write(before);
            if (ranking == null) {
                Trend trend = new Trend(row.count, requireNonNull(before).longValue(), view.comparison);
                shown.get(index).change = trend.badge(view.comparison);
                noteIf(trend.isRising(), row, trend);
            } else {
                shown.get(index).change =
                        new Badge(change(ranking, ReportRow.rankedValue(report.query, row), before), "");
            }
        }
    }

    private String change(Measure measure, @Nullable BigDecimal now, @Nullable BigDecimal before) {
        boolean countsValues = measure.kind == MeasureKind.UNIQUES || measure.kind == MeasureKind.DISTINCT;
        if (now == null
                || before == null
                || unit == Unit.TIME
                || now.signum() < 0
                || (countsValues && view.comparison.isPartial())) {
            return "–";
        }
        return growsWithTime()
                ? view.comparison.change(now.doubleValue(), before.doubleValue())
                : Numbers.changeFromAny(now.doubleValue(), before.doubleValue());
    }

    private void findFalls() throws IOException {
        List<Row> leaders = view.history.top(report, view.comparison.earlierDays, EARLIER_LEADERS);
        long[] now = countsOver(
                view.days, leaders.stream().map(row -> StoredKeys.of(row.key)).collect(toList()));
        for (int index = 0; index < now.length; index++) {
            Trend trend = new Trend(now[index], leaders.get(index).count, view.comparison);
            noteIf(trend.isFalling(), leaders.get(index), trend);
        }
    }

    private void noteIf(boolean surprises, Row row, Trend trend) {
        if (surprises) {
            String href = view.live ? Urls.key(report, row.key) : "";
            href = href.isEmpty() ? view.range.file() + "#report-" + report.name : href;
            this.surprises.add(new Highlight(report, href, row.key, trend, view.comparison));
        }
    }
}
