package logtally.core.measure;

import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** Reads a size that carries its unit, such as {@code 1.5MB} or {@code 4 KiB}, as bytes. */
public final class Sizes {
    /** A unit comes before any that is a suffix of it, so that {@code kB} is tried before {@code B}. */
    private static final String[] UNITS = {"kB", "KB", "MB", "GB", "TB", "KiB", "MiB", "GiB", "TiB", "B"};

    private static final long[] BYTES = {
        1000, 1000, 1_000_000, 1_000_000_000, 1_000_000_000_000L, 1 << 10, 1 << 20, 1 << 30, 1L << 40, 1
    };

    private Sizes() {}

    /** A plain number, a duration in seconds or a size in bytes; null for other text. */
    public static @Nullable Decimal quantityOf(String text) {
        Decimal size = new Decimal();
        return parse(Span.of(text.strip()), size) ? size : Durations.numberOf(text);
    }

    /** False for anything else, a plain number too. A space may stand before the unit. */
    public static boolean parse(Span text, Decimal bytes) {
        int unit = 0;
        while (unit < UNITS.length && !endsWith(text, UNITS[unit])) {
            unit++;
        }
        if (unit == UNITS.length) {
            return false;
        }
        int end = text.to - UNITS[unit].length();
        if (!bytes.parse(text.bytes, text.from, text.bytes[end - 1] == ' ' ? end - 1 : end, '.')) {
            return false;
        }
        bytes.multiply(BYTES[unit]);
        return true;
    }

    private static boolean endsWith(Span text, String unit) {
        boolean ends = text.length() > unit.length();
        for (int back = 1; ends && back <= unit.length(); back++) {
            ends = text.bytes[text.to - back] == unit.charAt(unit.length() - back);
        }
        return ends;
    }
}
