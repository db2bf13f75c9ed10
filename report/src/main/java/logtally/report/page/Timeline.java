package logtally.report.page;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** Charts one total over the days or the months of a history. */
enum Timeline {
    DAYS(ChronoUnit.DAYS, 91, " by day"),
    /** A month is the mean of its days, so that one which has only begun does not look like a collapse. */
    MONTHS(ChronoUnit.MONTHS, 132, " a day, mean by month");

    /** Keeps a history of one day from being drawn as a wall. */
    private static final int MIN_SLOTS = 7;
    /** One line with a wrong year must not squeeze all the real days out of the chart. */
    private static final int MAX_GAP = 14;
    /** As many as fit on a phone. */
    private static final int MAX_LABELS = 4;

    private final ChronoUnit unit;
    private final int maxSlots;
    private final String suffix;

    Timeline(ChronoUnit unit, int maxSlots, String suffix) {
        this.unit = unit;
        this.maxSlots = maxSlots;
        this.suffix = suffix;
    }

    /** Whether its chart reaches back to the first of the days. */
    boolean covers(NavigableSet<LocalDate> days) {
        return !periods(days).getFirst().isAfter(days.first());
    }

    /** There is at least one day. */
    Chart chart(Headline headline, String label, NavigableMap<LocalDate, DayFacts> days) {
        Deque<LocalDate> periods = periods(days.navigableKeySet());
        int perLabel = (periods.size() + MAX_LABELS - 1) / MAX_LABELS;
        List<Chart.Slot> slots = new ArrayList<>();
        for (LocalDate start : periods) {
            BigDecimal mean =
                    mean(headline, days.subMap(start, start.plus(1, unit)).values());
            Chart.Slot slot = new Chart.Slot(this == DAYS ? Dates.withWeekday(start) : Dates.month(start), mean);
            if ((periods.size() - 1 - slots.size()) % perLabel == 0) {
                slot.label = this == DAYS ? Dates.shortDay(start) : Dates.shortMonth(start);
            }
            slots.add(slot);
        }
        return new Chart(label + suffix, headline.unit, slots);
    }

    /** The first day of each slot, oldest first. */
    private Deque<LocalDate> periods(NavigableSet<LocalDate> days) {
        Deque<LocalDate> periods = new ArrayDeque<>();
        LocalDate period = startOf(days.last());
        int gap = 0;
        while (periods.size() < maxSlots) {
            periods.addFirst(period);
            LocalDate earlier = days.lower(period);
            if (earlier == null && periods.size() >= MIN_SLOTS) {
                break;
            }
            period = period.minus(1, unit);
            gap = earlier != null && earlier.isBefore(period) ? gap + 1 : 0;
            if (earlier != null && gap > MAX_GAP) {
                period = startOf(earlier);
                gap = 0;
            }
        }
        return periods;
    }

    private LocalDate startOf(LocalDate day) {
        return this == DAYS ? day : day.withDayOfMonth(1);
    }

    private static @Nullable BigDecimal mean(Headline headline, Collection<DayFacts> days) {
        BigDecimal sum = BigDecimal.ZERO;
        int known = 0;
        for (DayFacts facts : days) {
            BigDecimal value = headline.of(facts);
            if (value != null) {
                sum = sum.add(value);
                known++;
            }
        }
        return known == 0 ? null : sum.divide(BigDecimal.valueOf(known), 0, RoundingMode.HALF_UP);
    }
}
