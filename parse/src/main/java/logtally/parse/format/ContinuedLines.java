package logtally.parse.format;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;

/** Joins each line that starts no record to the line before it. */
public final class ContinuedLines implements RecordJoiner {
    private final RecordStart start;
    private final ColourCodes colours = new ColourCodes();
    private final Span line = new Span();
    private boolean coloured;
    /** Blank lines at the top of a file are no record. */
    private boolean inRecord;

    private boolean afterLeadIn;

    public ContinuedLines(RecordStart start) {
        this.start = start;
    }

    /** A joiner whose records start only where both this one's and the other's do. */
    public ContinuedLines and(ContinuedLines other) {
        return new ContinuedLines(
                (bytes, from, to) -> start.isAt(bytes, from, to) && other.start.isAt(bytes, from, to));
    }

    @Override
    public void begin(boolean mayHoldColours) {
        coloured = mayHoldColours;
        inRecord = false;
        afterLeadIn = false;
    }

    @Override
    public void beginAnywhere() {
        begin(/* mayHoldColours= */ true);
        inRecord = true;
    }

    @Override
    public int distanceToContinued(byte[] bytes, int from, int to) {
        Span text = opening(bytes, from, to);
        boolean continues = inRecord && (afterLeadIn || !start.isAt(text.bytes, text.from, text.to));
        afterLeadIn = start.leadsIn(text.bytes, text.from, text.to);
        inRecord = inRecord || !Lines.isBlank(bytes, from, to);
        return continues ? 1 : 0;
    }

    private Span opening(byte[] bytes, int from, int to) {
        line.set(bytes, from, Math.min(to, from + RecordStart.MAX_BYTES));
        return coloured ? colours.remove(line) : line;
    }

    @Override
    public int reach() {
        return 1;
    }

    @Override
    public int lastBorder(byte[] bytes, int to) {
        coloured = true;
        int border = 0;
        for (int from = to; from > 0; ) {
            int lineFeed = from - 1;
            from = Bytes.lastIndexOf(bytes, 0, lineFeed, '\n') + 1;
            Lines.text(bytes, from, lineFeed, line);
            Span text = opening(bytes, line.from, line.to);
            if (border > 0 && !start.leadsIn(text.bytes, text.from, text.to)) {
                return border;
            }
            border = start.isAt(text.bytes, text.from, text.to) ? from : 0;
        }
        return 0;
    }
}
