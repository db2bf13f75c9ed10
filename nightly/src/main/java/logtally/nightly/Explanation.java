package logtally.nightly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import logtally.core.Printable;
import logtally.core.account.LineCounts;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.job.Outcome;
import logtally.nightly.config.Queries;
import logtally.nightly.config.Report;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.Portion;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.nightly.state.Tallies;

/** {@code report --explain}: what a plan would read, and which days it would write. */
final class Explanation {
    /** To learn the days of the new lines, about this much of them is looked at. */
    private static final long SAMPLE_BYTES = 256 << 20;

    private static final long LEAST_SAMPLE = 64 << 10;

    private final NightlyPlan nightlyPlan;
    private final StringBuilder text = new StringBuilder();
    private boolean sampled;

    Explanation(NightlyPlan nightlyPlan, State state, PageWriter pages, NightlyResult unread) {
        this.nightlyPlan = nightlyPlan;
        Manifest manifest = nightlyPlan.manifest;
        List<Report> shown = nightlyPlan.reports.subList(0, nightlyPlan.reports.size() - 1);
        line("reports", shown.stream().map(report -> report.name).collect(joining(", ")));
        new TreeMap<>(manifest.leftOut)
                .forEach((report, field) -> line("left out", report + ", with no field " + field));
        line(
                "files",
                nightlyPlan.files.size() + ", of which " + nightlyPlan.matcher.unread.size() + " may have new lines");
        for (Portion portion : nightlyPlan.matcher.unread) {
            line("read", portion.file.source + (portion.from == 0 ? "" : ", from byte " + portion.from));
        }
        for (Portion portion : nightlyPlan.recount.portions) {
            line("read again", portion.file.source.toString());
        }
        unread.waiting.forEach(waiting -> line("waiting", waiting));
        unread.missingInputs.forEach(input -> line("missing", input));
        unread.faults.forEach(fault -> line("unreadable", fault));
        SortedSet<Integer> days = new TreeSet<>(daysOfNewLines().tailSet(nightlyPlan.firstKeptDay));
        days.addAll(
                new PendingOutput(nightlyPlan.storage, nightlyPlan.config.output, manifest, state.published(), pages)
                        .days.keySet());
        for (Report report : nightlyPlan.reports) {
            addStoredDays(report, days);
        }
        line(
                "write",
                days.isEmpty() ? "no day" : Day.list(days) + (sampled ? ", judging by the ends of large files" : ""));
    }

    private void addStoredDays(Report report, SortedSet<Integer> written) {
        SortedSet<Integer> kept = new TreeSet<>();
        nightlyPlan.manifest.days.tailMap(nightlyPlan.firstKeptDay).forEach((number, day) -> {
            Tallies tallies = day.current(report);
            if (nightlyPlan.recount.computes(report, number)
                    || (tallies != null && !tallies.definition.equals(report.definition))) {
                written.add(number);
            } else if (nightlyPlan.recount.keeps(report, number)) {
                kept.add(number);
            }
        });
        if (!kept.isEmpty() && !report.isHours()) {
            line("keep", report.name + ", whose logs are gone: " + Day.list(kept));
        }
    }

    private SortedSet<Integer> daysOfNewLines() {
        List<Portion> portions = nightlyPlan.matcher.unread;
        Queries hours = nightlyPlan.config.queriesOf(List.of(nightlyPlan.hours()));
        SourceReader reader = nightlyPlan.reader(nightlyPlan.reading.withSalvage(true));
        long sample = Math.max(LEAST_SAMPLE, SAMPLE_BYTES / Math.max(1, portions.size()));
        SortedSet<Integer> days = Collections.synchronizedSortedSet(new TreeSet<>());
        LogFile.forEach(Portion.filesOf(portions), index -> {
            Portion portion = portions.get(index);
            Source source = hours.planner.sniff(portion.source(), reader);
            long cut = Math.min(portion.to, portion.from + sample);
            LineCounts seen = map(new Slice(0, source, portion.from, cut), hours);
            if (cut < portion.to && requireNonNull(seen.end).offset >= cut) {
                sampled = true;
                if (source.isSplittable()) {
                    seen.merge(map(new Slice(0, source, portion.to - LEAST_SAMPLE, portion.to), hours), 0);
                    addDaysBetween(seen.periods);
                }
            }
            days.addAll(seen.periods);
        });
        return days;
    }

    private LineCounts map(Slice slice, Queries hours) throws IOException {
        try (Outcome outcome = nightlyPlan.countSample(hours.all, slice)) {
            return requireNonNull(outcome.sliceCounts.bySource(0).get(slice.source));
        }
    }

    private static void addDaysBetween(SortedSet<Integer> days) {
        if (!days.isEmpty()) {
            for (int day = days.first(); day < days.last(); day++) {
                days.add(day);
            }
        }
    }

    private void line(String label, String value) {
        text.append(label).append(": ").append(Printable.of(value)).append('\n');
    }

    String text() {
        return text.toString();
    }
}
