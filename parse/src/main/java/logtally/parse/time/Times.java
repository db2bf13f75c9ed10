package logtally.parse.time;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;

/**
 * Makes the readers of a line's time. Each is for one thread.
 *
 * <p>{@code DateTimeFormatter} takes 50 times as long on stamps in order, and 4 times on shuffled ones. It reads only
 * the rarer letters of {@code --time-format}.
 */
public final class Times {
    /** What a stamp with no offset means. */
    public enum Style {
        /** It is on the {@code --tz} clock already. */
        LOCAL,
        UTC
    }

    private Times() {}

    /** The stamp of whatever {@code line} points to. {@code details} comes from {@link #detailsOfLines}, or is empty. */
    public static LineTime inLine(Parsing parsing, Span line, String details) {
        return parsing.timeFormat == null
                ? new TimeBehindHeader(parsing, line, details)
                : new TimeInLine(parsing, line, details);
    }

    /** As {@link #detailsOf}, for the stamps that {@link #inLine} finds in a file's first lines. */
    public static String detailsOfLines(Parsing parsing, Source source, HeadRows rows) {
        Span line = new Span();
        TimeInLine time = new TimeInLine(parsing, line, "");
        List<String> dates = new ArrayList<>();
        int others = 0;
        while (parsing.timeFormat == null && others < HeadRows.TELLING && rows.next()) {
            line.set(rows.bytes, rows.from(), rows.to());
            time.begin(source); // Forgets the last stamp, so that each is parsed.
            boolean hasTime = time.seconds() != LineTime.NO_TIME;
            if (time.needsOrder()) {
                dates.add(time.written());
            } else if (hasTime) {
                others++;
            }
        }
        // A few stray lines among other stamps are rejected one by one, and do not stop the run.
        return detailsOf(parsing, source, dates.size() > others ? dates : List.of());
    }

    /** The stamp that a field holds. {@code details} comes from {@link #detailsOf}, or is empty. */
    public static LineTime of(Parsing parsing, Field field, Style style, String details) {
        return new TimeInField(parsing, field, style, details);
    }

    /**
     * What a mapper must know to read a file whose first times are these: a word of letters, or nothing. Throws a
     * usage error if they are dates that do not show whether the day or the month comes first.
     */
    public static String detailsOf(Parsing parsing, Source source, List<String> sampleValues) {
        if (parsing.timeFormat != null) {
            StampParser.of(parsing.timeFormat);
            return "";
        }
        return DateOrder.settle(source, sampleValues).details;
    }
}
