package logtally.core.batch;

/** The dictionary codes of a Parquet or ORC column. Within a block, rows with the same code have the same value. */
public final class ValueCodes {
    /** By row of the batch. */
    public final int[] ofRow = new int[Batch.CAPACITY];
    /** Every code is below it. It is the same for all batches of a block. */
    public int count;
}
