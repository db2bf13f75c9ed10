package logtally.parse.spi;

import java.time.ZoneId;
import logtally.core.query.Parsing;
import org.jspecify.annotations.Nullable;

/** What is known of some stamps apart from their text, and the clock that their times are put on. */
public final class TimeRules {
    /** The rules of no option and no format. */
    public static final TimeRules PLAIN = new TimeRules(null, DateOrder.UNKNOWN, null, null, null);

    /** Null for any of the usual spellings. */
    public final @Nullable String pattern;

    public final DateOrder order;

    /** That of a stamp which names none. If this is null, such a stamp is on the clock of the results already. */
    public final @Nullable ZoneId impliedZone;

    /** Of {@code --input-tz}. It also says what an abbreviation such as CST means. */
    public final @Nullable ZoneId inputZone;

    /** The zone of {@code --tz}. */
    public final @Nullable ZoneId resultZone;

    private TimeRules(
            @Nullable String pattern,
            DateOrder order,
            @Nullable ZoneId impliedZone,
            @Nullable ZoneId inputZone,
            @Nullable ZoneId resultZone) {
        this.pattern = pattern;
        this.order = order;
        this.impliedZone = impliedZone;
        this.inputZone = inputZone;
        this.resultZone = resultZone;
    }

    public static TimeRules of(Parsing parsing) {
        return new TimeRules(parsing.timeFormat, DateOrder.UNKNOWN, parsing.inputZone, parsing.inputZone, parsing.zone);
    }

    public TimeRules withOrder(DateOrder newOrder) {
        return new TimeRules(pattern, newOrder, impliedZone, inputZone, resultZone);
    }

    public TimeRules withPattern(@Nullable String newPattern) {
        return new TimeRules(newPattern, order, impliedZone, inputZone, resultZone);
    }

    public TimeRules withImpliedZone(@Nullable ZoneId zone) {
        return new TimeRules(pattern, order, zone, inputZone, resultZone);
    }

    /** For times as they are written, with an offset only where the stamp or its format has one. */
    public TimeRules asWritten() {
        return new TimeRules(pattern, order, null, inputZone != null ? inputZone : resultZone, null);
    }

    /** With what a format says of its stamps. Its zone goes before {@code --input-tz}, and its pattern after {@code --time-format}. */
    public TimeRules forFormat(@Nullable String ownPattern, @Nullable ZoneId ownZone) {
        return new TimeRules(
                pattern != null ? pattern : ownPattern,
                order,
                ownZone != null ? ownZone : impliedZone,
                inputZone,
                resultZone);
    }
}
