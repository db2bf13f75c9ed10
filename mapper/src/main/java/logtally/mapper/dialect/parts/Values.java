package logtally.mapper.dialect.parts;

import java.math.BigInteger;
import java.util.Arrays;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.query.Query;

/** Small things that every text format does with bytes. */
public final class Values {
    private Values() {}

    /** Points the span at the range, or at no value if the range is empty or a dash. */
    public static Span set(Span span, byte[] bytes, int from, int to) {
        return to - from > 1 || (to - from == 1 && bytes[from] != '-') ? span.set(bytes, from, to) : span.setNone();
    }

    public static boolean isDigit(int value) {
        return value >= '0' && value <= '9';
    }

    public static boolean isLetter(int value) {
        return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
    }

    public static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    public static int skipSpaces(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    /** Where the range ends without the spaces at its end. */
    public static int trimSpaces(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == ' ') {
            end--;
        }
        return end;
    }

    public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
        return to - from >= prefix.length && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
    }

    /** What stands at the start of the range, for a reject's reason. */
    public static String found(byte[] bytes, int from, int to) {
        return from >= to ? "the end of the line" : "'" + Printable.excerpt(bytes, from, to) + "'";
    }

    /** The index of the field that a name such as {@code 3} numbers; negative for any other name. */
    public static int indexNumbered(String name) {
        return Query.isNumber(name)
                ? new BigInteger(name)
                                .min(BigInteger.valueOf(Integer.MAX_VALUE))
                                .intValue()
                        - 1
                : -1;
    }
}
