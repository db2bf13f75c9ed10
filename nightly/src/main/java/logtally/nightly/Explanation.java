package logtally.report;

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
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.job.Resources;
import logtally.job.threads.ThreadsEngine;
import logtally.report.config.Config;
import logtally.report.config.Queries;
import logtally.report.config.Report;
import logtally.report.identity.LogFile;
import logtally.report.identity.Portion;
import logtally.report.page.Pages;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;

/** {@code report --explain}: what a plan would read, and which days it would write. */
final class Explanation {
    /** To learn the days of the new lines, about this much of them is looked at. */
    private static final long SAMPLE_BYTES = 256 << 20;

    private static final long LEAST_SAMPLE = 64 << 10;

    private final NightlyPlan nightlyPlan;
    private final StringBuilder text = new StringBuilder();
    private boolean sampled;

    Explanation(NightlyPlan nightlyPlan, State state, NightlyResult unread) {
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
        unread.faults.forEach(fault -> line("unreadable", fault));
        SortedSet<Integer> days = new TreeSet<>(daysOfNewLines().tailSet(nightlyPlan.firstKeptDay));
        Config config = nightlyPlan.config;
        String stamp = Pages.stamp(config.site, config.fileName());
        days.addAll(new PendingOutput(nightlyPlan.storage, config.output, manifest, state.published(), stamp)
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
        Reading reading = nightlyPlan.reading.withSalvage(true);
        SourceReader reader = nightlyPlan.reader(reading);
        long sample = Math.max(LEAST_SAMPLE, SAMPLE_BYTES / Math.max(1, portions.size()));
        SortedSet<Integer> days = Collections.synchronizedSortedSet(new TreeSet<>());
        LogFile.forEach(Portion.filesOf(portions), index -> {
            Portion portion = portions.get(index);
            Source source = hours.planner.sniff(portion.source(), reader);
            long cut = Math.min(portion.to, portion.from + sample);
            LineCounts seen = map(new Slice(0, source, portion.from, cut), hours, reading, reader);
            if (cut < portion.to && requireNonNull(seen.end).offset >= cut) {
                sampled = true;
                if (source.isSplittable()) {
                    seen.merge(
                            map(new Slice(0, source, portion.to - LEAST_SAMPLE, portion.to), hours, reading, reader),
                            0);
                    addDaysBetween(seen.periods);
                }
            }
            days.addAll(seen.periods);
        });
        return days;
    }

    private static LineCounts map(Slice slice, Queries hours, Reading reading, SourceReader reader) throws IOException {
        Resources oneThread = new Resources();
        oneThread.width = 1;
        Plan plan = new Plan(hours.all, reading, Plan.Goal.RANKED, List.of(slice));
        try (Outcome outcome = new ThreadsEngine().run(plan, reader, oneThread, Progress.SILENT)) {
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
