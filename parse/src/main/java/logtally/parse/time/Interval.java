package logtally.parse.time;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.Values;

/** The seconds from the time in one field to that in another, with the fractions that a record's own time lacks. */
public final class Interval extends Field {
    private static final int NANOSECOND_PLACES = 9;
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    /** Of an epoch's whole seconds, from 2001 to 2286. The digits after them are a fraction. */
    private static final int SECOND_DIGITS = 10;

    private final Moment start;
    private final Moment end;
    private final Decimal seconds = new Decimal();
    private final ByteBuilder digits = new ByteBuilder();

    public Interval(Field start, Field end) {
        this.start = new Moment(start);
        this.end = new Moment(end);
    }

    @Override
    public Span text() {
        long from = start.nanos();
        long to = end.nanos();
        if (from == LineTime.NO_TIME || to < from) {
            return value.setNone();
        }
        seconds.set(to - from, NANOSECOND_PLACES);
        return seconds.appendTo(digits.clear()).into(value);
    }

    private static final class Moment {
        private final Field stamp;
        private final LineTime time;

        Moment(Field stamp) {
            this.stamp = stamp;
            time = Times.of(TimeRules.PLAIN, stamp);
        }

        /** Since 1970, or {@link LineTime#NO_TIME}. */
        long nanos() {
            long seconds = time.seconds();
            if (seconds < 0 || seconds >= Long.MAX_VALUE / NANOS_PER_SECOND - Period.SECONDS_PER_DAY) {
                return LineTime.NO_TIME;
            }
            long utc = time.offset() == LineTime.NO_OFFSET ? seconds : seconds - time.offset();
            return utc * NANOS_PER_SECOND + fractionOf(stamp.text());
        }

        private static long fractionOf(Span text) {
            int digitsEnd = Values.skipDigits(text.bytes, text.from, text.to);
            int clock = Bytes.indexOf(text.bytes, text.from, text.to, ':');
            int at = digitsEnd - text.from > SECOND_DIGITS
                    ? text.from + SECOND_DIGITS
                    : Values.find(text.bytes, clock < text.to ? clock : text.from, text.to, '.') + 1;
            long nanos = 0;
            for (long unit = NANOS_PER_SECOND / 10; at < text.to && Values.isDigit(text.bytes[at]); unit /= 10) {
                nanos += unit * (text.bytes[at++] - '0');
            }
            return nanos;
        }
    }
}
