package logtally.core.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** Reads a duration that carries its units, such as {@code 850µs} or {@code 1m30s}, as seconds. For one thread. */
public final class Durations {
    /** A unit comes before any that is a prefix of it, so that {@code ms} is tried before {@code m}. */
    private static final List<Unit> UNITS = List.of(
            new Unit("ms", 1, 3),
            new Unit("sec", 1, 0),
            new Unit("s", 1, 0),
            new Unit("\u00B5s", 1, 6), // The micro sign, and then the Greek letter.
            new Unit("\u03BCs", 1, 6),
            new Unit("us", 1, 6),
            new Unit("ns", 1, 9),
            new Unit("min", 60, 0),
            new Unit("m", 60, 0),
            new Unit("h", 3600, 0));

    private final Decimal term = new Decimal();

    /** It is {@code factor / 10^places} seconds. */
    private static final class Unit {
        final byte[] name;
        final int factor;
        final int places;

        Unit(String name, int factor, int places) {
            this.name = name.getBytes(UTF_8);
            this.factor = factor;
            this.places = places;
        }
    }

    /** A plain number, or a duration in seconds; null for other text. */
    public static @Nullable Decimal numberOf(String text) {
        Span span = Span.of(text.strip());
        Decimal number = new Decimal();
        return number.parse(span) || new Durations().parse(span, number) ? number : null;
    }

    /** False for anything else, a plain number too. A space may stand before and after a unit. */
    public boolean parse(Span text, Decimal seconds) {
        byte[] bytes = text.bytes;
        boolean negative = text.length() > 0 && bytes[text.from] == '-';
        int first = negative ? text.from + 1 : text.from;
        seconds.set(0, 0);
        for (int at = first; at < text.to; ) {
            int end = at;
            while (end < text.to && (bytes[end] == '.' || (bytes[end] >= '0' && bytes[end] <= '9'))) {
                end++;
            }
            int unitAt = afterSpace(text, end);
            Unit unit = unitAt(text, unitAt);
            if (unit == null || !term.parse(bytes, at, end, '.')) {
                return false;
            }
            term.multiply(negative ? -unit.factor : unit.factor);
            term.movePointLeft(unit.places);
            seconds.add(term);
            at = afterSpace(text, unitAt + unit.name.length);
        }
        return first < text.to;
    }

    private static int afterSpace(Span text, int at) {
        return at < text.to && text.bytes[at] == ' ' ? at + 1 : at;
    }

    private static @Nullable Unit unitAt(Span text, int at) {
        for (int i = 0; i < UNITS.size(); i++) {
            byte[] name = UNITS.get(i).name;
            if (name.length <= text.to - at && Arrays.equals(name, 0, name.length, text.bytes, at, at + name.length)) {
                return UNITS.get(i);
            }
        }
        return null;
    }
}
