package logtally.report.page;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.Locale;
import java.util.StringJoiner;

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
    private static String clock(int hour) {
        return twoDigits(hour) + ":00";
    }

    /** As {@code 14:00–15:00}. */
    static String hour(int hour) {
        return clock(hour) + "–" + clock(hour + 1);
    }

    /** As {@code 03:00–05:00, 23:00–24:00}. */
    static String stretches(BitSet hours) {
        StringJoiner text = new StringJoiner(", ");
        for (int from = hours.nextSetBit(0); from >= 0; from = hours.nextSetBit(hours.nextClearBit(from))) {
            text.add(clock(from) + "–" + clock(hours.nextClearBit(from)));
        }
        return text.toString();
    }

    /** As {@code 10 Mar – 16 Mar 2025}. */
    static String between(LocalDate first, LocalDate last) {
        String start = shortDay(first) + (first.getYear() == last.getYear() ? "" : " " + first.getYear());
        return (first.equals(last) ? "" : start + " – ") + shortDay(last) + " " + last.getYear();
    }

    static String twoDigits(int hour) {
        return (hour < 10 ? "0" : "") + hour;
    }

    static String word(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
