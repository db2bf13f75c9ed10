package logtally.core.measure;

import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The buckets of a DDSketch: each doubling of size is cut into 128 equal parts, so any two numbers in a bucket are
 * within 0.79% of each other. This mapping takes no logarithm, and so gives the same bucket on every machine.
 *
 * <p>Buckets are numbered in the order of their values, and the numbers are stored. Zero has bucket 2^20, and a number
 * of size {@code 2^e * (1 + part/128)} has the one {@code 128 * (4096 + e) + part} above or below that.
 */
final class Buckets {
    private static final int PART_BITS = 7;
    private static final int PARTS = 1 << PART_BITS;
    /** Reaches past the smallest and the largest {@link Decimal}. */
    private static final int BIAS = 4096 * PARTS;

    private static final int ZERO = 2 * BIAS;
    /** Buckets are above 0 and below this. */
    static final int END = 2 * ZERO;

    /** A double holds these integers, and the powers of ten below, without rounding. */
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };
    private static final double DOUBLINGS_IN_A_DECADE = 3.321928;
    private static final BitwiseLinearlyInterpolatedMapping MAPPING = new BitwiseLinearlyInterpolatedMapping(PART_BITS);

    private Buckets() {}

    /**
     * Every path here rounds the number to a double exactly once, so its bucket does not depend on how it was written.
     */
    static int of(Decimal number) {
        long unscaled = number.unscaled();
        if (number.isSmall()
                && unscaled > -MAX_EXACT_DOUBLE
                && unscaled < MAX_EXACT_DOUBLE
                && number.scale() < POWERS_OF_TEN.length) {
            return of((double) unscaled / POWERS_OF_TEN[number.scale()], 0);
        }
        BigDecimal value = number.toBigDecimal();
        double rounded = value.doubleValue();
        if (Double.isFinite(rounded) && Math.abs(rounded) > Double.MIN_NORMAL) {
            return of(rounded, 0);
        }
        int doublings = (int) ((value.precision() - value.scale()) * DOUBLINGS_IN_A_DECADE);
        return of(value.multiply(powerOfTwo(-doublings)).doubleValue(), doublings);
    }

    private static int of(double value, int doublings) {
        if (value == 0) {
            return ZERO;
        }
        int distance = BIAS + doublings * PARTS + MAPPING.index(Math.abs(value));
        return value > 0 ? ZERO + distance : ZERO - distance;
    }

    /** The number in the bucket that has the fewest digits, which are never more than four. */
    static BigDecimal value(int bucket) {
        if (bucket == ZERO) {
            return BigDecimal.ZERO;
        }
        int index = Math.abs(bucket - ZERO) - BIAS;
        BigDecimal from = lowerBound(index);
        BigDecimal to = lowerBound(index + 1);
        for (int digits = 1; ; digits++) {
            BigDecimal size = from.round(new MathContext(digits, RoundingMode.UP));
            if (size.compareTo(to) < 0) {
                return bucket > ZERO ? size : size.negate();
            }
        }
    }

    private static BigDecimal lowerBound(int index) {
        return new BigDecimal(MAPPING.lowerBound(Math.floorMod(index, PARTS)))
                .multiply(powerOfTwo(Math.floorDiv(index, PARTS)));
    }

    private static BigDecimal powerOfTwo(int exponent) {
        return exponent >= 0
                ? BigDecimal.valueOf(2).pow(exponent)
                : BigDecimal.valueOf(5, 1).pow(-exponent);
    }
}
