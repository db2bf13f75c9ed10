package logtally.web.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import logtally.core.result.Row;
import logtally.nightly.query.FirstRows;
import logtally.nightly.query.History;
import logtally.nightly.query.Rollup;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import org.jspecify.annotations.Nullable;

/** The rows of one {@link TallyQuery}, kept for a served page that shows them beside the command. */
public final class Answer {
    public final List<Download> downloads = new ArrayList<>();
    /** The rows, each with its group's values before its key. */
    public final List<Row> rows;

    final ShownReport report;
    final TallyQuery query;
    final List<String> notes = new ArrayList<>();
    /** The label of each row's period. */
    final List<String> periods;

    String command;

    private final FirstRows first;
    /** The report's lines on these days, whatever their keys. Shares are of these. */
    private final long allLines;

    /** {@code askedDays} are those with lines that the user asked for, of which the query may lack some. */
    public Answer(History history, ShownReport report, TallyQuery query, Collection<LocalDate> askedDays, int maxRows)
            throws IOException {
        this.report = report;
        this.query = query;
        first = new FirstRows(maxRows);
        try (Rollup rollup = history.tallies.open(query)) {
            rollup.write(first);
        }
        rows = first.rows;
        if (query.daysEarlier > 0) {
            rows.replaceAll(Answer::withoutEarlierValues);
        }
        periods = first.periods;
        allLines = history.linesOf(report, query.days);
        command = Commands.rollup(history, report, query);
        notes.addAll(Coverage.ofReport(history, report, askedDays));
    }

    /** Drops the earlier span's values, which {@link Row#measures} holds after the current ones. */
    private static Row withoutEarlierValues(Row row) {
        List<@Nullable String> measures = new ArrayList<>();
        for (int index = 2; index < row.measures.size(); index += 2) {
            measures.add(row.measures.get(index));
        }
        return new Row(row.rank, row.key, row.count, measures);
    }

    /** Whether there are keys that it does not list. */
    public boolean isCut() {
        return rows.size() >= query.number && first.keys > rows.size();
    }

    /** As {@code 10 Mar 2025 · 1,200 lines · 35 keys}. */
    String totals() {
        return (query.days.isEmpty() ? "" : Dates.between(query.days.first(), query.days.last()) + " · ")
                + Numbers.counted(first.lines, "line") + " · " + Numbers.counted(first.keys, "key");
    }

    /** Each key leads to its history, and its count to its lines. */
    Table table() {
        Table table = new Table(report);
        List<@Nullable BigDecimal> values = new ArrayList<>();
        for (Row row : rows) {
            ReportRow shown = new ReportRow(row, report.query.measures, allLines);
            shown.href = row.key.isEmpty() ? "" : Urls.key(report, row.key);
            shown.linesHref =
                    ExploreUrl.ofDays(ExploreUrl.of(report, row.key), query.days.first(), query.days.last(), row.count);
            table.rows.add(shown);
            values.add(ReportRow.rankedValue(report.query, row));
        }
        table.drawBars(values);
        return table;
    }
}
