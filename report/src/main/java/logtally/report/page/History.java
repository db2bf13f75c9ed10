package logtally.report.page;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import logtally.core.result.Row;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** All that the pages may know: a read-only view of the stored state. Only rows and tallies may cost any reading. */
public interface History {
    /** Every report of the config, in the order in which the pages show them. */
    List<ShownReport> reports();

    /** The days that have a page. */
    NavigableSet<LocalDate> days();

    /** The facts of one of {@link #days}. */
    DayFacts facts(LocalDate day);

    /**
     * The first rows of a report's result file for a day, at most {@code limit}. Asked only where the day's
     * {@link DayFacts#totals} has the report.
     */
    List<Row> rows(ShownReport report, LocalDate day, int limit) throws IOException;

    /**
     * The exact tallies behind those rows, as {@link ShuffleLine}s of one query and period in byte order; null once
     * they have been dropped. Asked under the same condition. The caller closes the cursor, perhaps before its end.
     */
    @Nullable
    LineCursor tallies(ShownReport report, LocalDate day) throws IOException;
}
