package logtally.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;
import logtally.formats.storage.PushbackInput;
import org.jspecify.annotations.Nullable;

/** The start of unpacked and decoded content: whether it is text, and how its lines end. */
public final class TextSample {
    /** Enough to show that a usual log is text, so most files are read no further. */
    public static final int USUAL_BYTES = 1 << 10;

    private static final int MAX_BYTES = 256 << 10;

    /** The rest of the sample only shows where a quoted cell closes. */
    private static final int LINE_END_BYTES = MAX_BYTES / 2;

    /** Text may use a few control bytes, as Hive's tables and FIX messages do between fields. */
    private static final int MAX_KINDS_OF_CONTROL = 5;

    /** One byte in ten of random data is a control byte. */
    private static final int BYTES_PER_CONTROL = 32;

    /** Fewer NULs than this may fall on every second byte by chance. */
    private static final int MIN_ALTERNATE_NULS = 4;

    /** In any script, at least one in so many characters of a log is ASCII. */
    private static final int CHARACTERS_PER_ASCII = 5;

    private static final int BELL = 7;
    private static final int ESCAPE = 0x1B;

    private final byte[] bytes;

    private TextSample(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Leaves the bytes unread. Null for the usual: no control bytes, and a first line that LF or CRLF ends. */
    public static @Nullable TextSample ofUnusual(PushbackInput in) throws IOException {
        byte[] start = in.peekLine(USUAL_BYTES);
        byte[] padded = Bytes.padded(start);
        int lineFeed = Bytes.indexOf(padded, 0, start.length, '\n');
        boolean usual = lineFeed < start.length
                && Bytes.indexOf(padded, 0, lineFeed, '\r') >= lineFeed - 1
                && !hasControl(padded, start.length);
        return usual ? null : new TextSample(in.peek(MAX_BYTES));
    }

    /** Skips a word at a time, since a run over many small files does this for each. */
    private static boolean hasControl(byte[] padded, int length) {
        long spaces = Bytes.repeated(' ');
        int at = 0;
        while (at < length && !isControl(padded[at])) {
            long below = Bytes.firstBelow(Bytes.word(padded, at + 1), spaces);
            at += 1 + (below == 0 ? Long.BYTES : Bytes.firstMarked(below));
        }
        return at < length;
    }

    /** Whether it is a control byte other than those of layout and of terminal codes. */
    private static boolean isControl(byte b) {
        return b >= 0 && b < ' ' && b != ESCAPE && (b < BELL || b > '\r');
    }

    private static boolean isLoneCarriageReturn(byte[] bytes, int at) {
        return bytes[at] == '\r' && (at + 1 == bytes.length || bytes[at + 1] != '\n');
    }

    /** The name of the UTF-16 or UTF-32 that the NULs point to, or null. */
    @Nullable
    public String wideEncoding() {
        int pairs = 0;
        int nulFirst = 0;
        int nulSecond = 0;
        for (int at = 0; at + 1 < bytes.length; at += 2) {
            pairs += bytes[at] != 0 || bytes[at + 1] != 0 ? 1 : 0;
            nulFirst += bytes[at] == 0 && bytes[at + 1] != 0 && !isHole(at - 3) ? 1 : 0;
            nulSecond += bytes[at] != 0 && bytes[at + 1] == 0 && !isHole(at + 1) ? 1 : 0;
        }
        int most = Math.max(nulFirst, nulSecond);
        boolean enough = most >= MIN_ALTERNATE_NULS ? most * CHARACTERS_PER_ASCII >= pairs : most > 1 && most == pairs;
        if (!enough || Math.min(nulFirst, nulSecond) * CHARACTERS_PER_ASCII > most || hasOnlyBareLineFeeds()) {
            return null;
        }
        boolean fourBytes = bytes[1] == 0 && bytes[2] == 0 && bytes[0] != bytes[3];
        return (fourBytes ? "UTF-32" : "UTF-16") + (nulFirst > nulSecond ? "BE" : "LE");
    }

    /** Four NULs in a row are no part of a character. */
    private boolean isHole(int from) {
        return from >= 0
                && from + 3 < bytes.length
                && (bytes[from] | bytes[from + 1] | bytes[from + 2] | bytes[from + 3]) == 0;
    }

    /** In a wide encoding, a line's LF has a NUL beside it. */
    private boolean hasOnlyBareLineFeeds() {
        String text = new String(bytes, ISO_8859_1);
        return text.contains("\n") && !text.contains("\n\0") && !text.contains("\0\n");
    }

    /** Many control bytes, of many kinds, in lines that make up most of the sample. A run of NULs counts as one byte. */
    public boolean isBinary() {
        int length = 0;
        int controls = 0;
        int kinds = 0;
        int lineStart = 0;
        int afterControl = 0;
        int inCleanLines = 0;
        for (int at = 0; at < bytes.length; at++) {
            byte b = bytes[at];
            length += b == 0 && at > 0 && bytes[at - 1] == 0 ? 0 : 1;
            if (isControl(b) && length > afterControl) {
                controls++;
                kinds |= 1 << b;
                afterControl = length;
            } else if (b == '\n' || b == '\r') {
                inCleanLines += afterControl <= lineStart ? length - lineStart : 0;
                lineStart = length;
            }
        }
        return Integer.bitCount(kinds) > MAX_KINDS_OF_CONTROL
                && controls * BYTES_PER_CONTROL > length
                && inCleanLines * 3 < length;
    }

    /**
     * Whether the first line ends in CR alone, and none in LF. An LF may still stand in a quoted cell, as Excel for Mac
     * writes it, or close a file of three lines or more, as an editor adds it.
     */
    public boolean endsLinesWithCarriageReturn() {
        byte[] padded = Bytes.padded(bytes);
        int carriageReturns = 0;
        int at = 0;
        while (at < Math.min(bytes.length, LINE_END_BYTES)) {
            if (bytes[at] == '\n') {
                return carriageReturns > 1 && at + 1 == bytes.length;
            }
            carriageReturns += isLoneCarriageReturn(bytes, at) ? 1 : 0;
            at = carriageReturns > 0 && bytes[at] == '"' ? afterQuotedCell(padded, at) : at + 1;
        }
        return carriageReturns > 0;
    }

    /** Returns the place after the quoted cell, or just after the quote if that opens no cell. */
    private int afterQuotedCell(byte[] padded, int quote) {
        int after = Framing.closingQuote(padded, quote + 1, bytes.length) + 1;
        boolean closes = after == bytes.length || (after < bytes.length && isBetweenCells(bytes[after]));
        return closes && isBetweenCells(bytes[quote - 1]) ? after : quote + 1;
    }

    private static boolean isBetweenCells(byte b) {
        return ",;|\t\r".indexOf(b) >= 0;
    }
}
