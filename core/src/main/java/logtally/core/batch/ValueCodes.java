package logtally.core.batch;

/** Tells which rows of a table's block are sure to have the same value: those with the same code. */
public final class ValueCodes {
    /** By row of the batch. */
    public final int[] ofRow = new int[Batch.CAPACITY];
    /** Every code is below it. It is the same for all batches of a block. */
    public int count;
}
