package logtally.web.page;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import logtally.core.result.Row;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** What {@code key.mustache} shows: one key of one report, day by day. */
public final class KeyPage extends ServedPage {
    private static final int CHARTED_DAYS = 400;

    final Answer answer;
    final List<String> key;
    final List<String> filters;
    final List<Figure> figures = new ArrayList<>();
    final List<Chart> charts = new ArrayList<>();
    final List<String> headings = new ArrayList<>();

    /** The days on which the key had lines, newest first. */
    final List<KeyDay> days = new ArrayList<>();

    /** The view of its lines on all these days, or empty. */
    String linesHref = "";

    private final @Nullable ExploreUrl keyLines;
    private final NavigableMap<LocalDate, Row> rows = new TreeMap<>();

    /** {@code answer} is by day, over all days that have tallies of the report. */
    public KeyPage(History history, Answer answer, List<byte[]> fields) {
        super(Templates.KEY, history, String.join(" ", ReportRow.shown(fields)));
        this.answer = answer;
        key = ReportRow.shown(fields);
        keyLines = ExploreUrl.of(answer.report, fields);
        filters = answer.report.filters();
        answer.report.query.measures.forEach(measure -> headings.add(ReportRow.heading(measure)));
        for (int index = 0; index < answer.rows.size(); index++) {
            rows.put(LocalDate.parse(answer.periods.get(index)), answer.rows.get(index));
        }
        NavigableSet<LocalDate> asked = answer.query.days;
        String missing = asked.isEmpty() ? "" : Coverage.missingDays(history, asked.first(), asked.last());
        if (!missing.isEmpty()) {
            answer.notes.add(missing + ", for any key.");
        }
        if (history.hasDaysWithoutPages()) {
            answer.notes.add("Earlier days were dropped by keep-days before they were counted.");
        }
        if (!rows.isEmpty()) {
            LocalDate busiest = Collections.max(rows.keySet(), Comparator.comparingLong(this::linesOn));
            addFigures(history, busiest, asked.size());
            addCharts(new Timeline(history, asked, DateRange.Kind.DAY, CHARTED_DAYS));
            rows.descendingMap().forEach((day, row) -> days.add(new KeyDay(history, day, row, linesOn(busiest))));
        }
    }

    private long linesOn(LocalDate day) {
        Row row = rows.get(day);
        return row == null ? 0 : row.count;
    }

    private void addFigures(History history, LocalDate busiest, int allDays) {
        long lines = rows.values().stream().mapToLong(row -> row.count).sum();
        linesHref = ExploreUrl.ofDays(keyLines, rows.firstKey(), rows.lastKey(), lines);
        figures.add(new Figure(
                "Lines", Numbers.grouped(lines), "on " + rows.size() + " of " + Numbers.counted(allDays, "day")));
        figures.add(new Figure("Busiest day", Dates.shortDay(busiest), Numbers.counted(linesOn(busiest), "line")));
        // The key may have had lines on an earlier day that cannot be read.
        if (history.hasEveryDayBefore(answer.report, rows.firstKey())) {
            figures.add(dayFigure("First seen", rows.firstKey()));
        }
        figures.add(dayFigure("Last seen", rows.lastKey()));
    }

    private static Figure dayFigure(String label, LocalDate day) {
        return new Figure(label, Dates.shortDay(day), Integer.toString(day.getYear()));
    }

    private String linesHrefOn(LocalDate day) {
        return ExploreUrl.ofDays(keyLines, day, day, linesOn(day));
    }

    private void addCharts(Timeline timeline) {
        if (keyLines != null) {
            timeline.hrefs = day -> linesHrefOn(day.first);
        }
        charts.add(timeline.chart("Lines by day", Unit.PLAIN, day -> BigDecimal.valueOf(linesOn(day.first))));
        for (int index = 0; index < headings.size(); index++) {
            int place = index;
            Unit unit = Unit.of(answer.report.query.measures.get(index));
            if (unit != Unit.TIME) {
                charts.add(timeline.chart(headings.get(index) + " by day", unit, day -> measureOn(day.first, place)));
            }
        }
    }

    private @Nullable BigDecimal measureOn(LocalDate day, int place) {
        Row row = rows.get(day);
        String value = row == null ? null : row.measures.get(place);
        return value == null ? null : new BigDecimal(value);
    }

    final class KeyDay {
        final Link page;
        final ReportRow row;

        KeyDay(History history, LocalDate day, Row stored, long mostLines) {
            page = new Link(
                    DateRange.Kind.DAY.of(day).file(),
                    Dates.withWeekday(day) + " " + day.getYear() + (history.isRunning(day) ? " so far" : ""));
            row = new ReportRow(stored, answer.report.query.measures, history.linesOf(answer.report, List.of(day)));
            row.linesHref = linesHrefOn(day);
            row.bar = Numbers.bar((double) stored.count, (double) mostLines);
        }
    }
}
