package logtally.parse.time;

import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.parse.spi.DateOrder;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;

/**
 * Makes the readers of a record's time. Each is for one thread.
 *
 * <p>{@code DateTimeFormatter} takes 50 times as long on stamps in order, and 4 times on shuffled ones. It reads only
 * the rarer letters of {@code --time-format}.
 */
public final class Times {
    private Times() {}

    /** The stamp of whichever line the field holds. */
    public static LineTime inLine(TimeRules rules, Field line) {
        return new TimeInLine(rules, line);
    }

    /** The stamp that is the field's whole value. */
    public static LineTime of(TimeRules rules, Field field) {
        return new TimeInField(rules, field);
    }

    /** Throws a usage error if the text is no pattern of a time. */
    public static void checkPattern(String pattern) {
        StampParser.of(pattern);
    }

    /** Whether the text is a date with its year and a clock. A number never is, since it may be an id. */
    public static boolean isFullStamp(String text) {
        Span span = Span.of(text);
        Stamp stamp = new Stamp();
        if (Epochs.ofDotNet(span.bytes, span.from, span.to) != LineTime.NO_TIME) {
            return true;
        }
        return !Query.isNumber(text)
                && new CommonStampParser(DateOrder.UNKNOWN, false)
                        .readAll(new Cursor().over(span.bytes, span.from, span.to), stamp)
                && stamp.year != Cursor.ABSENT
                && stamp.minuteAt != Cursor.ABSENT;
    }
}
