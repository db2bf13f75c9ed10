package logtally.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a result. */
public final class Row {
    /** From 1 in each {@link RowGroup}. */
    public final long rank;
    /** The bytes of each of the query's key columns. */
    public final List<byte[]> key;

    public final long count;
    /**
     * Each measure as it prints, or null for no value. With {@code --approx}, the one value is the error. With {@code
     * --compare}, the earlier count and the change come first, and each measure is followed by its earlier value.
     */
    public final List<@Nullable String> measures;

    public Row(long rank, List<byte[]> key, long count, List<@Nullable String> measures) {
        this.rank = rank;
        this.key = key;
        this.count = count;
        this.measures = measures;
    }
}
