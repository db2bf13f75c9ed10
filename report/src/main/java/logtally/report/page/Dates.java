package logtally.report.page;

import java.time.LocalDate;
import java.util.Locale;

/** Dates in English, whatever the locale. */
final class Dates {
    private static final int SHORT = 3;

    private Dates() {}

    /** As {@code Monday 10 March 2025}. */
    static String full(LocalDate day) {
        return word(day.getDayOfWeek()) + " " + day.getDayOfMonth() + " " + month(day);
    }

    /** As {@code March 2025}. */
    static String month(LocalDate day) {
        return word(day.getMonth()) + " " + day.getYear();
    }

    /** As {@code Mar 2025}. */
    static String shortMonth(LocalDate day) {
        return word(day.getMonth()).substring(0, SHORT) + " " + day.getYear();
    }

    /** As {@code 10 Mar}. */
    static String shortDay(LocalDate day) {
        return day.getDayOfMonth() + " " + word(day.getMonth()).substring(0, SHORT);
    }

    /** As {@code Mon 10 Mar}. */
    static String withWeekday(LocalDate day) {
        return word(day.getDayOfWeek()).substring(0, SHORT) + " " + shortDay(day);
    }

    /** As {@code 09:00}. */
    static String clock(int hour) {
        return (hour < 10 ? "0" : "") + hour + ":00";
    }

    private static String word(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
