package logtally.parse.format;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import org.jspecify.annotations.Nullable;

/** Joins each line that starts no record to the line before it. */
public final class ContinuedLines implements RecordJoiner {
    private final RecordStart start;
    private final ColourCodes colours = new ColourCodes();
    private final Span line = new Span();
    private boolean coloured;
    /** Blank lines at the top of a file are no record. */
    private boolean inRecord;

    public ContinuedLines(RecordStart start) {
        this.start = start;
    }

    /** One whose records start only where those of both do. */
    public ContinuedLines and(ContinuedLines other) {
        return new ContinuedLines(
                (bytes, from, to) -> start.isAt(bytes, from, to) && other.start.isAt(bytes, from, to));
    }

    @Override
    public void begin(Block block) {
        coloured = block.mayHoldColours;
        inRecord = block.context != null;
    }

    @Override
    public int distanceToContinued(byte[] bytes, int from, int to) {
        if (inRecord) {
            return startsRecord(bytes, from, to) ? 0 : 1;
        }
        inRecord = !Lines.isBlank(bytes, from, to);
        return 0;
    }

    private boolean startsRecord(byte[] bytes, int from, int to) {
        line.set(bytes, from, Math.min(to, from + RecordStart.MAX_BYTES));
        Span text = coloured ? colours.remove(line) : line;
        return start.isAt(text.bytes, text.from, text.to);
    }

    @Override
    public int lastBorder(byte @Nullable [] context, byte[] bytes, int to) {
        int from = to;
        boolean found = false;
        while (from > 0 && !found) {
            int lineFeed = from - 1;
            from = Bytes.lastIndexOf(bytes, 0, lineFeed, '\n') + 1;
            found = isBorder(bytes, from, lineFeed);
        }
        return from;
    }

    @Override
    public int firstBorder(byte[] bytes, int start, int to) {
        int from = start;
        while (from < to) {
            int lineFeed = Bytes.indexOf(bytes, from, to, '\n');
            if (isBorder(bytes, from, lineFeed)) {
                return from;
            }
            from = lineFeed + 1;
        }
        return to;
    }

    private boolean isBorder(byte[] bytes, int lineStart, int lineFeed) {
        coloured = true;
        Lines.text(bytes, lineStart, lineFeed, line);
        return startsRecord(bytes, line.from, line.to);
    }
}
