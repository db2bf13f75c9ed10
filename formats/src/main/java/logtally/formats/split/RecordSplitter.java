package logtally.formats.split;

import java.io.IOException;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.Block;
import logtally.parse.spi.RecordJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Turns blocks of whole lines into blocks of whole records, where a record may have several lines. The lines after a
 * block's last border are held for the next. Every line is still handed on once, for the queries that take lines.
 */
final class RecordSplitter {
    /** With no border in so many bytes, the rest of the slice goes through {@link GatheredRecords}. */
    private static final int MOST_HELD_BYTES = 1 << 20;

    private final BlockSplitter splitter;
    private final Supplier<RecordJoiner> joiners;
    final RecordJoiner joiner;
    private final int maxLine;
    private final Block lines = new Block();
    /** Lines that were read, and not yet handed on. No record is open before them. */
    private final ByteBuilder held = new ByteBuilder();

    /** Whether the input has fallen silent at that offset, so that the last record need wait no longer for its end. */
    LongPredicate pausesAt = offset -> false;

    private long heldOffset;
    private @Nullable GatheredRecords gathered;

    RecordSplitter(BlockSplitter splitter, Supplier<RecordJoiner> joiners, int maxLine) {
        this.splitter = splitter;
        this.joiners = joiners;
        this.maxLine = maxLine;
        joiner = joiners.get();
    }

    /** Fills the block with records that start before {@code limit}, which no record spans. False if there are none. */
    boolean next(Block block, long limit) throws IOException {
        // Searching only when the lines have doubled keeps a long record from taking quadratic time.
        int nextSearch = held.length() + 1;
        while (gathered == null) {
            if ((held.length() > 0 && hasPaused()) || !splitter.next(lines, limit)) {
                return held.length() > 0 && handOn(block, held.length());
            }
            if (lines.overlong || (held.length() >= MOST_HELD_BYTES)) {
                gathered = new GatheredRecords(joiner, joiners.get(), maxLine);
                gathered.add(held.bytes(), held.length(), heldOffset, /* overlong= */ false);
                gathered.add(lines.bytes, lines.to, lines.offset, lines.overlong);
            } else if (hold() >= nextSearch) {
                int border = joiner.lastBorder(held.bytes(), held.length());
                if (border > 0) {
                    return handOn(block, border);
                }
                nextSearch = 2 * held.length();
            }
        }
        return nextGathered(gathered, block, limit);
    }

    /** A pause ends the open records, unless one has only a part of a line. */
    private boolean hasPaused() {
        if (!pausesAt.test(splitter.endOfRows())) {
            return false;
        }
        if (gathered == null) {
            joiner.lastBorder(held.bytes(), held.length());
        }
        return !joiner.awaitsRest();
    }

    /** Returns how many bytes are then held. */
    private int hold() {
        if (held.length() > 0) {
            return held.append(lines.bytes, 0, lines.to).length();
        }
        byte[] spare = held.bytes();
        held.adopt(lines.bytes, lines.to);
        heldOffset = lines.offset;
        lines.bytes = spare;
        return held.length();
    }

    private boolean handOn(Block block, int end) {
        byte[] bytes = held.bytes();
        int length = held.length();
        held.adopt(block.bytes, 0).append(bytes, end, length);
        block.bytes = bytes;
        block.from = 0;
        block.to = end;
        block.offset = heldOffset;
        block.overlong = false;
        heldOffset += end;
        return true;
    }

    private boolean nextGathered(GatheredRecords records, Block block, long limit) throws IOException {
        while (!records.handOn(block)) {
            if ((records.hasOpen() && hasPaused()) || !splitter.next(lines, limit)) {
                records.closeAll();
                return records.handOn(block);
            }
            records.add(lines.bytes, lines.to, lines.offset, lines.overlong);
        }
        return true;
    }
}
