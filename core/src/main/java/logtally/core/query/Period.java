package logtally.core.query;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of time that one result covers. A day, a week or a month is known by its first day, in days since 1970. A
 * period of the clock, such as five minutes, leads the key instead: see {@code ClockPeriod}.
 */
public final class Period {
    public static final int SECONDS_PER_MINUTE = 60;
    public static final int SECONDS_PER_HOUR = 3600;
    public static final int SECONDS_PER_DAY = 86_400;

    public static final Period ALL = new Period("all", 0);
    public static final Period DAY = new Period("day", 0);
    public static final Period WEEK = new Period("week", 0);
    public static final Period MONTH = new Period("month", 0);
    private static final List<Period> NAMED = List.of(
            ALL, DAY, WEEK, MONTH, new Period("hour", SECONDS_PER_HOUR), new Period("minute", SECONDS_PER_MINUTE));

    /**
     * The length of a clock period, such as 300 for {@code 5m}; it divides a day. 0 for days, weeks, months and
     * {@link #ALL}.
     */
    public final int seconds;

    private final String word;

    private Period(String word, int seconds) {
        this.word = word;
        this.seconds = seconds;
    }

    /** From a word or a length; null for any other text, and for a length that does not divide a day. */
    public static @Nullable Period parse(String text) {
        long length = TimeLength.seconds(text);
        for (Period period : NAMED) {
            if (period.word.equals(text) || (length > 0 && period.seconds == length)) {
                return period;
            }
        }
        return length > 0 && SECONDS_PER_DAY % length == 0 ? new Period("period", (int) length) : null;
    }

    public boolean isOfClock() {
        return seconds > 0;
    }

    public boolean isOfCalendar() {
        return this != ALL && !isOfClock();
    }

    /** The first day of the calendar's period that holds {@code day}; 0 for other periods. */
    public int startOf(int day) {
        if (this == WEEK) {
            return day + 1 - LocalDate.ofEpochDay(day).getDayOfWeek().getValue();
        }
        if (this == MONTH) {
            return day + 1 - LocalDate.ofEpochDay(day).getDayOfMonth();
        }
        return this == DAY ? day : 0;
    }

    /** As {@code all}, {@code 2025-03-10}, {@code 2025-W11} or {@code 2025-03}. Byte order is time order. */
    public String label(int day) {
        if (!isOfCalendar()) {
            return ALL.word;
        }
        LocalDate date = LocalDate.ofEpochDay(day);
        if (this == WEEK) {
            // A week belongs to the year of its Thursday.
            LocalDate thursday = LocalDate.ofEpochDay(startOf(day) + 3L);
            int week = (thursday.getDayOfYear() + 6) / 7;
            return thursday.toString().substring(0, "yyyy-".length()) + (week < 10 ? "W0" : "W") + week;
        }
        return this == DAY ? date.toString() : date.toString().substring(0, "yyyy-mm".length());
    }

    /** The label of the calendar's period after the one with this label. */
    public String labelAfter(String label) {
        LocalDate next;
        if (this == WEEK) {
            next = LocalDate.parse(label + "-1", DateTimeFormatter.ISO_WEEK_DATE)
                    .plusWeeks(1);
        } else {
            next = this == DAY
                    ? LocalDate.parse(label).plusDays(1)
                    : LocalDate.parse(label + "-01").plusMonths(1);
        }
        return label((int) next.toEpochDay());
    }

    /** The name in column headers. */
    public String word() {
        return word;
    }

    /** Text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return isOfClock() ? seconds + "s" : word;
    }
}
