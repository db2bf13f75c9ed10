package logtally.mapper.derived;

import java.util.List;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.Field;

/** {@code day}, {@code hour}, {@code minute} and {@code weekday}. Neighbours with the same value share its bytes. */
final class TimePart extends FieldColumn {
    private static final int SECONDS_PER_MINUTE = 60;
    private static final int SECONDS_PER_HOUR = 3600;
    private static final List<String> WEEKDAYS = List.of("Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed");

    enum Unit implements Derivation.OfTime {
        DAY(Period.SECONDS_PER_DAY),
        WEEKDAY(Period.SECONDS_PER_DAY),
        HOUR(SECONDS_PER_HOUR),
        MINUTE(SECONDS_PER_MINUTE);

        final int seconds;

        Unit(int seconds) {
            this.seconds = seconds;
        }

        @Override
        public FieldColumn create(RecordParser parser) {
            return new TimePart(parser, this);
        }
    }

    private final long[] seconds;
    private final Unit unit;

    private TimePart(RecordParser parser, Unit unit) {
        super(parser.batch);
        seconds = parser.seconds;
        this.unit = unit;
    }

    @Override
    protected void fill(Selection rows) {
        ByteBuilder arena = values.batch.arena;
        // The value at the arena's end is that of the seconds in [start, end).
        long start = 0;
        long end = 0;
        int from = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            if (seconds[row] < start || seconds[row] >= end) {
                start = seconds[row] - Math.floorMod(seconds[row], unit.seconds);
                end = start + unit.seconds;
                from = arena.length();
                spell(start, arena);
            }
            values.set(row, from, arena.length());
        }
    }

    private void spell(long time, ByteBuilder out) {
        long day = Math.floorDiv(time, Period.SECONDS_PER_DAY);
        int secondOfDay = Math.floorMod(time, Period.SECONDS_PER_DAY);
        if (unit == Unit.DAY) {
            out.append(Period.DAY.label((int) day));
        } else if (unit == Unit.WEEKDAY) {
            out.append(WEEKDAYS.get(Math.floorMod(day, WEEKDAYS.size()))); // Day 0 was a Thursday.
        } else {
            appendTwoDigits(secondOfDay / SECONDS_PER_HOUR, out);
            if (unit == Unit.MINUTE) {
                appendTwoDigits(secondOfDay % SECONDS_PER_HOUR / SECONDS_PER_MINUTE, out.appendByte(':'));
            }
        }
    }

    private static void appendTwoDigits(int number, ByteBuilder out) {
        out.appendByte('0' + number / 10).appendByte('0' + number % 10);
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        return into.parse(values.get(row, text)) ? Field.Numeric.NUMBER : Field.Numeric.TEXT;
    }

    /** True, which has a row with no time rejected before it comes here. */
    @Override
    public boolean mayNeedTime() {
        return true;
    }
}
