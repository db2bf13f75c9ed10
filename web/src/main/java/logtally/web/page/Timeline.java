package logtally.web.page;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Function;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** The last days, weeks or months of a history, as the horizontal axis of charts. */
final class Timeline {
    /** With fewer, the column of a single day would fill the chart. */
    private static final int MIN_SLOTS = 7;
    /** One line with a wrong year must not squeeze all the real days out of the chart. */
    private static final int MAX_GAP = 14;
    /** As many as fit on a phone. */
    private static final int MAX_LABELS = 4;

    /** Where the column of a period leads. */
    Function<DateRange, String> hrefs = DateRange::file;

    /** Oldest first. */
    private final Deque<DateRange> periods = new ArrayDeque<>();

    private final History history;
    private final NavigableSet<LocalDate> days;

    /** There is at least one day. */
    Timeline(History history, NavigableSet<LocalDate> days, DateRange.Kind kind, int maxSlots) {
        this.history = history;
        this.days = days;
        DateRange period = kind.of(days.last());
        int gap = 0;
        while (periods.size() < maxSlots) {
            periods.addFirst(period);
            LocalDate earlier = days.lower(period.first);
            if (earlier == null && periods.size() >= MIN_SLOTS) {
                break;
            }
            period = kind.of(period.first.minusDays(1));
            gap = earlier != null && earlier.isBefore(period.first) ? gap + 1 : 0;
            if (earlier != null && gap > MAX_GAP) {
                period = kind.of(earlier);
                gap = 0;
            }
        }
    }

    /** Whether it reaches back to the first of the days. */
    boolean coversAll() {
        return !periods.getFirst().first.isAfter(days.first());
    }

    /** {@code value} is asked only of periods that have one of the days. */
    Chart chart(String title, Unit unit, Function<DateRange, @Nullable BigDecimal> value) {
        int perLabel = (periods.size() + MAX_LABELS - 1) / MAX_LABELS;
        List<Chart.Slot> slots = new ArrayList<>();
        for (DateRange period : periods) {
            boolean hasDays =
                    !days.subSet(period.first, true, period.last, true).isEmpty();
            Chart.Slot slot = new Chart.Slot(
                    period.shortTitle() + (history.isRunning(period.last) ? " so far" : ""),
                    hasDays ? value.apply(period) : null);
            slot.href = hasDays ? hrefs.apply(period) : "";
            if ((periods.size() - 1 - slots.size()) % perLabel == 0) {
                slot.label = period.kind == DateRange.Kind.MONTH ? period.shortTitle() : Dates.shortDay(period.first);
            }
            slots.add(slot);
        }
        Chart chart = new Chart(title, unit, slots, "");
        chart.listed = false;
        return chart;
    }
}
