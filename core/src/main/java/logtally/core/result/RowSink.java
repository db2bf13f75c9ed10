package logtally.core.result;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import logtally.core.account.Summary;
import org.jspecify.annotations.Nullable;

/** Takes the result of one query: periods and their groups in order, each followed by its rows in order. */
public interface RowSink {
    /**
     * Announces the number of groups and the lines of the largest. Called first, for a result with {@code --by} or
     * periods shorter than a day.
     */
    default void expect(long groups, long mostLines) {}

    /** Gives the run's line counts, before any row. Only some formats show them. */
    default void accounts(Summary summary) {}

    /** Opens a period, or one of its groups. It may have no rows. */
    void begin(RowGroup group) throws IOException;

    void row(Row row) throws IOException;

    /**
     * A sink for another thread, which writes rows of the open group to the buffer as this one would. It needs only
     * {@link #row} and {@link #finish}. Null where the text of a row depends on other rows.
     */
    default @Nullable RowSink fork(ByteArrayOutputStream buffer) throws IOException {
        return null;
    }

    /** Takes what a finished fork wrote, in place of those rows. */
    default void join(ByteArrayOutputStream buffer) throws IOException {
        throw new IllegalStateException("this sink makes no forks");
    }

    /** Called once, after the last row, even if there was no period. */
    void finish() throws IOException;
}
