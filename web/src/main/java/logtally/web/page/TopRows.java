package logtally.web.page;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import logtally.core.result.Row;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;

/** A report's first rows over some days, however few its result files list. */
final class TopRows {
    final List<Row> rows;
    /** Whether no other row follows. */
    final boolean areAll;

    TopRows(History history, ShownReport report, List<LocalDate> days, int limit) throws IOException {
        TallyQuery query = report.over(days);
        // Groups keep their own length, or the first would fill the list.
        query.number = report.query.by.isEmpty() ? 0 : query.number;
        boolean cutsGroups = query.number > 0;
        List<Row> found = history.tallies.rows(query, limit + 1);
        areAll = found.size() <= limit
                && (!cutsGroups || found.stream().mapToLong(row -> row.count).sum() == history.linesOf(report, days));
        rows = found.subList(0, Math.min(limit, found.size()));
    }
}
