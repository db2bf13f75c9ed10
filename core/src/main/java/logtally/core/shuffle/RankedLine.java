package logtally.core.shuffle;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * The line in which results leave a reducer: {@code query TAB period TAB rank TAB key TAB count[ measure...]}. Its byte
 * order is the order of rows, so the parts of any number of reducers are merged as plain lines.
 *
 * <p>Each part opens a period with a line whose rank and key are empty, and whose last column is {@code lines keys}:
 * its share of the period's totals. With {@code --compare} the earlier span's lines follow.
 *
 * <p>A group is ranked as a period is, and its name follows the period's in the same column, as fields of a key do: a
 * {@link ClockPeriod}, and then the values of {@code --by} {@link #appendInKeyOrder in key order}.
 */
public final class RankedLine {
    public static final String NO_VALUE = "-";

    private static final int EXPONENT_BIAS = 50_000;

    private RankedLine() {}

    /** Appends text that sorts before that of any smaller count. */
    public static void appendRank(long count, ByteBuilder out) {
        int start = out.length();
        out.appendByte(0).appendDecimal(count);
        out.bytes()[start] = (byte) ('z' - (out.length() - start));
        complement(out, start + 1);
    }

    /** Appends text that sorts before that of any smaller value, with no value last. */
    public static void appendRank(@Nullable BigDecimal value, ByteBuilder out) {
        if (value == null || value.signum() == 0) {
            out.appendByte(value == null ? 'd' : 'b');
            return;
        }
        BigDecimal size = value.abs().stripTrailingZeros();
        int start = out.appendByte(value.signum() > 0 ? 'a' : 'c').length();
        out.appendDecimal((long) EXPONENT_BIAS + size.precision() - size.scale());
        out.append(size.unscaledValue().toString());
        if (value.signum() > 0) {
            complement(out, start);
            out.appendByte('9' + 1); // 1.25 comes before 1.2.
        }
    }

    /** Appends the fields of a key so that they sort with numbers first, as numbers. Each follows a rank and a space. */
    public static void appendInKeyOrder(Span key, Decimal scratch, ByteBuilder out) {
        for (int from = key.from; from <= key.to; ) {
            int to = Keys.endOfField(key.bytes, from, key.to);
            appendRank(
                    scratch.parse(key.bytes, from, to, '.')
                            ? scratch.toBigDecimal().negate()
                            : null,
                    out);
            out.appendByte(' ').append(key.bytes, from, Math.min(to + 1, key.to));
            from = to + 1;
        }
    }

    private static void complement(ByteBuilder digits, int from) {
        byte[] bytes = digits.bytes();
        for (int at = from; at < digits.length(); at++) {
            bytes[at] = (byte) ('9' - bytes[at] + '0');
        }
    }

    public static boolean isTotal(ShuffleLine line) {
        return line.keyEnd == line.periodEnd + 1;
    }

    /** As {@link #isTotal(ShuffleLine)}, reading no further than the period. */
    public static boolean isTotal(Span line) {
        int queryEnd = Bytes.indexOf(line.bytes, line.from, line.to, ShuffleLine.TAB);
        return line.bytes[Bytes.indexOf(line.bytes, queryEnd + 1, line.to, ShuffleLine.TAB) + 1] == ShuffleLine.TAB;
    }

    /** The words of the last column. */
    public static String[] numbers(ShuffleLine line) {
        return line.text(line.memberEnd + 1, line.to).split(" ", -1);
    }
}
