package logtally.formats.split;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Arrays;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.formats.content.ContentInput;
import logtally.formats.storage.PushbackInput;

/**
 * Cuts content into blocks of whole rows.
 *
 * <p>The usual block is one window of bytes, less the row that its end cuts, which is put back. A window is too small
 * to hold an overlong row, so rows are measured only when one fills a window by itself.
 */
final class BlockSplitter {
    /** How much of an overlong row is kept, for a message. */
    private static final int EXCERPT_BYTES = 256;

    private static final int MARK_BYTES = 3;

    private final ContentInput content;
    private final PushbackInput in;
    private final RowEndFinder rowEnds;
    private final int maxLine;
    private final int window;

    /** Of the next byte of {@link #in}; between blocks, the start of a row. */
    private long position;
    /** Just after the last row that was cut. */
    private long endOfRows;
    /** How many bytes of the block in hand have been read, and whether any more can be. */
    private int filled;

    private boolean endOfInput;
    private boolean finished;

    BlockSplitter(ContentInput content, long position, int blockSize, int maxLine) {
        this.content = content;
        this.position = position;
        this.maxLine = maxLine;
        rowEnds = new RowEndFinder(content.source.framing);
        window = (int) Math.min(blockSize, maxLine + 1L);
        // A small --max-line makes for small blocks, but need not make for small reads.
        in = window < blockSize
                ? new PushbackInput(new BufferedInputStream(content.bytes(), blockSize))
                : content.bytes();
        endOfRows = position;
    }

    long endOfRows() {
        return endOfRows;
    }

    /** Whether the content has ended, and not just the rows that were asked for. */
    boolean isFinished() {
        return finished;
    }

    /** Fills the block with rows that start before {@code limit}; false if there are none. */
    boolean next(Block block, long limit) throws IOException {
        if (finished || position >= limit) {
            return false;
        }
        block.offset = position;
        block.overlong = false;
        block.from = 0;
        filled = 0;
        endOfInput = false;
        while (filled < window && readMore(block, window)) {
            int end = rowEnds.last(block.bytes, filled, (int) Math.min(filled, limit - block.offset), block.offset);
            if (end != RowEndFinder.NONE) {
                cutAfter(block, end);
                return true;
            }
        }
        finished = !nextLongRow(block);
        return !finished;
    }

    /** Passes over the rest of a line, but looks no further than {@code limit}. */
    void skipLine(long limit) throws IOException {
        position += in.skipLine(limit - position);
        endOfRows = position;
    }

    /** A block for one row: one that fills a window, or the last, which no LF ends. */
    private boolean nextLongRow(Block block) throws IOException {
        dropMarks(block);
        int searchLimit = rowEnds.searchLimit(maxLine);
        int end = rowEnds.first(block.bytes, 0, filled, block.offset);
        while (end == RowEndFinder.NONE && filled < searchLimit && !endOfInput) {
            fill(block, (int) Math.min(searchLimit, 2L * filled));
            end = rowEnds.first(block.bytes, 0, filled, block.offset);
        }
        if (end != RowEndFinder.NONE) {
            cutAfter(block, end);
        } else if (filled >= searchLimit) {
            cutUnterminated(block, searchLimit);
            return true;
        } else if (filled == 0 || content.damage() != null) {
            return false;
        } else {
            cutAtEndOfContent(block);
        }
        if (Lines.trimCarriageReturn(block.bytes, 0, block.to - 1) > maxLine) {
            // The row's other LFs follow the excerpt, so that later lines keep their numbers.
            int otherLines = Bytes.count(block.bytes, 0, block.to, '\n') - 1;
            keepExcerpt(block);
            Arrays.fill(block.bytes, block.to, block.to + otherLines, (byte) '\n');
            block.to += otherLines;
        }
        return true;
    }

    private void dropMarks(Block block) throws IOException {
        while (true) {
            fill(block, Math.max(window, MARK_BYTES));
            int marks = Lines.startOfText(block.bytes, 0, filled);
            if (marks == 0) {
                return;
            }
            filled -= marks;
            block.offset += marks;
            System.arraycopy(block.bytes, marks, block.bytes, 0, filled);
        }
    }

    /** The content has ended inside the row: it lacks its LF, or a quote is still open. */
    private void cutAtEndOfContent(Block block) {
        block.bytes[filled] = '\n';
        int lineEnd = Bytes.indexOf(block.bytes, 0, filled, '\n');
        if (lineEnd < filled && rowEnds.first(block.bytes, 0, filled + 1, block.offset) == RowEndFinder.NONE) {
            rowEnds.noQuoteClosesBefore(position);
            cutAfter(block, lineEnd);
        } else {
            block.to = filled + 1;
            endOfRows = position;
        }
    }

    /** The row has no end within the search limit. If it has several lines, the first is given up and the others are rows. */
    private void cutUnterminated(Block block, int searchLimit) throws IOException {
        rowEnds.noQuoteClosesBefore(block.offset + searchLimit);
        int lineEnd = Bytes.indexOf(block.bytes, 0, filled, '\n');
        if (lineEnd < filled) {
            cutAfter(block, lineEnd);
        } else {
            skipLine(Long.MAX_VALUE);
        }
        keepExcerpt(block);
    }

    private void keepExcerpt(Block block) {
        int end = Bytes.indexOf(block.bytes, 0, Math.min(maxLine, EXCERPT_BYTES), '\n');
        block.bytes[end] = '\n';
        block.to = end + 1;
        block.overlong = true;
    }

    private void cutAfter(Block block, int lineFeed) {
        block.to = lineFeed + 1;
        in.unread(block.bytes, block.to, filled);
        position = block.offset + block.to;
        endOfRows = position;
    }

    private void fill(Block block, int size) throws IOException {
        boolean more = true;
        while (more && filled < size) {
            more = readMore(block, size);
        }
    }

    /** One read towards {@code size} bytes, leaving room for a missing LF and the slack. */
    private boolean readMore(Block block, int size) throws IOException {
        if (block.bytes.length < size + 1 + Bytes.SLACK) {
            block.bytes = Arrays.copyOf(block.bytes, size + 1 + Bytes.SLACK);
        }
        int count = in.read(block.bytes, filled, size - filled);
        endOfInput = count < 0;
        if (!endOfInput) {
            filled += count;
            position += count;
        }
        return !endOfInput;
    }
}
