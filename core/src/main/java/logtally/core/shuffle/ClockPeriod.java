package logtally.core.shuffle;

import logtally.core.bytes.ByteBuilder;

/**
 * A period of the clock as the first field of a key: its start in UTC and then its offset, in digits of six bits. So
 * byte order is time order, also through an hour that the clock repeats.
 */
public final class ClockPeriod {
    private static final int BITS = 6;
    private static final int START_DIGITS = 7;
    private static final int OFFSET_DIGITS = 3;

    /** In seconds since 1970. */
    public final long start;
    /** In seconds east of UTC. A time that has none counts as UTC. */
    public final int offset;

    public ClockPeriod(long start, int offset) {
        this.start = start;
        this.offset = offset;
    }

    public static void append(long start, int offset, ByteBuilder out) {
        appendSigned(start, START_DIGITS, out);
        appendSigned(offset, OFFSET_DIGITS, out);
    }

    public static ClockPeriod read(byte[] bytes, int from) {
        return new ClockPeriod(
                readSigned(bytes, from, START_DIGITS), (int) readSigned(bytes, from + START_DIGITS, OFFSET_DIGITS));
    }

    private static void appendSigned(long value, int digits, ByteBuilder out) {
        long unsigned = value + (1L << (digits * BITS - 1));
        for (int digit = digits - 1; digit >= 0; digit--) {
            out.appendByte('0' + (int) ((unsigned >>> (digit * BITS)) & ((1 << BITS) - 1)));
        }
    }

    private static long readSigned(byte[] bytes, int from, int digits) {
        long unsigned = 0;
        for (int at = from; at < from + digits; at++) {
            unsigned = (unsigned << BITS) + bytes[at] - '0';
        }
        return unsigned - (1L << (digits * BITS - 1));
    }
}
