package logtally.core.measure;

import java.math.BigDecimal;

/**
 * Packs a number of up to 17 significant digits, which is all that a printed double has, into a long. Equal numbers
 * pack alike however they were written, and the longs are in the order of the numbers.
 *
 * <p>A positive number is {@code decade * 10^17 + digits}, with its digits filled up to 17 by zeros.
 */
final class PackedNumbers {
    static final long DOES_NOT_FIT = 0;

    private static final long ZERO = 1;
    private static final int DIGITS = 17;
    private static final long DECADE = 100_000_000_000_000_000L;
    /** As many as a long has room for. */
    private static final int DECADES = 92;
    /** The decade of 0.1. */
    private static final int DECADE_BIAS = DECADES / 2;

    private static final long[] POWERS_OF_TEN = new long[DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i <= DIGITS; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private PackedNumbers() {}

    static long pack(Decimal number) {
        if (number.isSmall() && number.unscaled() > -DECADE && number.unscaled() < DECADE) {
            return pack(number.unscaled(), number.scale());
        }
        BigDecimal stripped = number.toBigDecimal().stripTrailingZeros();
        return stripped.precision() > DIGITS
                ? DOES_NOT_FIT
                : pack(stripped.unscaledValue().longValueExact(), stripped.scale());
    }

    private static long pack(long unscaled, int scale) {
        if (unscaled == 0) {
            return ZERO;
        }
        long size = Math.abs(unscaled);
        int digits = digits(size);
        int decade = DECADE_BIAS + digits - scale;
        if (decade < 0 || decade >= DECADES) {
            return DOES_NOT_FIT;
        }
        return Long.signum(unscaled) * (decade * DECADE + size * POWERS_OF_TEN[DIGITS - digits]);
    }

    private static int digits(long size) {
        // 1233 / 4096 is log10(2), near enough to be right or one short.
        int guess = ((Long.SIZE - Long.numberOfLeadingZeros(size)) * 1233) >>> 12;
        return size >= POWERS_OF_TEN[guess] ? guess + 1 : guess;
    }

    /** Sets {@code number} and returns it. */
    static Decimal unpack(long packed, Decimal number) {
        if (packed == ZERO) {
            number.set(0, 0);
            return number;
        }
        long unscaled = packed % DECADE;
        int scale = DIGITS + DECADE_BIAS - (int) Math.abs(packed / DECADE);
        for (; scale > 0 && unscaled % 10 == 0; scale--) {
            unscaled /= 10;
        }
        if (scale >= 0) {
            number.set(unscaled, scale);
        } else {
            number.set(BigDecimal.valueOf(unscaled, scale));
        }
        return number;
    }
}
