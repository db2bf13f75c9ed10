package logtally.mapper.column;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;

/**
 * Converts a field such as {@code took_ms} to seconds, by the unit in its name. A value with a unit of its own is left
 * alone.
 */
public final class SecondsColumn extends DerivedColumn {
    /** The groups are milli, micro and nano. */
    private static final Pattern UNIT = Pattern.compile(
            "(?:(?<=[-_. (\\[])|(?<=[a-z])(?=[A-Z]))(?i:(ms|msec|millis|milliseconds)|(us|usec|micros|microseconds)|(ns|nsec|nanos|nanoseconds))[)\\]]?$");

    private static final int PLACES_PER_UNIT = 3;

    private final int places;
    private final Decimal seconds = new Decimal();

    private SecondsColumn(FieldColumn source, int places) {
        super(source, UnaryOperator.identity());
        this.places = places;
        keepingMissing();
    }

    /** The column itself, unless its name states such a unit. */
    public static FieldColumn of(String name, FieldColumn column) {
        Matcher unit = UNIT.matcher(name);
        return unit.find()
                ? new SecondsColumn(
                        column, PLACES_PER_UNIT * (unit.group(1) != null ? 1 : unit.group(2) != null ? 2 : 3))
                : column;
    }

    @Override
    protected void fill(Selection rows) {
        super.fill(rows);
        ByteBuilder arena = values.batch.arena;
        for (int i = 0; i < rows.size; i++) {
            if (source.number(rows.rows[i], seconds) == Field.Numeric.NUMBER) {
                int start = arena.length();
                seconds.movePointLeft(places);
                values.set(rows.rows[i], start, seconds.appendTo(arena).length());
            }
        }
    }
}
