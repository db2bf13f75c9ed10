package logtally.parse.time;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import java.util.BitSet;
import logtally.parse.text.Spaces;
import logtally.parse.text.Values;

/**
 * Reads what may follow a clock: {@code PM}, then {@code +0100} or {@code GMT+01:00}, then {@code CET}. Inside a line the
 * next word may as well belong to the message, so there it must be a known one, a single space away.
 */
final class ClockSuffix {
    private static final int SHORTEST_NAME = 3;
    private static final int LONGEST_NAME = 5;
    private static final int LETTER_BITS = 5;
    private static final int LETTER_MASK = (1 << LETTER_BITS) - 1;

    private final boolean inLine;

    ClockSuffix(boolean inLine) {
        this.inLine = inLine;
    }

    void read(Cursor text, Stamp stamp) {
        int end = text.at;
        boolean apart = skipGap(text);
        if (isLetter(text.peek(0)) && readHalfOfDay(text, stamp)) {
            end = text.at;
            apart = skipGap(text);
        }
        if (readOffset(text, stamp, apart) || readOffsetFromUtc(text, stamp)) {
            end = text.at;
            skipGap(text);
        }
        if (!isLetter(text.peek(0)) || !readZoneName(text, stamp)) {
            text.at = end;
        }
    }

    /** Reads just an offset or an abbreviation. */
    boolean readZone(Cursor text, Stamp stamp) {
        return readOffsetFromUtc(text, stamp) || stamp.readOffset(text, 2) || readZoneName(text, stamp);
    }

    private boolean skipGap(Cursor text) {
        if (!inLine) {
            return text.skipSpaces();
        }
        // A tab ends a field.
        int length = text.at < text.to && text.peek(0) != '\t' ? Spaces.lengthAt(text.bytes, text.at) : 0;
        text.at = Math.min(text.to, text.at + length);
        return length > 0;
    }

    private boolean readHalfOfDay(Cursor text, Stamp stamp) {
        int start = text.at;
        int written = stamp.hour;
        if (!stamp.readHalfOfDay(text)) {
            return false;
        }
        boolean found = !inLine || text.endsWord();
        if (inLine && (!found || stamp.hour == Stamp.HOURS)) {
            stamp.hour = written;
        }
        text.at = found ? text.at : start;
        return found;
    }

    /** {@code UTC}, {@code GMT-05:00}, {@code UTC+8}. */
    private boolean readOffsetFromUtc(Cursor text, Stamp stamp) {
        int start = text.at;
        boolean mayBeName = !inLine || text.peek(0) == 'U' || text.peek(0) == 'G';
        if (mayBeName && (text.take("utc") || text.take("gmt"))) {
            if (stamp.readOffset(text, 1)) {
                return true;
            }
            if (text.endsWord()) {
                stamp.offset = 0;
                return true;
            }
        }
        text.at = start;
        return false;
    }

    private boolean readOffset(Cursor text, Stamp stamp, boolean apart) {
        int start = text.at;
        if (!stamp.readOffset(text, 2)) {
            return false;
        }
        int length = text.at - start;
        // PostgreSQL writes +00 and -03, but -12 or Z is more likely the next field.
        boolean isHours = length == "+00".length()
                && text.endsNumber()
                && (text.bytes[start] == '+' || text.bytes[start + 1] == '0');
        if (inLine && apart && length < "+0100".length() && !isHours) {
            stamp.offset = Stamp.NO_OFFSET;
            text.at = start;
            return false;
        }
        return true;
    }

    private boolean readZoneName(Cursor text, Stamp stamp) {
        int start = text.at;
        while (text.peek(0) >= 'A' && text.peek(0) <= 'Z') {
            text.at++;
        }
        int length = text.at - start;
        if (length < SHORTEST_NAME || length > LONGEST_NAME) {
            return false;
        }
        String name = new String(text.bytes, start, length, US_ASCII);
        if (inLine && !(ZoneNames.ALL.contains(name) && text.endsWord())) {
            return false;
        }
        if (stamp.offset == Stamp.NO_OFFSET) {
            stamp.offset = Stamp.UNKNOWN_OFFSET;
            stamp.zoneName = name;
        }
        return true;
    }

    /** Whether more of a stamp may follow: seconds, a fraction, a suffix or a year. It errs only towards true. */
    static boolean mayGoOn(byte[] bytes, int end, int to, boolean mayLackYear) {
        int next = end < to ? bytes[end] : ']';
        if (next == ' ') {
            return mayStartAt(bytes, end + 1)
                    || (mayLackYear
                            && isDigit(bytes[end + 1])
                            && Values.skipDigits(bytes, end + 1, to) == end + " 2025".length());
        }
        return next != ']' && mayGoOnWithoutSpace(bytes, end, to);
    }

    private static boolean mayGoOnWithoutSpace(byte[] bytes, int end, int to) {
        int next = bytes[end];
        boolean joinsDigits = next == ':' || (next >= '+' && next <= '.');
        return (joinsDigits ? isDigit(bytes[end + 1]) : isDigit(next) || isLetter(next) || next < 0)
                || (!isDigit(bytes[end - 1]) && !Cursor.endsWord(bytes, end, to));
    }

    /** A quick test that errs only towards true: whether a suffix may begin at that place in a line. */
    private static boolean mayStartAt(byte[] bytes, int at) {
        int first = bytes[at];
        return isLetter(first)
                ? WordStarts.KNOWN.get(WordStarts.indexOf(first, bytes[at + 1], bytes[at + 2]))
                : (first == '+' || first == '-') && isDigit(bytes[at + 1]);
    }

    /** The first three letters of every word that a suffix can be, without their case. */
    private static final class WordStarts {
        static final BitSet KNOWN = new BitSet();

        static {
            for (String name : ZoneNames.ALL) {
                KNOWN.set(indexOf(name.charAt(0), name.charAt(1), name.charAt(2)));
            }
            for (char half : new char[] {'a', 'p'}) {
                KNOWN.set(indexOf(half, 'm', 0), indexOf(half, 'm', LETTER_MASK) + 1);
                KNOWN.set(indexOf(half, '.', 'm'));
            }
        }

        static int indexOf(int first, int second, int third) {
            return (((first & LETTER_MASK) << LETTER_BITS | (second & LETTER_MASK)) << LETTER_BITS)
                    | (third & LETTER_MASK);
        }
    }
}
