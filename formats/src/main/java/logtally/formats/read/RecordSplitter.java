package logtally.formats.read;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongPredicate;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.parse.spi.RecordJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Turns blocks of whole lines into blocks of whole records, where a record may have several lines.
 *
 * <p>A record belongs to the slice in which its first line starts. So a slice passes over the lines before its first
 * record, and reads on to the end of its last. Every line is still handed on once, for the queries that take lines.
 */
final class RecordSplitter {
    /** Records of several streams overlap, so more than one record's bytes may have to be held. */
    private static final int HELD_BEYOND_MAX_LINE = 1 << 20;

    private enum Stage {
        BEFORE_FIRST_RECORD,
        IN_SLICE,
        IN_LAST_RECORD,
        DONE
    }

    private final BlockSplitter splitter;
    private final RecordJoiner joiner;
    private final Slice slice;
    private final int maxHeld;
    /** The lines that were read last. An overlong one waits here until those before it have been handed on. */
    private final Block lines = new Block();
    /** Lines that were read, and not yet handed on. */
    private final ByteBuilder held = new ByteBuilder();

    /** Whether the input has fallen silent at that offset, so that the last record need wait no longer for its end. */
    LongPredicate pausesAt = offset -> false;

    private Stage stage;
    private long heldOffset;
    private boolean overlongWaits;
    private byte @Nullable [] context;

    RecordSplitter(BlockSplitter splitter, RecordJoiner joiner, Slice slice, int maxLine) {
        this.splitter = splitter;
        this.joiner = joiner;
        this.slice = slice;
        maxHeld = maxLine + HELD_BEYOND_MAX_LINE;
        stage = slice.from > slice.uncutFrom ? Stage.BEFORE_FIRST_RECORD : Stage.IN_SLICE;
    }

    boolean next(Block block) throws IOException {
        // Searching only when the lines have doubled keeps a long record from taking quadratic time.
        int nextSearch = held.length() + 1;
        while (stage != Stage.DONE && !overlongWaits) {
            if (held.length() > 0 && pausesAt.test(splitter.endOfRows())) {
                break;
            }
            readLines();
            if (held.length() >= Math.min(nextSearch, maxHeld)) {
                int border = joiner.lastBorder(context, held.bytes(), held.length());
                if (border > 0 || held.length() >= maxHeld) {
                    return handOn(block, border);
                }
                nextSearch = 2 * held.length();
            }
        }
        if (held.length() == 0 && overlongWaits) {
            overlongWaits = false;
            hold(0, lines.to);
            handOn(block, 0);
            block.overlong = true;
            return true;
        }
        return held.length() > 0 && handOn(block, 0);
    }

    private void readLines() throws IOException {
        if (!splitter.next(lines, stage == Stage.IN_LAST_RECORD ? slice.uncutTo : slice.to)) {
            stage = stage == Stage.IN_SLICE ? Stage.IN_LAST_RECORD : Stage.DONE;
            return;
        }
        int from = 0;
        int to = lines.to;
        if (stage == Stage.BEFORE_FIRST_RECORD) {
            from = joiner.firstBorder(lines.bytes, 0, lines.to);
            stage = from < lines.to ? Stage.IN_SLICE : stage;
        } else if (stage == Stage.IN_LAST_RECORD) {
            to = joiner.firstBorder(lines.bytes, 0, lines.to);
            stage = to < lines.to ? Stage.DONE : stage;
        }
        overlongWaits = lines.overlong && from < to;
        if (!lines.overlong) {
            hold(from, to);
        }
    }

    private void hold(int from, int to) {
        if (held.length() == 0) {
            heldOffset = lines.offset + from;
        }
        held.append(lines.bytes, from, to);
    }

    /** With no border all lines go, and the next block is told of the last, which it may continue. */
    private boolean handOn(Block block, int border) {
        byte[] bytes = held.bytes();
        int length = held.length();
        int end = border > 0 ? border : length;
        held.adopt(block.bytes, 0).append(bytes, end, length);
        block.bytes = bytes;
        block.from = 0;
        block.to = end;
        block.offset = heldOffset;
        block.overlong = false;
        block.context = context;
        heldOffset += end;
        context =
                border > 0 ? null : Arrays.copyOfRange(bytes, Bytes.lastIndexOf(bytes, 0, end - 1, '\n') + 1, end - 1);
        return true;
    }
}
