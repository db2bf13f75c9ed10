package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.account.Notices;
import logtally.core.input.Checksums;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.job.Engine;
import logtally.job.NoticeWarnings;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.nightly.config.Queries;
import logtally.nightly.config.Report;
import logtally.nightly.feed.LogFeed;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.LogMatcher;
import logtally.nightly.feed.Portion;
import logtally.nightly.feed.ReplanException;

/**
 * One run of an engine: some reports over some portions of logs. Its constructor fails unless every file was read well.
 */
final class EngineRun implements Closeable {
    final List<Report> reports;
    final List<PortionResult> results = new ArrayList<>();
    final Outcome outcome;

    private final List<String> warnings = new ArrayList<>();

    /** Reads the new lines, or else those to count again. Throws {@link ReplanException} for the files that are damaged, fail {@code --max-bad} or were rotated meanwhile. */
    EngineRun(NightlyPlan nightlyPlan, List<Report> reports, boolean ofNewLines, Engine engine, Progress progress) {
        this.reports = reports;
        Queries queries = nightlyPlan.config.queriesOf(reports);
        // The engine always salvages, so that one job finds every damaged archive. PortionResult then refuses them.
        Reading reading = nightlyPlan.reading.withSalvage(true).withChecksums();
        SourceReader reader = nightlyPlan.reader(reading);
        LogFeed feed = nightlyPlan.feed;
        LogMatcher matcher = nightlyPlan.matcher;
        List<Portion> prepared = feed.prepare(
                ofNewLines ? matcher.unread : nightlyPlan.recount.portions,
                portion -> queries.planner.sniff(portion.source(), reader));
        List<Portion> portions =
                ofNewLines ? matcher.beforeOpenRecords(prepared, portion -> portion.file.idle) : prepared;
        List<LogFile> files = Portion.filesOf(portions);
        // Once a report has had its fields, a night whose few files lack one is no mistake in the config.
        if (!Collections.disjoint(reports, nightlyPlan.uncheckedReports)) {
            feed.checkFields(
                    prepared, queries.planner, queries.all, () -> queries.checkFields(queries.planner::checkFields));
        }
        List<Slice> slices = new ArrayList<>();
        portions.forEach(portion -> slices.add(portion.slice(slices.size())));
        Plan plan = new Plan(queries.all, reading, Plan.Goal.TALLIES, slices);
        try {
            outcome = engine.run(plan, reader, nightlyPlan.config.settings.resources, progress);
        } catch (Failure failure) {
            LogFile.checkUnmoved(files);
            throw failure;
        }
        try {
            LogFile.checkUnmoved(files);
            collect(plan, portions);
            results.forEach(PortionResult::recordFaults);
            ReplanException.checkAll(files);
            feed.checkFields(
                    portions,
                    queries.planner,
                    queries.all,
                    () -> checkFieldsSeen(queries, nightlyPlan.uncheckedReports));
            warnings.addAll(queries.planner.takeWarnings());
        } catch (RuntimeException e) {
            Cleanup.of(outcome).close();
            throw e;
        }
    }

    private void collect(Plan plan, List<Portion> portions) {
        Map<Source, Checksums> checksums = outcome.sliceCounts.checksums();
        for (Slice slice : plan.slices) {
            results.add(new PortionResult(portions.get(slice.id), requireNonNull(checksums.get(slice.source))));
        }
        for (int query = 0; query < reports.size(); query++) {
            Map<Source, LineCounts> lineCounts = outcome.sliceCounts.bySource(query);
            for (Slice slice : plan.slices) {
                results.get(slice.id).lineCounts.put(reports.get(query), requireNonNull(lineCounts.get(slice.source)));
            }
        }
    }

    private void checkFieldsSeen(Queries queries, Set<Report> uncheckedReports) {
        for (int query = 0; query < reports.size(); query++) {
            Report report = reports.get(query);
            if (uncheckedReports.contains(report) && !report.optional && !report.isHours()) {
                int index = query;
                queries.checkFields(() -> queries.planner.checkFieldsSeen(index, totalOf(report)));
            }
        }
    }

    /**
     * Warnings about files that fit two formats, about each report's conditions, and (only once) about incomplete
     * inputs.
     */
    List<String> warnings() {
        List<String> all = new ArrayList<>(warnings);
        List<String> ofInputs = List.of();
        for (Report report : reports) {
            Notices notices = totalOf(report).notices;
            List<String> own = new ArrayList<>(NoticeWarnings.ofConditions(report.definition.query(), notices));
            if (!report.optional && !report.isHours()) {
                own.addAll(NoticeWarnings.ofEmptyFields(report.definition.query(), notices));
            }
            if (report.isHours()) {
                all.addAll(NoticeWarnings.ofZones(report.definition.query(), notices));
            } else if (ofInputs.isEmpty()) {
                ofInputs = NoticeWarnings.ofIncompleteInputs(notices);
                own.addAll(ofInputs);
            }
            for (String warning : own) {
                all.add("report " + report.name + ": " + warning);
            }
        }
        return all;
    }

    private LineCounts totalOf(Report report) {
        LineCounts total = new LineCounts();
        results.forEach(result -> total.merge(requireNonNull(result.lineCounts.get(report)), 0));
        return total;
    }

    /** The days in which any report counted a line. */
    SortedSet<Integer> days() {
        SortedSet<Integer> days = new TreeSet<>();
        results.forEach(result -> days.addAll(result.days()));
        return days;
    }

    @Override
    public void close() throws IOException {
        outcome.close();
    }
}
