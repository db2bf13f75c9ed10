package logtally.formats.split;

import java.io.IOException;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.formats.content.ContentInput;
import logtally.parse.spi.RecordJoiner;

/**
 * Finds where a slice that was cut from a file of records with several lines really starts. That is a place which no record
 * spans, whatever lies further back than the joiner's reach, so that the slices on both sides find the same one.
 */
final class RecordBorders {
    private static final int WINDOW_BYTES = 16 << 10;

    private final RecordJoiner joiner;
    private final int reach;
    /** Where the latest lines start, by their number modulo its length. */
    private final long[] starts;

    private long lines;
    /** The number of the first line that no later one has been seen to reach past. */
    private long candidate;

    RecordBorders(RecordJoiner joiner) {
        this.joiner = joiner;
        reach = joiner.reach();
        starts = new long[2 * reach + 2];
    }

    /**
     * The first such place that has {@link RecordJoiner#reach} lines between the offset and itself. It is {@code end} if
     * there is none, or if those lines would start at {@code giveUpAt} or later. The content stands one byte before the offset.
     */
    long after(long offset, long giveUpAt, long end, ContentInput content, int maxLine) throws IOException {
        BlockSplitter splitter = new BlockSplitter(content, offset - 1, WINDOW_BYTES, maxLine);
        splitter.skipLine(end);
        joiner.beginAnywhere();
        lines = 0;
        candidate = reach;
        Block block = new Block();
        Span text = new Span();
        for (long start = splitter.endOfRows(); splitter.next(block, end); start = splitter.endOfRows()) {
            for (int at = 0; at < block.to; ) {
                int lineFeed = Bytes.indexOf(block.bytes, at, block.to, '\n');
                take(Lines.text(block.bytes, at, lineFeed, text), at == 0 ? start : block.offset + at);
                if (candidate - reach < lines && startOf(candidate - reach) >= giveUpAt) {
                    return end;
                }
                if (lines >= candidate + reach) {
                    return startOf(candidate);
                }
                at = lineFeed + 1;
            }
        }
        return candidate < lines ? startOf(candidate) : end;
    }

    private void take(Span line, long start) {
        starts[(int) (lines % starts.length)] = start;
        int distance = joiner.distanceToContinued(line.bytes, line.from, line.to);
        if (lines >= candidate && lines - distance < candidate) {
            candidate = lines + 1;
        }
        lines++;
    }

    private long startOf(long line) {
        return starts[(int) (line % starts.length)];
    }
}
