package logtally.web.page;

import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.List;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;

/** What the parts of a page about some days all need. */
final class RangeView {
    /** A day's trends reach back to the same day of the week before. */
    static final int TREND_DAYS = 7;

    final History history;
    final DateRange range;
    final boolean live;
    /** The days of the range that have lines. */
    final List<LocalDate> days;
    /** The days that a sparkline covers, whether or not they have lines. */
    final List<LocalDate> trendDays;

    final ShownComparison comparison;
    final ErrorReports errors;

    RangeView(History history, DateRange range, boolean live) {
        this.history = history;
        this.range = range;
        this.live = live;
        days = range.daysIn(history);
        comparison = new ShownComparison(history, range);
        errors = new ErrorReports(history.reports());
        LocalDate first = isDay() || days.isEmpty() ? range.first.minusDays(TREND_DAYS) : days.get(0);
        // A day that is still running would look like a fall.
        trendDays = days.isEmpty() || range.length() > Sparkline.MAX_POINTS
                ? List.of()
                : first.datesUntil(days.get(days.size() - 1).plusDays(1))
                        .filter(day -> !history.isRunning(day))
                        .collect(toList());
    }

    boolean isDay() {
        return range.length() == 1;
    }

    /** Those of the range's days whose tallies of the report can be read. */
    List<LocalDate> daysOf(ShownReport report) {
        return history.withTallies(report, days);
    }
}
