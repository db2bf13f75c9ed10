package logtally.mapper.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Supplier;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.measure.Decimal;
import logtally.core.query.Expression.Operation;
import logtally.core.query.Let;
import logtally.mapper.column.FieldColumn;
import org.jspecify.annotations.Nullable;

/** An exact operation on two numbers. It has no value unless both have one. */
final class ArithmeticColumn extends ComputedColumn {
    private static final BigInteger FIVE = BigInteger.valueOf(5);

    private final Operation operation;
    private final Let let;
    private final Supplier<Notices> notices;
    private final Decimal number = new Decimal();

    /** Kept for the last divisor: what is left of it without its factors 2 and 5, and the decimal places that those add to a quotient. */
    private BigDecimal divisor = BigDecimal.ONE;

    private BigInteger oddPart = BigInteger.ONE;
    private int addedPlaces;

    ArithmeticColumn(Batch batch, Operation operation, List<FieldColumn> operands, Let let, Supplier<Notices> notices) {
        super(batch, operands);
        this.operation = operation;
        this.let = let;
        this.notices = notices;
    }

    @Override
    protected void fill(Selection rows) {
        long[] lefts = operands.get(0).numbers(rows);
        long[] rights = operands.get(1).numbers(rows);
        ByteBuilder arena = values.batch.arena;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            BigDecimal left = read(operands.get(0), lefts[row], row);
            BigDecimal right = left == null ? null : read(operands.get(1), rights[row], row);
            BigDecimal result = left == null || right == null ? null : apply(left, right);
            if (result == null) {
                values.setNone(row, 0);
            } else {
                int start = arena.length();
                number.set(result);
                values.set(row, start, number.appendTo(arena).length());
            }
        }
    }

    private @Nullable BigDecimal read(FieldColumn operand, long word, int row) {
        if (word == TEXT) {
            notices.get().add(Notices.Kind.TEXT, let.toString(), 1);
            notices.get().addExample(let.toString(), operand.textOf(row));
        }
        return operand.read(word, row, number) ? number.toBigDecimal() : null;
    }

    private @Nullable BigDecimal apply(BigDecimal left, BigDecimal right) {
        switch (operation) {
            case ADD:
                return left.add(right);
            case SUBTRACT:
                return left.subtract(right);
            case MULTIPLY:
                return left.multiply(right);
            case DIVIDE:
                return right.signum() == 0 ? null : divide(left, right);
            case BUCKET:
                return right.signum() <= 0
                        ? null
                        : left.divide(right, 0, RoundingMode.FLOOR).multiply(right);
            default:
                return round(left, right);
        }
    }

    /** {@link BigDecimal#divide(BigDecimal)} would tell a quotient that does not end by an exception, which is slow. */
    @SuppressWarnings("BigDecimalEquals") // What is kept of the divisor depends on its scale too.
    private BigDecimal divide(BigDecimal left, BigDecimal right) {
        if (!right.equals(divisor)) {
            divisor = right;
            int twos = right.unscaledValue().getLowestSetBit();
            int fives = 0;
            for (oddPart = right.unscaledValue().abs().shiftRight(twos);
                    oddPart.mod(FIVE).signum() == 0;
                    fives++) {
                oddPart = oddPart.divide(FIVE);
            }
            addedPlaces = Math.max(twos, fives) - right.scale();
        }
        boolean ends = oddPart.equals(BigInteger.ONE)
                || left.unscaledValue().mod(oddPart).signum() == 0;
        return left.divide(right, ends ? left.scale() + addedPlaces : Decimal.RATIO_PLACES, RoundingMode.HALF_EVEN);
    }

    private static @Nullable BigDecimal round(BigDecimal value, BigDecimal places) {
        double wanted = places.doubleValue();
        return wanted != Math.rint(wanted) || Math.abs(wanted) > Decimal.MAX_DIGITS
                ? null
                : value.setScale((int) wanted, RoundingMode.HALF_EVEN);
    }
}
