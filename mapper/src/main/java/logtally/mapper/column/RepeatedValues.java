package logtally.mapper.column;

import java.util.Arrays;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.Hash;
import org.jspecify.annotations.Nullable;

/**
 * Gives the equal texts of a column one {@link ValueCodes code}, as a table's dictionary does. In a pass of many queries a
 * value such as an agent is then hashed once, and each derived field and key is worked out once for each code.
 */
final class RepeatedValues {
    /** Twice the rows of a batch, so that probes stay short. */
    private static final int SLOTS = 2 * Batch.CAPACITY;

    /** Where most rows differ, coding costs more than it saves, and is tried again only after so many batches. */
    private static final int BATCHES_LEFT_OUT = 64;

    private final Hash hash = Hash.random();

    /** The first row of a text, plus one; 0 is free. */
    private final short[] slots = new short[SLOTS];

    private final ValueCodes codes = new ValueCodes();
    private int batchesLeft;

    /** For the selected rows; null if the column hardly repeats. */
    @Nullable
    ValueCodes codesOf(Column column, Selection rows) {
        if (batchesLeft > 0) {
            batchesLeft--;
            return null;
        }
        Arrays.fill(slots, (short) 0);
        codes.count = 0;
        int first = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            // Rows with no value all point at one dash, and need no hash.
            boolean isSame = i > 0 && column.from[row] == column.from[first] && column.to[row] == column.to[first];
            first = isSame ? first : firstLike(column, row);
            codes.ofRow[row] = first == row ? codes.count++ : codes.ofRow[first];
        }
        batchesLeft = 2 * codes.count > rows.size ? BATCHES_LEFT_OUT : 0;
        return codes;
    }

    private int firstLike(Column column, int row) {
        int slot = (int) hash.of(0, column.batch.bytes(), column.from[row], column.to[row]) & (SLOTS - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (SLOTS - 1)) {
            if (column.areEqual(row, slots[slot] - 1)) {
                return slots[slot] - 1;
            }
        }
        slots[slot] = (short) (row + 1);
        return row;
    }
}
