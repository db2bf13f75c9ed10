package logtally.core.input;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.kernel.Kernels;

/** The rules for what belongs to a line. */
public final class Lines {
    private static final int UTF8_MARK = 0xBFBBEF;
    private static final int UTF8_MARK_BYTES = 3;

    private Lines() {}

    /**
     * Points the span at a line's text, without a CR before its LF and {@linkplain #withoutMarks without marks} at its
     * start.
     */
    public static Span text(byte[] bytes, int start, int lineFeed, Span into) {
        int from = startOfText(bytes, start, lineFeed);
        return into.set(bytes, from, trimCarriageReturn(bytes, from, lineFeed));
    }

    /** Narrows the span by the byte-order marks at its start, and by the NULs that copytruncate leaves there. */
    public static Span withoutMarks(Span text) {
        text.from = startOfText(text.bytes, text.from, text.to);
        return text;
    }

    /** Skips byte-order marks and NULs. Any line may start with them, since files get joined with {@code cat}. */
    public static int startOfText(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] <= 0) {
            if (bytes[at] == 0) {
                at++;
            } else if (at + UTF8_MARK_BYTES <= to
                    && Bytes.firstBytes(Bytes.word(bytes, at), UTF8_MARK_BYTES) == UTF8_MARK) {
                at += UTF8_MARK_BYTES;
            } else {
                break;
            }
        }
        return at;
    }

    /** Where the data ends, given the place of the line's LF. */
    public static int trimCarriageReturn(byte[] bytes, int from, int lineFeed) {
        return lineFeed > from && bytes[lineFeed - 1] == '\r' ? lineFeed - 1 : lineFeed;
    }

    public static boolean isBlank(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != ' ' && bytes[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Where the first line of a record ends, without its CR. */
    public static int endOfFirst(byte[] bytes, int from, int to) {
        return trimCarriageReturn(bytes, from, Kernels.current().indexOf(bytes, from, to, '\n'));
    }
}
