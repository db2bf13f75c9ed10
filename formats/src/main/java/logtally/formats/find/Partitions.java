package logtally.formats.find;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Predicate;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.formats.storage.Entry;

/** Which {@code dt=} partitions can hold lines of a span of time. */
public final class Partitions {
    public static final Partitions ALL = new Partitions(Long.MIN_VALUE, Long.MAX_VALUE, true);

    private static final String PREFIX = "dt=";
    private static final String AS_TIME_FIELD = "dir.dt";
    private static final long NO_DAY = Long.MIN_VALUE;

    /** A partition is named after its first day, and may be a week's or a month's. None is taken to be longer than this. */
    private static final int MOST_DAYS = 366;

    private final long firstDay;
    private final long lastDay;
    /** Whether a partition that is named before the first day can hold no line of it. */
    private final boolean isFirstDayExact;

    private Partitions(long firstDay, long lastDay, boolean isFirstDayExact) {
        this.firstDay = firstDay;
        this.lastDay = lastDay;
        this.isFirstDayExact = isFirstDayExact;
    }

    /**
     * The partitions that a query must read. Lines are filed when they arrive, which may be any time after their
     * timestamp, so only earlier partitions can be skipped. If the partition is the time field, later ones can be too.
     * With any other {@code --time-field}, such as an expiry date, none can.
     */
    public static Partitions of(Query query) {
        // A partition may be named in another zone than its lines are.
        long firstDay = Math.floorDiv(query.firstSecond(), Period.SECONDS_PER_DAY) - 1;
        if (query.parsing.timeField == null) {
            return new Partitions(firstDay, Long.MAX_VALUE, false);
        }
        return query.parsing.timeField.equals(AS_TIME_FIELD) && query.parsing.timeFormat == null
                ? new Partitions(firstDay, Math.floorDiv(query.until, Period.SECONDS_PER_DAY) + 1, true)
                : ALL;
    }

    /** Tells the partitions that hold no line of the span, given all that is known to be in their directory. */
    Predicate<String> outsideAmong(List<Entry> siblings) {
        long firstRead = isFirstDayExact ? firstDay : startOfFirst(siblings);
        return name -> {
            long day = dayOf(name);
            return day != NO_DAY && (day < firstRead || day > lastDay);
        };
    }

    /** The day of the partition that was being written on the first day of the span. */
    private long startOfFirst(List<Entry> siblings) {
        long start = firstDay - MOST_DAYS;
        for (Entry sibling : siblings) {
            long day = dayOf(sibling.name);
            start = day <= firstDay ? Math.max(start, day) : start;
        }
        return start;
    }

    private static long dayOf(String name) {
        try {
            return name.startsWith(PREFIX)
                    ? LocalDate.parse(name.substring(PREFIX.length())).toEpochDay()
                    : NO_DAY;
        } catch (DateTimeParseException notADay) {
            return NO_DAY;
        }
    }
}
