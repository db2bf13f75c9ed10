package logtally.web.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** What {@code index.mustache} shows: the last finished day, the days up to it, the trend, and every day, newest first. */
final class IndexPage {
    private static final int OPEN_MONTHS = 2;
    private static final int CHARTED_DAYS = 91;
    private static final int CHARTED_MONTHS = 132;

    final Frame frame;
    final String span;
    /** The last finished day, which the index leads with. Null with no days. */
    final @Nullable RangePage latest;

    final String latestHref;
    /** The alerts of the leading day and of the days after it. */
    final List<Badge> latestAlerts = new ArrayList<>();
    /** The day that was running when the logs were last read, if it has lines and another day leads. */
    @Nullable
    Link today;

    @Nullable
    Week week;

    final List<Chart> charts = new ArrayList<>();
    final List<String> headings = new ArrayList<>();
    final int columns;
    final List<Month> months = new ArrayList<>();

    private final History history;
    private final ErrorReports errors;
    /** The totals that any day has, with their labels. */
    private final Map<Headline, String> headlines = new EnumMap<>(Headline.class);

    private long busiest;

    IndexPage(History history, boolean live) throws IOException {
        this.history = history;
        errors = new ErrorReports(history.reports());
        frame = new Frame(history, live, "Overview", "Overview", null);
        NavigableSet<LocalDate> days = history.days();
        days.forEach(day -> noteTotals(history.facts(day)));
        headings.addAll(headlines.values());
        columns = 3 + headings.size();
        LocalDate leading = history.leadingDay();
        if (leading == null) {
            span = "No lines have been counted yet.";
            latest = null;
            latestHref = "";
            return;
        }
        span = Numbers.counted(days.size(), "day") + (days.size() == 1 ? "" : " since " + Dates.full(days.first()));
        latest = new RangePage(history, DateRange.Kind.DAY.of(leading), live);
        latestHref = DateRange.Kind.DAY.of(leading).file();
        describeLatest(latest, leading, live);
        drawCharts();
        for (LocalDate day = days.last(); day != null; day = days.lower(day.withDayOfMonth(1))) {
            months.add(new Month(DateRange.Kind.MONTH.of(day), months.size() < OPEN_MONTHS));
        }
    }

    private void noteTotals(DayFacts facts) {
        busiest = Math.max(busiest, facts.requests);
        for (Headline headline : Headline.values()) {
            if (headline.of(facts, errors) != null) {
                headlines.put(headline, headline.label(facts, errors));
            }
        }
    }

    private void describeLatest(RangePage page, LocalDate day, boolean live) throws IOException {
        addAlerts(page, "");
        latestAlerts.add(page.coverage.verdict);
        LocalDate now = history.asOf().toLocalDate();
        // A state of release 0.1.0 does not say when it was written.
        String silence = now.equals(LocalDate.MAX) ? "" : Coverage.missingDays(history, day, now);
        if (!silence.isEmpty()) {
            latestAlerts.add(new Badge(silence, "doubt"));
        }
        if (history.days().contains(now) && !now.equals(day)) {
            today = Link.to(DateRange.Kind.DAY.of(now));
            addAlerts(new RangePage(history, DateRange.Kind.DAY.of(now), live), today.text + " so far: ");
        }
        int length = DateRange.DAYS_A_WEEK;
        RangeView lastDays = new RangeView(history, DateRange.span(day.minusDays(length - 1L), day, length), live);
        week = lastDays.days.size() > 1 ? new Week(lastDays) : null;
    }

    private void addAlerts(RangePage page, String lead) {
        page.alarms.forEach(alarm -> latestAlerts.add(new Badge(lead + alarm.text, "worse")));
        page.alerts.forEach(alert -> latestAlerts.add(new Badge(lead + alert.text, alert.tone)));
    }

    private void drawCharts() {
        Timeline days = new Timeline(history, history.days(), DateRange.Kind.DAY, CHARTED_DAYS);
        headlines.forEach((headline, label) -> {
            Chart chart =
                    days.chart(label + " by day", headline.unit, day -> headline.of(history.facts(day.first), errors));
            chart.tone = headline.tone;
            chart.ifEmpty("None.");
            charts.add(chart);
        });
        if (!days.coversAll()) {
            Chart chart = new Timeline(history, history.days(), DateRange.Kind.MONTH, CHARTED_MONTHS)
                    .chart(headings.get(0) + " a day, mean by month", Unit.PLAIN, this::meanDay);
            chart.listed = true;
            charts.add(chart);
        }
    }

    /** Of the finished days, so that a month which has only begun does not look like a collapse. */
    private @Nullable BigDecimal meanDay(DateRange month) {
        List<LocalDate> days = month.daysIn(history);
        days.removeIf(history::isRunning);
        long lines = days.stream().mapToLong(day -> history.facts(day).requests).sum();
        return days.isEmpty() ? null : BigDecimal.valueOf(Math.round((double) lines / days.size()));
    }

    /** The seven days that end with the leading one. */
    static final class Week {
        final String title;
        final List<Figure> figures;
        final String note;

        Week(RangeView view) throws IOException {
            title = view.range.title();
            figures = Figure.of(view, List.of(view.comparison));
            note = view.comparison.note();
        }
    }

    final class Month {
        final String name;
        final Link page;
        final String summary;
        final boolean open;
        final List<Day> listed = new ArrayList<>();

        Month(DateRange month, boolean open) {
            this.open = open;
            List<LocalDate> days = month.daysIn(history);
            Collections.reverse(days);
            DateRange week = null;
            for (LocalDate day : days) {
                boolean opensWeek = !DateRange.Kind.WEEK.of(day).equals(week);
                week = DateRange.Kind.WEEK.of(day);
                listed.add(new Day(day, opensWeek ? new Link(week.file(), week.title()) : null));
            }
            long marked = listed.stream().filter(day -> day.toCheck).count();
            name = month.title();
            page = new Link(month.file(), "The whole of " + name);
            summary = Numbers.counted(days.size(), "day") + (marked == 0 ? "" : ", " + marked + " to check");
        }
    }

    final class Day {
        /** Stands above the last day of each week. */
        final @Nullable Link week;

        final Link page;
        final String bar;
        final String requests;
        final String change;
        /** The earlier day's lines or, where only some hours are compared, those of both days in them. */
        final String earlier;
        /** The other totals. */
        final List<String> totals = new ArrayList<>();

        final List<Badge> marks;
        final boolean toCheck;
        /** The days with no lines just before this one. */
        final String gap;

        Day(LocalDate day, @Nullable Link week) {
            this.week = week;
            DayFacts facts = history.facts(day);
            page = Link.to(DateRange.Kind.DAY.of(day));
            bar = Numbers.bar((double) facts.requests, (double) busiest);
            for (Headline headline : headlines.keySet()) {
                BigDecimal value = headline.of(facts, errors);
                totals.add(value == null ? "–" : headline.unit.write(value));
            }
            requests = totals.remove(0);
            ShownComparison dayBefore = new ShownComparison(history, DateRange.Kind.DAY.of(day));
            Trend lines = dayBefore.lines;
            change = dayBefore.compared.exists() ? lines.change() + (dayBefore.partial ? "*" : "") : "–";
            earlier = dayBefore.compared.exists()
                    ? dayBefore.numbers(Numbers.grouped(lines.before), Numbers.grouped(lines.count))
                    : "–";
            marks = Alerts.of(history, day, errors);
            String doubts = Coverage.doubts(history, day);
            marks.addAll(doubts.isEmpty() ? List.of() : List.of(new Badge(doubts, "doubt")));
            toCheck = !marks.isEmpty();
            if (history.isRunning(day)) {
                marks.add(0, new Badge(Coverage.stillRunning(history, day), "plain"));
            }
            LocalDate previous = history.days().lower(day);
            gap = previous == null ? "" : Coverage.missingDays(history, previous, day);
        }
    }
}
