package logtally.web.page;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import logtally.core.Printable;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.reducer.RaisedAlarm;
import org.jspecify.annotations.Nullable;

/** What {@code range.mustache} shows of a day, a week, a month or any span. It reads only what {@link Pages#dependentsOf} implies. */
final class RangePage {
    private static final int MAX_RHYTHM_DAYS = 31;

    final Frame frame;
    /** A day, a week, a month or a span. */
    final String noun;

    final @Nullable Link previous;
    final @Nullable Link next;
    /** For the form of a span; null for other ranges. */
    final @Nullable Form form;

    final List<Badge> alerts;
    final List<ShownAlarm> alarms = new ArrayList<>();
    final List<Figure> figures;
    final List<String> comparisonNotes = new ArrayList<>();
    final String against;
    final String serveHint;
    final Coverage coverage;
    final @Nullable RangeCharts charts;
    final List<DayStrip> rhythm = new ArrayList<>();
    final List<ReportCard> cards = new ArrayList<>();
    final List<Highlight> highlights;
    final String noHighlights;
    /** The result files of the reports that have no table. */
    final List<OtherFile> otherFiles = new ArrayList<>();

    final List<LeftOut> leftOut = new ArrayList<>();

    RangePage(History history, DateRange range, boolean live) throws IOException {
        RangeView view = new RangeView(history, range, live);
        LocalDate lastDay = view.days.isEmpty() ? null : view.days.get(view.days.size() - 1);
        noun = range.kind.word();
        against = range.against();
        serveHint = live ? "" : Commands.serve(history);
        frame = new Frame(history, live, range.title(), noun, lastDay);
        form = range.kind == DateRange.Kind.SPAN ? Form.ofSpan(range) : null;
        previous = neighbour(range, history.days().lower(range.first));
        next = neighbour(range, history.days().higher(range.last));

        List<ShownComparison> comparisons = new ArrayList<>(List.of(view.comparison));
        if (range.kind == DateRange.Kind.DAY) {
            comparisons.add(ShownComparison.withWeekBefore(history, range.first));
        }
        comparisons.stream()
                .map(ShownComparison::note)
                .filter(note -> !note.isEmpty())
                .forEach(comparisonNotes::add);
        figures = Figure.of(view, comparisons);
        alerts = view.isDay() && lastDay != null ? Alerts.of(history, lastDay, view.errors) : List.of();
        coverage = new Coverage(view);
        charts = lastDay == null ? null : new RangeCharts(view);
        if (charts != null) {
            addReports(view, charts.charted);
            addRhythm(view);
            addAlarms(view);
        }
        highlights = Highlight.of(cards);
        noHighlights = cards.stream().anyMatch(card -> card.table != null && !card.table.compared.isEmpty())
                ? "No key that can be compared rose or fell by more than chance explains."
                : "No report's keys can be compared with the " + against + ".";
    }

    private static @Nullable Link neighbour(DateRange range, @Nullable LocalDate day) {
        return day == null || range.kind == DateRange.Kind.SPAN ? null : Link.to(range.kind.of(day));
    }

    private void addReports(RangeView view, Set<ShownReport> charted) throws IOException {
        for (ShownReport report : view.history.reports()) {
            List<LocalDate> days = view.daysOf(report);
            if (days.isEmpty()) {
                leftOut.add(new LeftOut(report, view.history.facts(view.days.get(0))));
            } else if (charted.contains(report) || (isInFigures(report) && days.equals(view.days))) {
                List<Download> files = Download.of(
                        view, report, days, new TopRows(view.history, report, days, ReportCard.LONGER_ROWS));
                otherFiles.addAll(files.isEmpty() ? List.of() : List.of(new OtherFile(report, files)));
            } else {
                cards.add(new ReportCard(view, report, days));
            }
        }
    }

    private void addAlarms(RangeView view) throws IOException {
        for (ShownReport report : view.history.reports()) {
            for (LocalDate day : view.isDay() ? view.daysOf(report) : List.<LocalDate>of()) {
                view.history.alarms(report.name, day).forEach(alarm -> alarms.add(new ShownAlarm(report, alarm)));
            }
        }
    }

    private boolean isInFigures(ShownReport report) {
        Set<String> shown = Set.of("sum:bytes", "uniques:client");
        return report.keyNames.isEmpty()
                && report.filters().isEmpty()
                && report.query.measures.stream().allMatch(measure -> shown.contains(measure.toString()));
    }

    private void addRhythm(RangeView view) {
        if (view.days.size() < 2 || view.days.size() > MAX_RHYTHM_DAYS) {
            return;
        }
        long busiest = view.days.stream()
                .flatMapToLong(day -> Arrays.stream(view.history.facts(day).hours))
                .max()
                .orElse(0);
        for (LocalDate day : busiest == 0 ? List.<LocalDate>of() : view.days) {
            rhythm.add(new DayStrip(day, new HourStrip(view.history.facts(day).hours, busiest)));
        }
    }

    static final class ShownAlarm {
        final String text;
        final List<String> worst;

        ShownAlarm(ShownReport report, RaisedAlarm alarm) {
            text = report.title + ": " + alarm.headline();
            worst = alarm.worst;
        }
    }

    static final class DayStrip {
        final Link page;
        final HourStrip hours;

        DayStrip(LocalDate day, HourStrip hours) {
            page = Link.to(DateRange.Kind.DAY.of(day));
            this.hours = hours;
        }
    }

    static final class OtherFile {
        final String name;
        final String title;
        final List<Download> downloads;

        OtherFile(ShownReport report, List<Download> downloads) {
            name = report.name;
            title = report.title;
            this.downloads = downloads;
        }
    }

    static final class LeftOut {
        final String title;
        final String reason;

        LeftOut(ShownReport report, DayFacts facts) {
            title = report.title;
            String always = report.leftOut == null ? "it has no tallies of these days" : report.leftOut;
            reason = Printable.of(facts.leftOut.getOrDefault(report.name, always));
        }
    }
}
