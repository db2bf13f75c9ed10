package logtally.formats.read;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import logtally.core.query.Period;
import logtally.core.query.Query;

/** Which {@code dt=} partitions can hold lines of a span of time. */
public final class Partitions {
    private static final String PREFIX = "dt=";

    private final long firstDay;
    private final long lastDay;

    /** In the seconds of {@link Query#since}. */
    public Partitions(long since, long until) {
        // A partition may be named in another zone than its lines are, or hold late ones.
        firstDay = Math.floorDiv(since, Period.SECONDS_PER_DAY) - 1;
        lastDay = Math.floorDiv(until, Period.SECONDS_PER_DAY) + 1;
    }

    /** Takes a directory's name. */
    boolean isOutside(String name) {
        if (!name.startsWith(PREFIX)) {
            return false;
        }
        try {
            long day = LocalDate.parse(name.substring(PREFIX.length())).toEpochDay();
            return day < firstDay || day > lastDay;
        } catch (DateTimeParseException notADay) {
            return false;
        }
    }
}
