package logtally.parse.time;

import static logtally.parse.time.Cursor.ABSENT;

import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** The time of a stamp that a {@link StampFinder} has found. */
final class TimeOfStamp implements LineTime {
    private final Field field;
    private final StampParser parser;
    private final WallClock clock;
    private final Cursor cursor = new Cursor();
    private final Stamp stamp = new Stamp();

    TimeOfStamp(Field field, StampParser parser, WallClock clock) {
        this.field = field;
        this.parser = parser;
        this.clock = clock;
    }

    @Override
    public void begin(Source source) {
        clock.begin(source);
    }

    @Override
    public long seconds() {
        Span text = field.text();
        long seconds = text.length() == clock.lastLength() ? clock.likeLast(text.bytes, text.from) : NO_TIME;
        return seconds != NO_TIME ? seconds : parse(text);
    }

    private long parse(Span text) {
        if (!parser.read(cursor.over(text.bytes, text.from, text.to), stamp.clear())) {
            long utc = Epochs.seconds(text.bytes, text.from, text.to);
            return utc == NO_TIME ? NO_TIME : clock.ofUtc(utc);
        }
        return hasYearAtEitherEnd() ? NO_TIME : clock.of(stamp, text.bytes, text.from, text.to);
    }

    @Override
    public @Nullable String dateInNumbers() {
        return stamp.needsOrder && !stamp.hasShortYear ? field.text().toString() : null;
    }

    private boolean hasYearAtEitherEnd() {
        return stamp.needsOrder && stamp.hasShortYear;
    }

    @Override
    public int nanos() {
        Span text = field.text();
        return clock.nanos(text.bytes, text.from, text.to);
    }

    @Override
    public int offset() {
        return clock.offset();
    }

    @Override
    public String fault() {
        Span text = field.text();
        if (!Field.hasValue(text)) {
            return "the time has no value";
        }
        String shown = "the time '" + Printable.excerpt(text) + "' ";
        if (hasYearAtEitherEnd()) {
            return shown + "could have its year at either end; give --time-format";
        }
        if (stamp.day == ABSENT) {
            return shown + "has no date";
        }
        return shown + (stamp.month == ABSENT ? NumericDates.fault(text.toString()) : clock.fault(stamp));
    }
}
