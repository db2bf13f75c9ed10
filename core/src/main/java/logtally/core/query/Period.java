package logtally.core.query;

import java.time.LocalDate;
import java.util.Locale;

/** The stretch of time that one result covers. A period is known by its first day, in days since 1970. */
public enum Period {
    ALL,
    DAY,
    WEEK,
    MONTH;

    public static final int SECONDS_PER_DAY = 86_400;

    /** The first day of the period that holds {@code day}; 0 for {@link #ALL}. */
    public int startOf(int day) {
        switch (this) {
            case DAY:
                return day;
            case WEEK:
                return day + 1 - LocalDate.ofEpochDay(day).getDayOfWeek().getValue();
            case MONTH:
                return day + 1 - LocalDate.ofEpochDay(day).getDayOfMonth();
            default:
                return 0;
        }
    }

    /** As {@code all}, {@code 2025-03-10}, {@code 2025-W11} or {@code 2025-03}. Byte order is time order. */
    public String label(int day) {
        if (this == ALL) {
            return word();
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

    /** The name in options and column headers. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
