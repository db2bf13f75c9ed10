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
    /** Twice the usual block's lines. A dozen columns of this length stay in the second-level cache. */
    public static final int CAPACITY = 1024;

    private static final byte[] DASHES = {'-', '-', '-', '-'};

    public final Column records = new Column(this);
    /** Holds the block, and takes new values at its end. */
    public final ByteBuilder arena = new ByteBuilder();

    public int size;
    /** Whether a record may hold LFs. */
    public boolean mayHaveSeveralLines;
    /** Differs from that of every earlier batch, and is never 0. */
    public long serial;
    /** The same for the batches of one block of a table, which share their arena. Otherwise it is the serial. */
    public long blockSerial;

    /** Where the arena starts, with a dash for each way to have no value. */
    int dashes;

    private final int[] firstLineStarts = new int[CAPACITY];
    private Block block = new Block();
    private long linesBefore;
    private boolean keepsArena;

    /** Starts with no rows. The slice has {@code newLinesBefore} lines before the block. */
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

    /** Leaves the block its array, which the arena may have enlarged, so that it need not grow again. */
    public void end() {
        block.bytes = bytes();
    }

    /** Good until the arena next grows. Offsets stay good for the whole batch. */
    public byte[] bytes() {
        return arena.bytes();
    }

    /** Makes the row a record that was put together in the arena, and whose first line starts there in the block. */
    public void setGathered(int row, int from, int to, int firstLineStart) {
        records.set(row, from, to);
        firstLineStarts[row] = firstLineStart;
    }

    /** From 1 in its slice. Slow, but only the first few rejects ask. */
    public long lineNumber(int row) {
        int start = records.from[row] < dashes ? records.from[row] : firstLineStarts[row];
        int line = Bytes.count(bytes(), block.from, start, '\n');
        return linesBefore + line + 1 + (block.lineShifts == null ? 0 : block.lineShifts[line]);
    }
}
