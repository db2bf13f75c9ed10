package logtally.formats.split;

import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;

/** Finds where rows end, and keeps a CSV quote that is never closed from taking the rows after it along. */
final class RowEndFinder {
    static final int NONE = -1;
    /** How far a closing quote is looked for, however small {@code --max-line} is. */
    private static final int MIN_QUOTE_SEARCH = 1 << 20;

    private final Framing framing;
    /** A row that starts before this offset is one line: an earlier row has shown that no quote closes up to here. */
    private long unclosedUntil;

    RowEndFinder(Framing framing) {
        this.framing = framing;
    }

    /** The most bytes that are held in search of a row's LF. */
    int searchLimit(int maxLine) {
        int longest = framing.hasQuotedRows() ? Math.max(maxLine, MIN_QUOTE_SEARCH) : maxLine;
        return (int) Math.min(longest + (long) "\r\n".length(), Integer.MAX_VALUE - 2 * Bytes.SLACK);
    }

    void noQuoteClosesBefore(long offset) {
        unclosedUntil = Math.max(unclosedUntil, offset);
    }

    /** The LF that ends the row at {@code from}, or {@link #NONE}. {@code offset} is that of {@code bytes[0]}. */
    int first(byte[] bytes, int from, int to, long offset) {
        int end = offset + from < unclosedUntil
                ? Bytes.indexOf(bytes, from, to, '\n')
                : framing.endOfRow(bytes, from, to);
        return end < to ? end : NONE;
    }

    /** The LF of the last whole row in {@code bytes[0..to)} that starts before {@code stop}, or {@link #NONE}. */
    int last(byte[] bytes, int to, int stop, long offset) {
        if (framing.hasQuotedRows() && Bytes.indexOf(bytes, 0, to, '"') < to) {
            return lastQuoted(bytes, to, stop, offset);
        }
        int end = Bytes.indexOf(bytes, stop - 1, to, '\n');
        return end < to ? end : Bytes.lastIndexOf(bytes, 0, stop, '\n');
    }

    private int lastQuoted(byte[] bytes, int to, int stop, long offset) {
        int last = NONE;
        while (last + 1 < stop) {
            int start = last + 1;
            int end = first(bytes, start, to, offset);
            if (end == NONE) {
                break;
            }
            last = end;
            // The mapper finds rows anew, so only the end of the block can close this one.
            if (offset + start < unclosedUntil && framing.endOfRow(bytes, start, end + 1) != end) {
                break;
            }
        }
        return last;
    }
}
