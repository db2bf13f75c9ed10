package logtally.mapper.time;

import static logtally.mapper.time.Cursor.ABSENT;

import logtally.core.bytes.Bytes;
import logtally.mapper.dialect.LineTime;

/**
 * The text of the last stamp that was parsed, with blanks for its clock. A stamp that differs only in those digits is
 * read by comparing a few words, whatever its spelling.
 */
final class LastStamp {
    private static final int LONGEST = Bytes.SLACK;
    private static final int HIGHEST_ASCII = 0x7F;

    /** The stamp, with '0' in each blank: XOR with a line leaves the digit there, and zero elsewhere. */
    private final byte[] text = new byte[LONGEST];
    /** For each byte, what lifts it to its high bit if it is above what is allowed there. */
    private final byte[] headroom = new byte[LONGEST];

    private int length = ABSENT;
    private int lastWordAt;
    private long lastWordMask;
    private int hourAt;
    private int minuteAt;
    private int secondAt;
    /** The stamp's seconds with zeros in the blanks. */
    private long base;

    /** Negative if nothing is remembered. */
    int length() {
        return length;
    }

    void forget() {
        length = ABSENT;
    }

    void remember(byte[] bytes, int from, int to, Stamp stamp, long seconds) {
        if (to - from > LONGEST) {
            forget();
            return;
        }
        length = to - from;
        lastWordAt = (length - 1) & -Long.BYTES;
        lastWordMask = Bytes.HIGH_BITS >>> (Byte.SIZE * (lastWordAt + Long.BYTES - length));
        for (int at = 0; at < length; at += Long.BYTES) {
            Bytes.putWord(text, at, Bytes.word(bytes, from + at));
            Bytes.putWord(headroom, at, Bytes.repeated(HIGHEST_ASCII));
        }
        hourAt = blankPair(stamp.hourAt, from, 2);
        minuteAt = blankPair(stamp.minuteAt, from, 5);
        secondAt = blankPair(stamp.secondAt, from, 5);
        for (int at = stamp.fractionFrom; at < stamp.fractionTo; at++) {
            blank(at - from, 9);
        }
        base = seconds
                - (hourAt == ABSENT ? 0 : stamp.hour * Stamp.HOUR)
                - (minuteAt == ABSENT ? 0 : stamp.minute * Stamp.MINUTE)
                - (secondAt == ABSENT ? 0 : stamp.second);
    }

    private int blankPair(int place, int stampStart, int highestTens) {
        if (place == ABSENT) {
            return ABSENT;
        }
        blank(place - stampStart, highestTens);
        blank(place - stampStart + 1, 9);
        return place - stampStart;
    }

    private void blank(int at, int highestDigit) {
        text[at] = '0';
        headroom[at] = (byte) (HIGHEST_ASCII - highestDigit);
    }

    /** The seconds of the {@link #length} bytes at {@code from}, or {@link LineTime#NO_TIME} if they must be parsed. */
    long read(byte[] bytes, int from) {
        long misfits = misfits(bytes, from, lastWordAt) & lastWordMask;
        for (int at = 0; at < LONGEST && at != lastWordAt; at += Long.BYTES) {
            misfits |= misfits(bytes, from, at);
        }
        int hour = pair(bytes, from, hourAt);
        if ((misfits & Bytes.HIGH_BITS) != 0 || hour >= Stamp.HOURS) {
            return LineTime.NO_TIME;
        }
        return base + (hour * Stamp.HOUR + pair(bytes, from, minuteAt) * Stamp.MINUTE + pair(bytes, from, secondAt));
    }

    private long misfits(byte[] bytes, int from, int at) {
        long difference = Bytes.word(bytes, from + at) ^ Bytes.word(text, at);
        return (difference + Bytes.word(headroom, at)) | difference;
    }

    private static int pair(byte[] bytes, int from, int at) {
        return at == ABSENT ? 0 : (bytes[from + at] - '0') * 10 + bytes[from + at + 1] - '0';
    }
}
