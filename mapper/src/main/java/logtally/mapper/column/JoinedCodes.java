package logtally.mapper.column;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import org.jspecify.annotations.Nullable;

/** The codes of a key of several columns: one for each combination of theirs. */
public final class JoinedCodes {
    /** With more combinations than a block has rows, few would come twice. */
    private static final int MOST_CODES = 1 << 17;

    private final ValueCodes joined = new ValueCodes();

    /** Null unless every column has codes, and they have few combinations. */
    public @Nullable ValueCodes of(Column[] columns, Selection rows) {
        long count = 1;
        for (Column column : columns) {
            count *= column.codes == null ? 0 : column.codes.count;
            if (count == 0 || count > MOST_CODES) {
                return null;
            }
        }
        joined.count = (int) count;
        Arrays.fill(joined.ofRow, 0);
        for (Column column : columns) {
            ValueCodes codes = requireNonNull(column.codes);
            for (int i = 0; i < rows.size; i++) {
                int row = rows.rows[i];
                joined.ofRow[row] = joined.ofRow[row] * codes.count + codes.ofRow[row];
            }
        }
        return joined;
    }
}
