package logtally.report.page;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import org.jspecify.annotations.Nullable;

/** What one {@code logtally rollup} gave, kept for a page that shows it beside the command. */
public final class Answer implements RowSink {
    public final List<Download> downloads = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    final ShownReport report;
    final String command;

    /** Each with its group before its key, and the label of its period at the same place in {@link #periods}. */
    final List<Row> rows = new ArrayList<>();

    final List<String> periods = new ArrayList<>();
    private final Query query;
    private final int maxRows;
    private RowGroup group = new RowGroup("", 0, 0);
    private long lines;
    private long keys;

    public Answer(ShownReport report, Query query, String command, int maxRows) {
        this.report = report;
        this.query = query;
        this.command = command;
        this.maxRows = maxRows;
    }

    @Override
    public void begin(RowGroup next) {
        group = next;
        lines += next.lines;
        keys += next.keys;
    }

    @Override
    public void row(Row row) {
        if (rows.size() < maxRows) {
            List<byte[]> key = new ArrayList<>(group.values);
            key.addAll(row.key);
            rows.add(new Row(row.rank, key, row.count, row.measures));
            periods.add(group.period);
        }
    }

    @Override
    public void finish() {}

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    boolean isFull() {
        return rows.size() == maxRows && keys > maxRows;
    }

    /** As {@code 1,200 lines · 35 keys}. */
    String totals() {
        return Numbers.counted(lines, "line") + " · " + Numbers.counted(keys, "key");
    }

    /** Null with no rows. Each key leads to its history. */
    @Nullable
    Table table() {
        Table table = new Table(report);
        table.ranks = true;
        table.compared = query.compare > 0 ? "lines" : "";
        List<@Nullable BigDecimal> values = new ArrayList<>();
        for (Row row : rows) {
            Row plain = query.compare > 0 ? withoutEarlierValues(row) : row;
            ReportRow shown = new ReportRow(plain, report.query.measures, lines);
            shown.href = row.key.isEmpty() ? "" : Urls.key(report, row.key);
            if (query.compare > 0) {
                long before = Long.parseLong(requireNonNull(row.measures.get(0)));
                shown.before = Numbers.grouped(before);
                shown.change = new Badge(Numbers.changeFromAny((double) row.count, (double) before), "");
            }
            table.rows.add(shown);
            values.add(ReportRow.rankedValue(report.query, plain));
        }
        table.drawBars(values);
        return rows.isEmpty() ? null : table;
    }

    /** See {@link Row#measures} for where they stand. */
    private static Row withoutEarlierValues(Row row) {
        List<@Nullable String> measures = new ArrayList<>();
        for (int index = 2; index < row.measures.size(); index += 2) {
            measures.add(row.measures.get(index));
        }
        return new Row(row.rank, row.key, row.count, measures);
    }
}
