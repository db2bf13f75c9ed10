package logtally.web.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as people read them, in any locale, and without the start-up cost of {@code java.text}. */
final class Numbers {
    private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_UP);
    private static final BigDecimal THOUSAND = BigDecimal.valueOf(1000);

    private Numbers() {}

    static String grouped(long number) {
        return grouped(Long.toString(number));
    }

    /** A plain decimal with commas between its thousands. */
    static String grouped(String number) {
        int point = number.indexOf('.');
        int first = number.startsWith("-") ? 1 : 0;
        StringBuilder text = new StringBuilder(number);
        for (int at = (point < 0 ? number.length() : point) - 3; at > first; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** As {@code 1 file} or {@code 1,200 files}. */
    static String counted(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** To three digits, with the largest of the suffixes, each a thousand times the last, that leaves 1 or more. */
    static String scaled(BigDecimal number, String... suffixes) {
        BigDecimal rest = number.round(THREE_DIGITS);
        int suffix = 0;
        for (; suffix + 1 < suffixes.length && rest.abs().compareTo(THOUSAND) >= 0; suffix++) {
            rest = rest.movePointLeft(3);
        }
        return grouped(rest.stripTrailingZeros().toPlainString()) + suffixes[suffix];
    }

    /** A fraction of 1, in percent. Rounding never turns some into none, or most into all. */
    static String share(double fraction) {
        if (fraction > 0 && fraction < 0.0005) {
            return "<0.1%";
        }
        if (fraction >= 0.9995 && fraction < 1) {
            return ">99.9%";
        }
        return BigDecimal.valueOf(Math.round(1000 * fraction), 1) + "%";
    }

    /** As {@code +12%} or {@code −3%}, and from double on as {@code 2.5×}. */
    static String change(double now, double before) {
        if (before <= 0 || now < 0) {
            return now == before ? "±0%" : before == 0 && now > 0 ? "from 0" : "–";
        }
        double ratio = now / before;
        if (ratio >= 9.95) {
            return grouped(Math.round(ratio)) + "×";
        }
        if (ratio >= 1.995) {
            return BigDecimal.valueOf(Math.round(10 * ratio), 1) + "×";
        }
        long percent = Math.max(Math.round(100 * (ratio - 1)), now > 0 ? -99 : -100);
        return (percent > 0 ? "+" : percent < 0 ? "−" : "±") + Math.abs(percent) + "%";
    }

    /** A fraction of a drawing's width or height, as an SVG length. */
    static String length(double fraction) {
        return BigDecimal.valueOf(Math.round(10_000 * Math.max(0, Math.min(1, fraction))), 2) + "%";
    }

    /** The length of a row's bar. Anything above 0 stays visible. */
    static String bar(double value, double highest) {
        return length(value > 0 ? Math.max(0.004, value / highest) : 0);
    }
}
