package logtally.web.page;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;
import org.jspecify.annotations.Nullable;

/** The charts of a page: by hour for a day, and by day for more. All lines come first, then errors and the like. */
final class RangeCharts {
    private static final int HOURS_PER_LABEL = 3;
    private static final int MAX_LABELS = 5;
    private static final int MAX_DAYS = 750;

    final @Nullable Chart main;
    final List<Chart> minor = new ArrayList<>();
    /** The reports that these charts say all about, and that need no table. */
    final Set<ShownReport> charted = new HashSet<>();

    private final RangeView view;
    private final History history;

    /** The range has a day with lines. */
    RangeCharts(RangeView view) throws IOException {
        this.view = view;
        history = view.history;
        DayFacts facts = history.facts(view.days.get(0));
        String label = Headline.REQUESTS.label(facts, view.errors);
        main = view.isDay()
                ? allLinesByHour(label, facts)
                : byDay(
                        label + " by day",
                        ExploreUrl.ofAllLines(history),
                        day -> Headline.REQUESTS.of(day, view.errors));
        if (!view.isDay() && view.days.stream().anyMatch(day -> view.errors.of(history.facts(day)) != null)) {
            Chart errors = byDay(
                    view.errors.label + " by day",
                    ExploreUrl.of(view.errors.first()),
                    day -> Headline.ERRORS.of(day, view.errors));
            errors.tone = Headline.ERRORS.tone;
            errors.ifEmpty("No " + view.errors.label.toLowerCase(Locale.ROOT) + ".");
            minor.add(errors);
        }
        for (ShownReport report : history.reports()) {
            List<LocalDate> days = view.daysOf(report);
            if (report.endsWithHour() && !days.isEmpty() && hasClockHours(report, days.get(0))) {
                add(report);
            }
        }
    }

    /** A column of the data may be called {@code hour} and hold anything. */
    private boolean hasClockHours(ShownReport report, LocalDate day) throws IOException {
        return Arrays.stream(history.tallies.hours(report.over(List.of(day)))).sum()
                == history.linesOf(report, List.of(day));
    }

    private void add(ShownReport report) throws IOException {
        boolean hasTable = history.reports().stream()
                .anyMatch(
                        other -> report.addsHourTo(other) && !view.daysOf(other).isEmpty());
        if (report.query.measures.isEmpty() && (report.keyNames.size() == 1 || hasTable)) {
            charted.add(report);
        }
        boolean ofErrors = view.errors.contains(report);
        if (report.filters().isEmpty() || (ofErrors && !view.isDay())) {
            return;
        }
        Chart chart = view.isDay()
                ? byHour(
                        ofErrors ? view.errors.label + " by hour" : report.title,
                        ExploreUrl.of(report),
                        history.tallies.hours(report.over(view.days)),
                        null,
                        "")
                : byDay(
                        report.title.replaceFirst(" by hour$", "") + " by day",
                        ExploreUrl.of(report),
                        facts -> linesOf(report, facts));
        chart.tone = ofErrors ? Headline.ERRORS.tone : "warm";
        chart.filters.addAll(report.filters());
        chart.ifEmpty(ReportCard.none(view, report));
        minor.add(chart);
    }

    private static @Nullable BigDecimal linesOf(ShownReport report, DayFacts facts) {
        DayFacts.Total total = facts.totals.get(report.name);
        return total == null ? null : BigDecimal.valueOf(total.lines);
    }

    private @Nullable Chart allLinesByHour(String label, DayFacts facts) {
        if (!facts.knowsHours()) {
            return null;
        }
        // The same weekday has the same rhythm, so it is the better baseline.
        LocalDate weekBefore = view.range.first.minusWeeks(1);
        LocalDate earlier =
                view.range.kind == DateRange.Kind.DAY && history.days().contains(weekBefore)
                        ? weekBefore
                        : view.range.first.minusDays(view.range.back);
        DayFacts baseline = history.factsIfAny(earlier);
        return baseline != null && baseline.knowsHours()
                ? byHour(
                        label + " by hour",
                        ExploreUrl.ofAllLines(history),
                        facts.hours,
                        baseline.hours,
                        Dates.withWeekday(earlier))
                : byHour(label + " by hour", ExploreUrl.ofAllLines(history), facts.hours, null, "");
    }

    /** On a served page, each column leads to its part of the {@code lines}. */
    private Chart byHour(String title, ExploreUrl lines, long[] hours, long @Nullable [] earlier, String earlierName) {
        List<Chart.Slot> slots = new ArrayList<>();
        for (int hour = 0; hour < DayFacts.HOURS; hour++) {
            boolean running = hour >= history.hoursEnded(view.range.first);
            Chart.Slot slot = new Chart.Slot(
                    Dates.hour(hour) + (running && hours[hour] > 0 ? " so far" : ""),
                    running && hours[hour] == 0 ? null : BigDecimal.valueOf(hours[hour]));
            slot.reference = earlier == null ? null : BigDecimal.valueOf(earlier[hour]);
            if (view.live && slot.value != null) {
                String start = view.range.first + "T" + StoredKeys.hourField(hour);
                slot.href = lines.between(start + ":00", start + ":59").counting(hours[hour]);
            }
            slot.label = hour % HOURS_PER_LABEL == 0 ? StoredKeys.hourField(hour) : null;
            slots.add(slot);
        }
        return new Chart(title, Unit.PLAIN, slots, earlierName).withTotal();
    }

    private Chart byDay(String title, ExploreUrl lines, Function<DayFacts, @Nullable BigDecimal> value) {
        List<LocalDate> days = view.range.length() <= MAX_DAYS
                ? view.range.first.datesUntil(view.range.last.plusDays(1)).collect(toList())
                : view.days;
        int perLabel = (days.size() + MAX_LABELS - 1) / MAX_LABELS;
        List<Chart.Slot> slots = new ArrayList<>();
        for (LocalDate day : days) {
            DayFacts facts = history.factsIfAny(day);
            LocalDate earlier = view.range.counterpartOf(day);
            DayFacts before = earlier == null ? null : history.factsIfAny(earlier);
            Chart.Slot slot = new Chart.Slot(
                    Dates.withWeekday(day) + (facts != null && history.isRunning(day) ? " so far" : ""),
                    facts == null ? null : value.apply(facts));
            slot.reference = before == null ? null : value.apply(before);
            slot.href = facts == null ? "" : DateRange.Kind.DAY.of(day).file();
            if (view.live && slot.value != null) {
                slot.href = ExploreUrl.ofDays(lines, day, day, slot.value.longValue());
            }
            slot.label = slots.size() % perLabel == 0 ? Dates.shortDay(day) : null;
            slots.add(slot);
        }
        return new Chart(title, Unit.PLAIN, slots, view.range.against()).withTotal();
    }
}
