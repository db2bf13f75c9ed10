package logtally.core.batch;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;

/**
 * Records of one block, as rows numbered from 0. It is reused, by one thread.
 *
 * <p>Every value of every {@link Column} lies in one array: where it stands in the block or, if it had to be decoded or
 * worked out, in the arena that follows the block's lines. So a column is two arrays of offsets, whatever it holds.
 */
public final class Batch {
    /** About twice the lines of a usual block. A dozen columns of this length stay in the second-level cache. */
    public static final int CAPACITY = 1024;

    private static final byte[] DASHES = {'-', '-', '-', '-'};

    public final Column records = new Column(this);
    /** Holds the block, and takes new values at its end. */
    public final ByteBuilder arena = new ByteBuilder();

    public int size;
    /** Whether a record may hold LFs. */
    public boolean mayHaveSeveralLines;
    /** Numbers the batches from 1, so that a step can tell whether what it has cached is still valid. */
    public long serial;
    /**
     * As {@link #serial}, except that the batches of one Parquet or ORC block have one number, since they share their
     * arena.
     */
    public long blockSerial;

    /**
     * Where the arena starts. Its first bytes are dashes, one for each reason why a {@link Column} may have no value.
     */
    int dashes;

    private final int[] firstLineStarts = new int[CAPACITY];
    private Block block = new Block();
    private long linesBefore;
    private boolean keepsArena;

    /** Empties the batch. {@code newLinesBefore} is the number of the slice's lines before the block. */
    public void begin(Block newBlock, long newLinesBefore) {
        block = newBlock;
        linesBefore = newLinesBefore;
        size = 0;
        serial++;
        if (!keepsArena) {
            blockSerial = serial;
            dashes = block.to;
            arena.adopt(block.bytes, block.to).append(DASHES);
        }
        keepsArena = block.table != null;
    }

    /** Called before the batches of each block. */
    public void forgetBlock() {
        keepsArena = false;
    }

    /** Hands the array back to the block. If the arena enlarged it, the next block need not do so again. */
    public void end() {
        block.bytes = bytes();
    }

    /** The array is replaced when the arena grows, but offsets stay valid for the whole batch. */
    public byte[] bytes() {
        return arena.bytes();
    }

    /**
     * Sets a record whose lines were joined in the arena. {@code firstLineStart} is its first line's offset in the
     * block.
     */
    public void setGathered(int row, int from, int to, int firstLineStart) {
        records.set(row, from, to);
        firstLineStarts[row] = firstLineStart;
    }

    /** The row's line number in its slice, from 1. Slow, but it is needed only for the first few rejects. */
    public long lineNumber(int row) {
        int start = records.from[row] < dashes ? records.from[row] : firstLineStarts[row];
        int line = Bytes.count(bytes(), block.from, start, '\n');
        return linesBefore + line + 1 + (block.lineShifts == null ? 0 : block.lineShifts[line]);
    }
}
