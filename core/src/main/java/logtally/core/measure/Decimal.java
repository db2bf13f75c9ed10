package logtally.core.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.RoundingMode;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * A reusable, exact decimal number. Numbers of up to 18 digits are held as {@code unscaled / 10^scale} and cost no
 * allocation; the rest as a {@link BigDecimal}.
 */
public final class Decimal {
    /** The decimal places to which means, rates and other quotients are rounded. */
    public static final int RATIO_PLACES = 6;

    /** Longer numbers, and larger exponents, are text. That bounds the size of every exact sum. */
    public static final int MAX_DIGITS = 400;

    /** A number's word holds its scale plus one in its low five bits, so it is never a multiple of this. */
    public static final int WORD_SCALES = 32;

    private static final int SCALE_BITS = 5;
    private static final int MAX_SMALL_DIGITS = 18;
    /** Room for a sum of the largest and the smallest numbers that {@link #parse} takes. */
    private static final int MAX_ENCODED_LENGTH = 4 * MAX_DIGITS;

    private static final int OWN_BYTES = 32;
    /** A {@link BigDecimal}, its {@code BigInteger}, and the head and padding of its array. */
    private static final int LARGE_BYTES = 104;

    private long unscaled;
    private int scale;
    private @Nullable BigDecimal large;

    public boolean parse(Span text) {
        return parseShortInteger(text) || parse(text.bytes, text.from, text.to, '.');
    }

    /** Parses up to eight digits at once, without a loop whose end the processor would mispredict. */
    private boolean parseShortInteger(Span text) {
        long word = Bytes.word(text.bytes, text.from);
        if (text.length() == 0 || Bytes.firstMarked(Bytes.firstNonDigit(word)) < text.length()) {
            return false;
        }
        long digits = (word & Bytes.repeated(0x0F)) << (Long.SIZE - Byte.SIZE * text.length());
        long pairs = (digits * 10 + (digits >>> Byte.SIZE)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> Short.SIZE)) & 0x0000FFFF0000FFFFL;
        set((fours * 10_000 + (fours >>> Integer.SIZE)) & 0xFFFFFFFFL, 0);
        return true;
    }

    /** Reads {@code 12}, {@code -0.5}, {@code +.5} or {@code 1e3}; false for anything else. */
    public boolean parse(byte[] bytes, int from, int to, char point) {
        boolean negative = from < to && bytes[from] == '-';
        int first = negative || (from < to && bytes[from] == '+') ? from + 1 : from;
        int pointAt = -1;
        long value = 0;
        int at = first;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[at] == point && pointAt < 0) {
                pointAt = at;
            } else {
                break;
            }
        }
        int digits = at - first - (pointAt < 0 ? 0 : 1);
        if (digits == 0 || (at < to && (bytes[at] | 0x20) != 'e')) {
            return false;
        }
        if (at < to || digits > MAX_SMALL_DIGITS) {
            return to - from <= MAX_DIGITS
                    && parseLarge(new String(bytes, from, to - from, ISO_8859_1).replace(point, '.'));
        }
        set(negative ? -value : value, pointAt < 0 ? 0 : to - pointAt - 1);
        return true;
    }

    private boolean parseLarge(String text) {
        try {
            BigDecimal value = new BigDecimal(text);
            if (Math.abs((long) value.scale()) > MAX_DIGITS) {
                return false;
            }
            set(value);
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** Whether the range is digits, with at most one point between them. */
    public static boolean isPlain(byte[] bytes, int from, int to) {
        int points = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '.' && at > from && at < to - 1) {
                points++;
            } else if (bytes[at] < '0' || bytes[at] > '9') {
                return false;
            }
        }
        return from < to && points <= 1;
    }

    /** Reads what {@link #appendTo} wrote, which may be longer than any number in a log. */
    Decimal decode(byte[] bytes, int from, int to) {
        if (to - from > MAX_ENCODED_LENGTH || !isPlain(bytes, bytes[from] == '-' ? from + 1 : from, to)) {
            throw Tally.damaged();
        }
        if (!parse(bytes, from, to, '.')) {
            set(new BigDecimal(new String(bytes, from, to - from, ISO_8859_1)));
        }
        return this;
    }

    /** Sets {@code newUnscaled / 10^newScale}, for a scale of 0 or more. */
    public void set(long newUnscaled, int newScale) {
        unscaled = newUnscaled;
        scale = newScale;
        large = null;
    }

    public void set(BigDecimal value) {
        if (value.precision() - Math.min(value.scale(), 0) <= MAX_SMALL_DIGITS) {
            int places = Math.max(value.scale(), 0);
            set(value.scaleByPowerOfTen(places).longValueExact(), places);
        } else {
            large = value;
        }
    }

    /** The number in one word, for {@link #setWord}; or {@code otherwise}, if it does not fit. */
    public long toWord(long otherwise) {
        long word = (unscaled << SCALE_BITS) | (scale + 1);
        return isSmall() && (word >> SCALE_BITS) == unscaled && scale + 1 < WORD_SCALES ? word : otherwise;
    }

    public static boolean isWord(long word) {
        return (word & (WORD_SCALES - 1)) != 0;
    }

    /** Whether both words hold numbers of the same scale. Then the words compare as the numbers do. */
    public static boolean haveSameScale(long word, long other) {
        return isWord(word) && !isWord(word ^ other);
    }

    public void setWord(long word) {
        set(word >> SCALE_BITS, ((int) word & (WORD_SCALES - 1)) - 1);
    }

    public void set(Decimal other) {
        unscaled = other.unscaled;
        scale = other.scale;
        large = other.large;
    }

    /** Divides by {@code 10^places}, as from milliseconds to seconds. */
    public void movePointLeft(int places) {
        scale += places;
        large = large == null ? null : large.movePointLeft(places);
    }

    void multiply(long factor) {
        long product = unscaled * factor;
        if (large == null && Math.multiplyHigh(unscaled, factor) == product >> (Long.SIZE - 1)) {
            unscaled = product;
        } else {
            large = toBigDecimal().multiply(BigDecimal.valueOf(factor));
        }
    }

    public void add(Decimal other) {
        if (!addIfSmall(other)) {
            large = toBigDecimal().add(other.toBigDecimal());
        }
    }

    /** Adds, unless that would take a {@link BigDecimal}. */
    boolean addIfSmall(Decimal other) {
        if (large == null && other.large == null && alignWith(other)) {
            long addend = scaleUp(other.unscaled, scale - other.scale);
            long sum = unscaled + addend;
            if (addend != Long.MIN_VALUE && ((unscaled ^ sum) & (addend ^ sum)) >= 0) {
                unscaled = sum;
                return true;
            }
        }
        return false;
    }

    private boolean alignWith(Decimal other) {
        if (scale < other.scale) {
            long aligned = scaleUp(unscaled, other.scale - scale);
            if (aligned == Long.MIN_VALUE) {
                return false;
            }
            set(aligned, other.scale);
        }
        return true;
    }

    /** {@code value * 10^places}, or {@link Long#MIN_VALUE} if that does not fit. */
    private static long scaleUp(long value, int places) {
        long scaled = value;
        for (int i = 0; i < places; i++) {
            if (scaled > Long.MAX_VALUE / 10 || scaled < -Long.MAX_VALUE / 10) {
                return Long.MIN_VALUE;
            }
            scaled *= 10;
        }
        return scaled;
    }

    public int compareWith(Decimal other) {
        if (large == null && other.large == null) {
            long left = scaleUp(unscaled, other.scale - scale);
            long right = scaleUp(other.unscaled, scale - other.scale);
            if (left != Long.MIN_VALUE && right != Long.MIN_VALUE) {
                return Long.compare(left, right);
            }
        }
        return toBigDecimal().compareTo(other.toBigDecimal());
    }

    /** Whether {@link #unscaled} and {@link #scale} hold the number. */
    boolean isSmall() {
        return large == null;
    }

    long unscaled() {
        return unscaled;
    }

    int scale() {
        return scale;
    }

    /** Whether it is whole, and {@link #longValue} holds it. */
    public boolean isLong() {
        return (large == null && scale == 0) || toBigDecimal().compareTo(BigDecimal.valueOf(longValue())) == 0;
    }

    public long longValue() {
        return large == null && scale == 0 ? unscaled : toBigDecimal().longValue();
    }

    int retainedBytes() {
        return large == null ? OWN_BYTES : OWN_BYTES + retainedBytesOf(large);
    }

    static int retainedBytesOf(BigDecimal value) {
        return LARGE_BYTES + value.unscaledValue().bitLength() / Byte.SIZE;
    }

    public BigDecimal toBigDecimal() {
        return large != null ? large : BigDecimal.valueOf(unscaled, scale);
    }

    /** As results print: with no exponent and no trailing zeros. */
    public static String format(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }

    /** Appends it as {@link #format} would print it, but with no allocation for an everyday number. */
    public ByteBuilder appendTo(ByteBuilder out) {
        if (large == null && scale == 0) {
            return out.appendDecimal(unscaled);
        }
        long unit = scaleUp(1, scale);
        if (large != null || unscaled < 0 || unit == Long.MIN_VALUE) {
            return out.append(toString());
        }
        out.appendDecimal(unscaled / unit);
        long fraction = unscaled % unit;
        if (fraction > 0) {
            out.appendByte('.');
        }
        for (long place = unit / 10; fraction > 0; place /= 10) {
            out.appendByte('0' + (int) (fraction / place));
            fraction %= place;
        }
        return out;
    }

    @Override
    public String toString() {
        return format(toBigDecimal());
    }

    /** A mean or a rate, as it prints. */
    public static BigDecimal ratio(BigDecimal total, long count) {
        return total.divide(BigDecimal.valueOf(count), RATIO_PLACES, RoundingMode.HALF_EVEN);
    }
}
