package logtally.mapper.column;

import logtally.core.batch.Batch;
import logtally.core.batch.Selection;

/** Remembers the rows of the current batch for which some work has been done. */
final class DoneRows {
    private final Batch batch;
    /** For each row, the last batch in which it was done. So a new batch needs no clearing. */
    private final long[] doneIn = new long[Batch.CAPACITY];

    private final Selection claimed = new Selection();

    /** How many rows are done in the batch {@link #countedIn}. Once all are, later queries need not look. */
    private int doneCount;

    private long countedIn;

    DoneRows(Batch batch) {
        this.batch = batch;
    }

    /** Those of the rows that are not done yet, which the caller must now do. */
    Selection claim(Selection rows) {
        long serial = batch.serial;
        int count = 0;
        doneCount = countedIn == serial ? doneCount : 0;
        countedIn = serial;
        int toCheck = doneCount == batch.size ? 0 : rows.size;
        for (int i = 0; i < toCheck; i++) {
            int row = rows.rows[i];
            claimed.rows[count] = row;
            count += doneIn[row] != serial ? 1 : 0;
            doneIn[row] = serial;
        }
        claimed.size = count;
        doneCount += count;
        return claimed;
    }
}
