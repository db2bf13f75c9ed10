package logtally.web.page;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import logtally.nightly.query.StoredKeys;

/** Dates in English, whatever the locale. */
final class Dates {
    private static final int SHORT = 3;
    private static final int MAX_STRETCHES = 16;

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
        return StoredKeys.hourField(hour) + ":00";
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

    /** As {@code 3 Mar – 5 Mar 2025, 8 Mar 2025}. */
    static String list(Collection<LocalDate> days) {
        List<String> stretches = new ArrayList<>();
        for (NavigableSet<LocalDate> stretch :
                stretchesOf(days, (day, next) -> day.plusDays(1).equals(next))) {
            stretches.add(between(stretch.first(), stretch.last()));
        }
        return shortened(stretches);
    }

    /** As {@link #list}, of the days from {@code first} to {@code last} that are not among the {@code present}. */
    static String missing(NavigableSet<LocalDate> present, LocalDate first, LocalDate last) {
        List<String> stretches = new ArrayList<>();
        for (LocalDate from = first; !from.isAfter(last); ) {
            LocalDate next = present.ceiling(from);
            LocalDate to = next == null || next.isAfter(last) ? last : next.minusDays(1);
            if (!to.isBefore(from)) {
                stretches.add(between(from, to));
            }
            from = to.plusDays(2);
        }
        return shortened(stretches);
    }

    private static String shortened(List<String> stretches) {
        int shown = Math.min(stretches.size(), MAX_STRETCHES);
        return String.join(", ", stretches.subList(0, shown))
                + (shown < stretches.size() ? " and " + (stretches.size() - shown) + " more" : "");
    }

    /** Divides days, which are in order, wherever one does not join the next. */
    static List<NavigableSet<LocalDate>> stretchesOf(
            Collection<LocalDate> days, BiPredicate<LocalDate, LocalDate> joins) {
        List<NavigableSet<LocalDate>> stretches = new ArrayList<>();
        for (LocalDate day : days) {
            if (stretches.isEmpty()
                    || !joins.test(stretches.get(stretches.size() - 1).last(), day)) {
                stretches.add(new TreeSet<>());
            }
            stretches.get(stretches.size() - 1).add(day);
        }
        return stretches;
    }

    /** As {@code 03:17}. */
    static String time(LocalDateTime time) {
        return time.toLocalTime().truncatedTo(ChronoUnit.MINUTES).toString();
    }

    static String word(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
