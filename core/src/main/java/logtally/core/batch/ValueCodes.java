package logtally.core.batch;

/** Rows with the same code have the same value. Codes last for a block of a Parquet or ORC column, or for a batch of text. */
public final class ValueCodes {
    /** By row of the batch. */
    public final int[] ofRow = new int[Batch.CAPACITY];
    /** Every code is below it. It is the same for all batches of a block. */
    public int count;
}
