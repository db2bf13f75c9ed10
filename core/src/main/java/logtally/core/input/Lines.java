package logtally.core.input;

import logtally.core.bytes.Bytes;

/** The rules for what belongs to a line. */
public final class Lines {
    private static final int UTF8_MARK = 0xBFBBEF;
    private static final int UTF8_MARK_BYTES = 3;

    private Lines() {}

    /** Where the line's data starts: after byte-order marks, and the NULs that copytruncate leaves. */
    public static int skipMarks(byte[] bytes, int from, int to) {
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
}
