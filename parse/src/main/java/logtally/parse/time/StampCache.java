package logtally.parse.time;

import static logtally.parse.time.Cursor.ABSENT;

import logtally.core.bytes.Bytes;
import logtally.parse.spi.LineTime;

/**
 * The text of the last stamp that was parsed, with blanks for its clock. A stamp that differs only in those digits is
 * read by comparing a few words, whatever its spelling.
 */
final class StampCache {
    /** No more than the slack after a value, since whole words are read. */
    private static final int LONGEST = Bytes.SLACK;

    private static final int WORDS = LONGEST / Long.BYTES;
    /** Nearly every stamp fits in these, which are compared without a loop. */
    private static final int USUAL_BYTES = 4 * Long.BYTES;

    private static final int HIGHEST_ASCII = 0x7F;
    private static final long DIGIT_BITS = Bytes.repeated(0x0F);

    // Three words for each word of the stamp.
    /** The stamp, with '0' in each blank: XOR with a line leaves the digit there, and zero elsewhere. */
    private static final int TEXT = 0;
    /** For each byte, what lifts it to its high bit if it is above what is allowed there. */
    private static final int HEADROOM = WORDS;
    /** The high bit of each byte that belongs to the stamp. */
    private static final int INSIDE = 2 * WORDS;

    private final long[] words = new long[3 * WORDS];
    private int length = ABSENT;

    /** The blanks of the hour, minute and second lie in the one word that starts here. */
    private int clockAt;
    /** A mask of each one's byte in that word, or 0 if it has no blank. */
    private long hourMask;

    private long minuteMask;
    private long secondMask;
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
        for (int word = 0; word < WORDS; word++) {
            words[TEXT + word] = Bytes.word(bytes, from + word * Long.BYTES);
            words[HEADROOM + word] = Bytes.repeated(HIGHEST_ASCII);
            words[INSIDE + word] = Bytes.upToBytes(Bytes.HIGH_BITS, length - word * Long.BYTES);
        }
        int lastPair = Math.max(stamp.hourAt, Math.max(stamp.minuteAt, stamp.secondAt));
        clockAt = Math.max(0, lastPair - from + 2 - Long.BYTES);
        hourMask = blankPair(stamp.hourAt - from, 2);
        minuteMask = blankPair(stamp.minuteAt - from, 5);
        secondMask = blankPair(stamp.secondAt - from, 5);
        for (int at = stamp.fractionFrom; at < stamp.fractionTo; at++) {
            blank(at - from, 9);
        }
        base = seconds
                - (hourMask == 0 ? 0 : stamp.hour * Stamp.HOUR)
                - (minuteMask == 0 ? 0 : stamp.minute * Stamp.MINUTE)
                - (secondMask == 0 ? 0 : stamp.second);
    }

    private long blankPair(int at, int highestTens) {
        if (at < clockAt) {
            return 0;
        }
        blank(at, highestTens);
        blank(at + 1, 9);
        return 0xFFL << (Byte.SIZE * (at - clockAt));
    }

    private void blank(int at, int highestDigit) {
        int shift = Byte.SIZE * (at % Long.BYTES);
        words[TEXT + at / Long.BYTES] &= ~(0x0FL << shift);
        words[HEADROOM + at / Long.BYTES] -= (long) highestDigit << shift;
    }

    /** The seconds of the {@link #length} bytes at {@code from}, or {@link LineTime#NO_TIME} if they must be parsed. */
    long read(byte[] bytes, int from) {
        long digits = Bytes.word(bytes, from + clockAt) & DIGIT_BITS;
        long pairs = digits * 10 + (digits >>> Byte.SIZE);
        long hour = pick(pairs, hourMask);
        if (!fits(bytes, from) || hour >= Stamp.HOURS) {
            return LineTime.NO_TIME;
        }
        return base + hour * Stamp.HOUR + pick(pairs, minuteMask) * Stamp.MINUTE + pick(pairs, secondMask);
    }

    /** Whether the {@link #length} bytes at {@code from} differ from the last stamp only in its blanks. */
    boolean fits(byte[] bytes, int from) {
        long misfits =
                misfits(bytes, from, 3) | misfits(bytes, from, 2) | misfits(bytes, from, 1) | misfits(bytes, from, 0);
        for (int at = USUAL_BYTES; at < length; at += Long.BYTES) {
            misfits |= misfits(bytes, from, at / Long.BYTES);
        }
        return misfits == 0;
    }

    private long misfits(byte[] bytes, int from, int word) {
        long difference = Bytes.word(bytes, from + word * Long.BYTES) ^ words[TEXT + word];
        return ((difference + words[HEADROOM + word]) | difference) & words[INSIDE + word];
    }

    private static long pick(long word, long mask) {
        return (word & mask) >>> Long.numberOfTrailingZeros(mask);
    }
}
