package logtally.core.batch;

import java.util.Arrays;

/**
 * Caches a step's result, as a long, for each of a block's {@link ValueCodes}. The step then runs once for each
 * different value.
 */
public final class ResultsByCode {
    private final Selection firsts = new Selection();
    private boolean[] known = {};
    private long[] results = {};
    private int[] codeOfRow = {};
    private long blockSerial;

    /** The first row of each code that has no result yet. The caller must now {@link #put} theirs. */
    public Selection unknown(Batch batch, ValueCodes codes, Selection rows) {
        if (blockSerial != batch.blockSerial) {
            blockSerial = batch.blockSerial;
            if (known.length < codes.count) {
                known = new boolean[codes.count];
                results = new long[codes.count];
            }
            Arrays.fill(known, 0, codes.count, false);
        }
        codeOfRow = codes.ofRow;
        int count = 0;
        for (int i = 0; i < rows.size; i++) {
            int code = codeOfRow[rows.rows[i]];
            if (!known[code]) {
                known[code] = true;
                firsts.rows[count++] = rows.rows[i];
            }
        }
        firsts.size = count;
        return firsts;
    }

    public void put(int row, long result) {
        results[codeOfRow[row]] = result;
    }

    public long get(int row) {
        return results[codeOfRow[row]];
    }

    /** Copies what a step has put in the column for the {@link #unknown} rows to all other rows with the same codes. */
    public void spread(Column column, Selection rows) {
        for (int i = 0; i < firsts.size; i++) {
            int row = firsts.rows[i];
            put(row, (long) column.from[row] << Integer.SIZE | column.to[row]);
        }
        for (int i = 0; i < rows.size; i++) {
            long place = get(rows.rows[i]);
            column.set(rows.rows[i], (int) (place >>> Integer.SIZE), (int) place);
        }
    }
}
