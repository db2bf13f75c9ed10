package logtally.parse.time;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static logtally.parse.text.Values.isDigit;

import logtally.core.bytes.Bytes;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Values;

/** Reads seconds since 1970, and milliseconds, microseconds and nanoseconds. */
final class Epochs {
    /** From 1973 on. A smaller number is a duration, a spreadsheet's day number or a date such as 20250310. */
    private static final long FIRST_SECOND = 100_000_000;

    private static final long FIRST_MILLISECOND = 100_000_000_000L;
    /** Enough for the years up to 2286. Fourteen digits are a date and a time, as in 20250310140500. */
    private static final int MOST_DIGITS = 13;
    /** These two are from 2001 to 2286. Other lengths are dates with their fractions, or the ticks of Windows. */
    private static final int MICROSECOND_DIGITS = 16;

    private static final int NANOSECOND_DIGITS = 19;
    private static final int SECOND_DIGITS = 10;

    private static final byte[] DOT_NET = "/Date(".getBytes(US_ASCII);

    private Epochs() {}

    /** Whole seconds in UTC, or {@link LineTime#NO_TIME}. */
    static long seconds(byte[] bytes, int from, int to) {
        long word = Bytes.word(bytes, from);
        if (to - from <= Long.BYTES || Bytes.firstNonDigit(word) != 0) {
            return bytes[from + 1] == '.' ? ofScientific(bytes, from, to) : ofDotNet(bytes, from, to);
        }
        long value = valueOf(word ^ Bytes.repeated('0'));
        int at = from + Long.BYTES;
        for (int limit = Math.min(to, from + MOST_DIGITS); at < limit && isDigit(bytes[at]); at++) {
            value = value * 10 + bytes[at] - '0';
        }
        if (value < FIRST_SECOND || (at < to && !isFraction(bytes, at, to))) {
            return isFinerThanMilliseconds(bytes, from, to) ? value / 1000 : LineTime.NO_TIME;
        }
        return value < FIRST_MILLISECOND ? value : value / 1000;
    }

    /** The fraction of a second of the epoch that starts the range. */
    static int nanos(byte[] bytes, int from, int to) {
        int start = Values.skipSpaces(bytes, from < to && bytes[from] == '[' ? from + 1 : from, to);
        int end = Values.skipDigits(bytes, start, to);
        if (end == start + 1) { // A number with an exponent.
            return nanosOfDigits(bytes, start + 1 + SECOND_DIGITS, to);
        }
        // Milliseconds, microseconds and nanoseconds each add three digits.
        int finer = Math.max(0, end - start - SECOND_DIGITS + 1) / 3 * 3;
        return finer > 0
                ? nanosOfDigits(bytes, end - finer, end)
                : nanosOfDigits(bytes, end + 1, end < to && bytes[end] != ' ' ? to : end);
    }

    /** The nanoseconds of a fraction whose digits start the range. */
    static int nanosOfDigits(byte[] bytes, int from, int to) {
        int nanos = 0;
        for (int at = from, unit = 100_000_000; at < to && isDigit(bytes[at]); at++, unit /= 10) {
            nanos += unit * (bytes[at] - '0');
        }
        return nanos;
    }

    private static boolean isFinerThanMilliseconds(byte[] bytes, int from, int to) {
        int end = Values.skipDigits(bytes, from, to);
        return (end - from == MICROSECOND_DIGITS || end - from == NANOSECOND_DIGITS)
                && bytes[from] != '0'
                && (end == to || isFraction(bytes, end, to));
    }

    /** {@code 1.741615509123e+09}, as Go and Java print a double. A spreadsheet's {@code 1.74E+09} has lost the day. */
    private static long ofScientific(byte[] bytes, int from, int to) {
        int end = to - from > SECOND_DIGITS ? Values.skipDigits(bytes, from + 2, to) : to;
        if (end - from <= SECOND_DIGITS || bytes[from] != '1' || to - end < 2 || (bytes[end] | 0x20) != 'e') {
            return LineTime.NO_TIME;
        }
        int exponent = bytes[end + 1] == '+' ? end + 2 : end + 1;
        exponent += bytes[exponent] == '0' ? 1 : 0;
        if (exponent != to - 1 || bytes[exponent] != '9') {
            return LineTime.NO_TIME;
        }
        long value = 1;
        for (int at = from + 2; at <= from + SECOND_DIGITS; at++) {
            value = value * 10 + bytes[at] - '0';
        }
        return value;
    }

    /** {@code /Date(1741615509123)/}, as PowerShell writes JSON. It is in UTC, whatever offset follows the digits. */
    static long ofDotNet(byte[] bytes, int from, int to) {
        int digits = from + DOT_NET.length;
        return bytes[from] == '/' && Values.startsWith(bytes, from, to, DOT_NET) && bytes[to - 1] == '/'
                ? seconds(bytes, digits, Values.skipDigits(bytes, digits, to))
                : LineTime.NO_TIME;
    }

    /** Joins eight digits into pairs, then fours, then one number. */
    private static long valueOf(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    private static boolean isFraction(byte[] bytes, int from, int to) {
        return (bytes[from] == '.' || bytes[from] == ',') && Values.skipDigits(bytes, from + 1, to) == to;
    }
}
