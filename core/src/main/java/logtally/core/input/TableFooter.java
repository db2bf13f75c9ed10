package logtally.core.input;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Parquet or ORC file says of itself, from which the planner chooses what to read. */
public interface TableFooter {
    /** {@code parquet} or {@code orc}. */
    String kind();

    /** By path, such as {@code request.method}: every column that is in no list or map. */
    Map<String, ColumnType> columns();

    /** Whether logtally wrote it, so that its names are the common ones already. */
    boolean isExport();

    /** How many row groups or stripes it has. */
    int groups();

    /** Null unless the group's statistics give sure bounds for the column. */
    @Nullable
    Bounds bounds(int group, String column);

    /** The first rows, as JSON lines. */
    Head firstRows();

    /** No value of a column is outside these, which are spelled as its values are. A text's may be cut short. */
    final class Bounds {
        public final byte[] least;
        public final byte[] greatest;
        public final boolean mayHaveNulls;

        public Bounds(byte[] least, byte[] greatest, boolean mayHaveNulls) {
            this.least = least;
            this.greatest = greatest;
            this.mayHaveNulls = mayHaveNulls;
        }
    }
}
