package logtally.report.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the parts of a page about some days all need. */
final class RangeView {
    /** A day's trends reach back to the same day of the week before. */
    static final int TREND_DAYS = 7;

    final History history;
    final DateRange range;
    final boolean live;
    /** Those of the range that have lines. */
    final List<LocalDate> days;
    /** Those that a small trend runs over, whether or not they have lines. */
    final List<LocalDate> trendDays;

    final Comparison comparison;
    final ErrorReports errors;

    RangeView(History history, DateRange range, boolean live) {
        this.history = history;
        this.range = range;
        this.live = live;
        days = range.daysIn(history);
        comparison = new Comparison(history, range);
        errors = new ErrorReports(history.reports());
        if (days.isEmpty() || range.length() > Sparkline.MAX_POINTS) {
            trendDays = List.of();
        } else {
            LocalDate first = isDay() ? range.first.minusDays(TREND_DAYS) : days.get(0);
            trendDays = first.datesUntil(days.get(days.size() - 1).plusDays(1)).collect(toList());
        }
    }

    boolean isDay() {
        return range.length() == 1;
    }

    /** Those of some days whose tallies of the report can be read. */
    List<LocalDate> withTallies(ShownReport report, List<LocalDate> some) {
        List<LocalDate> kept = new ArrayList<>(some);
        kept.removeIf(day -> !hasTallies(report, day));
        return kept;
    }

    boolean hasTallies(ShownReport report, LocalDate day) {
        return history.days().contains(day) && history.facts(day).hasTallies(report);
    }

    /** Whether the report has every day of the range, and every day that they are compared with. */
    boolean compares(ShownReport report) {
        return comparison.exists()
                && withTallies(report, days).equals(days)
                && withTallies(report, comparison.earlierDays).equals(comparison.earlierDays);
    }

    /** Only a span lies a fixed number of days after what it is compared with, as {@code --compare} has it. */
    boolean comparesSpanOf(ShownReport report) {
        return range.kind == DateRange.Kind.SPAN && compares(report);
    }

    /** The report's lines over days that it has. */
    long linesOf(ShownReport report, List<LocalDate> some) {
        return some.stream()
                .mapToLong(day -> requireNonNull(history.facts(day).totals.get(report.name)).lines)
                .sum();
    }

    /** The report that counts the same lines by key and hour, if the range is a day and there is one. */
    @Nullable
    ShownReport hoursOf(ShownReport report) {
        for (ShownReport other : history.reports()) {
            if (isDay() && hasTallies(other, range.first) && other.addsHourTo(report)) {
                return other;
            }
        }
        return null;
    }
}
