package logtally.core.result;

import java.util.List;

/** The rows that are ranked together: those of one period and, with {@code --by}, of one group. */
public final class RowGroup {
    /** The period's label, such as {@code 2025-03-10}. */
    public final String period;
    /** The bytes of each field of {@code --by}. */
    public final List<byte[]> values;
    /** Totals over all keys, listed or not. */
    public final long lines;

    public final long keys;
    /** With {@code --compare}, the lines of the earlier span. */
    public final long earlierLines;

    public RowGroup(String period, List<byte[]> values, long lines, long keys, long earlierLines) {
        this.period = period;
        this.values = values;
        this.lines = lines;
        this.keys = keys;
        this.earlierLines = earlierLines;
    }

    public RowGroup(String period, long lines, long keys) {
        this(period, List.of(), lines, keys, 0);
    }
}
