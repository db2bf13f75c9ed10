package logtally.web.page;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.job.insight.Histogram;
import logtally.job.insight.Overview;
import logtally.web.page.ExploreUrl.Part;

/** The timeline of an {@link Overview}, and the ways from its span to others. */
final class SpanPart {
    private static final int MAX_LABELS = 4;

    /** So many bars lie between two labels, which then fall on round times. */
    private static final int[] LABEL_STEPS = {1, 2, 4, 6, 12, 20};

    final List<Chart> charts = new ArrayList<>();
    final List<Link> steps = new ArrayList<>();
    final String title;
    final String command;
    final String undated;

    /** Asks what sets the span apart from the one before it. Empty unless it has two ends. */
    String whyHref = "";

    private final ExploreUrl url;
    private final Histogram timeline;
    private final long since;
    private final long until;

    /** The timeline has a bar. */
    SpanPart(ExploreQuestion question, Overview found, Histogram timeline, List<String> countErrors) {
        this.timeline = timeline;
        url = question.url;
        Query query = found.query;
        // A bound with an offset may be on another clock than the bars are.
        since = query.sinceOffset == Query.NO_OFFSET ? query.since : Query.EARLIEST;
        until = query.untilOffset == Query.NO_OFFSET ? query.until : Query.LATEST;
        String length = timeline.length();
        List<String> words =
                new ArrayList<>(List.of("--per", length.equals("1d") ? "day" : length.endsWith("d") ? "week" : length));
        words.addAll(countErrors.isEmpty() ? List.of("-m", "count") : countErrors);
        command = question.command(words);
        List<Histogram.Bar> bars = timeline.bars();
        long timeless =
                found.records - bars.stream().mapToLong(bar -> bar.records).sum();
        undated = timeless > 0 ? "Not drawn, for want of a time: " + Numbers.counted(timeless, "record") + "." : "";
        long first = firstOf(bars.get(0));
        long last = lastOf(bars.get(bars.size() - 1));
        title = name(first, last);
        if (found.errors < found.records) {
            charts.add(chart("Records per " + length, bars, bar -> bar.records));
        }
        if (found.errors > 0) {
            charts.add(chart("Errors per " + length, bars, bar -> bar.errors));
            charts.get(charts.size() - 1).tone = "bad";
        }
        if (query.since != Query.EARLIEST || query.until != Query.LATEST) {
            long seconds = last - first + 1;
            steps.add(step("← Earlier", first - seconds, first - 1));
            steps.add(step("Zoom out", first - seconds, last + seconds));
            steps.add(step("Later →", last + 1, last + seconds));
            steps.add(new Link(url.without(Part.SINCE, Part.UNTIL).toString(), "All times"));
            whyHref = found.records == 0 || query.since == Query.EARLIEST
                    ? ""
                    : url.between(first, last)
                            .with(Part.COMPARE, lengthOf(seconds))
                            .toString();
        }
    }

    private Link step(String text, long first, long last) {
        return new Link(url.between(first, last).toString(), text);
    }

    private static String lengthOf(long seconds) {
        if (seconds % Period.SECONDS_PER_HOUR == 0) {
            return seconds / Period.SECONDS_PER_HOUR + "h";
        }
        return seconds % Period.SECONDS_PER_MINUTE == 0 ? seconds / Period.SECONDS_PER_MINUTE + "m" : seconds + "s";
    }

    private long firstOf(Histogram.Bar bar) {
        return Math.max(since, bar.start);
    }

    private long lastOf(Histogram.Bar bar) {
        return Math.min(until, bar.start + timeline.seconds() - 1);
    }

    private Chart chart(String heading, List<Histogram.Bar> bars, ToLongFunction<Histogram.Bar> count) {
        int perLabel = IntStream.of(LABEL_STEPS)
                .filter(step -> step * MAX_LABELS >= bars.size())
                .findFirst()
                .orElseThrow();
        List<Chart.Slot> slots = new ArrayList<>();
        for (Histogram.Bar bar : bars) {
            Chart.Slot slot =
                    new Chart.Slot(name(firstOf(bar), lastOf(bar)), BigDecimal.valueOf(count.applyAsLong(bar)));
            slot.href = url.between(firstOf(bar), lastOf(bar)).toString();
            if (Math.floorDiv(bar.start, timeline.seconds()) % perLabel == 0) {
                LocalDateTime start = timeOf(bar.start);
                slot.label = isMidnight(bar.start) ? Dates.shortDay(start.toLocalDate()) : "" + start.toLocalTime();
            }
            slots.add(slot);
        }
        return new Chart(heading, Unit.PLAIN, slots, "");
    }

    /** As {@code 10 Mar 2025}, {@code 10 Mar 14:00–14:15} or {@code 10 Mar 23:00 – 11 Mar 02:00}. */
    private static String name(long first, long last) {
        LocalDate firstDay = timeOf(first).toLocalDate();
        LocalDate lastDay = timeOf(last).toLocalDate();
        if (isMidnight(first) && isMidnight(last + 1)) {
            return Dates.between(firstDay, lastDay);
        }
        return Dates.shortDay(firstDay) + " " + timeOf(first).toLocalTime()
                + (firstDay.equals(lastDay) ? "–" : " – " + Dates.shortDay(lastDay) + " ")
                + (isMidnight(last + 1) ? "24:00" : timeOf(last + 1).toLocalTime());
    }

    private static boolean isMidnight(long second) {
        return second % Period.SECONDS_PER_DAY == 0;
    }

    private static LocalDateTime timeOf(long second) {
        return LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
    }
}
