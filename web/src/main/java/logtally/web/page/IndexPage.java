package logtally.report.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** What {@code index.mustache} shows: the last week, what changed last, the trend, and every day, newest first. */
final class IndexPage {
    private static final int OPEN_MONTHS = 2;
    private static final int CHARTED_DAYS = 91;
    private static final int CHARTED_MONTHS = 132;

    final Frame frame;
    final String span;
    final @Nullable Link latest;
    final List<Badge> latestAlerts = new ArrayList<>();
    final List<Figure> figures = new ArrayList<>();
    final List<String> comparisonNotes = new ArrayList<>();
    final List<Highlight> highlights = new ArrayList<>();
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
        columns = 2 + headings.size();
        if (days.isEmpty()) {
            span = "No lines have been counted yet.";
            latest = null;
            return;
        }
        span = Numbers.counted(days.size(), "day") + (days.size() == 1 ? "" : " since " + Dates.full(days.first()));
        latest = Link.to(DateRange.Kind.DAY.of(days.last()));
        describeLatest(days.last(), live);
        drawCharts();
        for (LocalDate day = days.last(); day != null; day = days.lower(day.withDayOfMonth(1))) {
            months.add(new Month(DateRange.Kind.MONTH.of(day), months.size() < OPEN_MONTHS));
        }
    }

    private void noteTotals(DayFacts facts) {
        busiest = Math.max(busiest, facts.requests);
        for (Headline headline : Headline.values()) {
            if (headline.of(facts) != null) {
                headlines.put(headline, headline.label(facts, errors));
            }
        }
    }

    private void describeLatest(LocalDate day, boolean live) throws IOException {
        int length = DateRange.DAYS_A_WEEK;
        RangeView week = new RangeView(history, DateRange.span(day.minusDays(length - 1L), day, length), live);
        figures.addAll(Figure.of(history, week.range, List.of(week.comparison), week.trendDays));
        comparisonNotes.addAll(week.comparison.isPartial() ? List.of(week.comparison.note()) : List.of());
        RangePage page = new RangePage(history, DateRange.Kind.DAY.of(day), live);
        page.alarms.forEach(alarm -> latestAlerts.add(new Badge(alarm.text, "worse")));
        latestAlerts.addAll(page.alerts);
        latestAlerts.add(page.coverage.verdict);
        highlights.addAll(page.highlights);
    }

    private void drawCharts() {
        Timeline days = new Timeline(history.days(), DateRange.Kind.DAY, CHARTED_DAYS);
        headlines.forEach((headline, label) -> {
            Chart chart = days.chart(label + " by day", headline.unit, day -> headline.of(history.facts(day.first)));
            chart.tone = headline.tone;
            chart.ifEmpty("None.");
            charts.add(chart);
        });
        if (!days.coversAll()) {
            Chart chart = new Timeline(history.days(), DateRange.Kind.MONTH, CHARTED_MONTHS)
                    .chart(headings.get(0) + " a day, mean by month", Unit.PLAIN, this::meanDay);
            chart.listed = true;
            charts.add(chart);
        }
    }

    /** So that a month which has only begun does not look like a collapse. */
    private BigDecimal meanDay(DateRange month) {
        List<LocalDate> days = month.daysIn(history);
        long lines = days.stream().mapToLong(day -> history.facts(day).requests).sum();
        return BigDecimal.valueOf(Math.round((double) lines / days.size()));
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
            long marked = listed.stream().filter(day -> !day.marks.isEmpty()).count();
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
        /** The other totals. */
        final List<String> totals = new ArrayList<>();

        final List<Badge> marks;
        /** The days with no lines just before this one. */
        final String gap;

        Day(LocalDate day, @Nullable Link week) {
            this.week = week;
            DayFacts facts = history.facts(day);
            page = Link.to(DateRange.Kind.DAY.of(day));
            bar = Numbers.bar((double) facts.requests, (double) busiest);
            for (Headline headline : headlines.keySet()) {
                BigDecimal value = headline.of(facts);
                totals.add(value == null ? "–" : headline.unit.write(value));
            }
            requests = totals.remove(0);
            Comparison dayBefore = new Comparison(history, DateRange.Kind.DAY.of(day));
            change = dayBefore.exists() ? dayBefore.change() + (dayBefore.isPartial() ? "*" : "") : "–";
            marks = Alerts.of(history, day, errors);
            String doubts = Coverage.doubts(history, day);
            marks.addAll(doubts.isEmpty() ? List.of() : List.of(new Badge(doubts, "doubt")));
            LocalDate earlier = history.days().lower(day);
            long missing = earlier == null ? 0 : ChronoUnit.DAYS.between(earlier, day) - 1;
            gap = missing == 0 ? "" : Numbers.counted(missing, "day") + " with no lines";
        }
    }
}
