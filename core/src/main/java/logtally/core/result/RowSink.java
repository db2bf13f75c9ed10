package logtally.core.result;

import java.io.IOException;

/** Takes the result of one query: periods in order, each followed by its rows in order. */
public interface RowSink {
    /** Opens a period, given its label and its totals over all keys, listed or not. It may have no rows. */
    void beginPeriod(String period, long lines, long keys) throws IOException;

    void row(Row row) throws IOException;

    /** Called once, after the last row, even if there was no period. */
    void finish() throws IOException;
}
