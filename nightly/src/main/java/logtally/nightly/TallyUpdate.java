package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLongArray;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.input.Source;
import logtally.formats.storage.Storages;
import logtally.job.Engine;
import logtally.job.Progress;
import logtally.job.RejectCheck;
import logtally.job.options.Option;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.feed.LogMatcher;
import logtally.nightly.feed.Portion;
import logtally.nightly.query.StoredFigures;
import logtally.nightly.state.Day;
import logtally.nightly.state.Log;
import logtally.nightly.state.LogDay;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.nightly.state.Tallies;
import org.jspecify.annotations.Nullable;

/** Carries out a plan: writes new tally files, and changes the manifest in memory to name them. */
final class TallyUpdate {
    final NightlyPlan plan;
    final NightlyResult nightlyResult = new NightlyResult();

    private final Manifest manifest;
    private final Recount recount;
    private final State state;
    private final Engine engine;
    private final Progress progress;
    private final List<Portion> newPortions = new ArrayList<>();

    /** By day, the reports that could not be computed again, or could not add the new lines, because logs are gone. */
    private final SortedMap<Integer, Set<String>> keptAsTheyWere = new TreeMap<>();

    TallyUpdate(NightlyPlan plan, State state, Engine engine, Progress progress) {
        this.plan = plan;
        this.state = state;
        this.engine = engine;
        this.progress = progress;
        manifest = plan.manifest;
        recount = plan.recount;

        try {
            adoptDefinitions();
            countAgain();
            if (plan.config.settings.has(Option.REBUILD)) {
                nightlyResult.warnings.addAll(DamagedTallies.drop(manifest, state));
            }
            countNew();
            StoredFigures.update(manifest, state.store, plan.config.settings.resources);
            moveOnTo(plan.now.atOffset(LogClock.offset(plan, newPortions)));
        } catch (IOException e) {
            throw Failure.io("cannot store the tallies in " + Storages.nameOf(plan.config.output), e);
        }
        nameKeptDays();
    }

    /** Notes the time of this run. A day that has ended since the last one is published again, as finished. */
    private void moveOnTo(OffsetDateTime now) {
        OffsetDateTime last = manifest.asOf;
        manifest.changed |= last == null;
        for (Report report : last == null ? List.<Report>of() : plan.reports) {
            int from = (int)
                    report.definition.timeOf(requireNonNull(last)).toLocalDate().toEpochDay();
            int today = (int) report.definition.timeOf(now).toLocalDate().toEpochDay();
            if (from < today) {
                manifest.changed = true;
                manifest.days.subMap(from, today).values().forEach(manifest::revise);
            }
        }
        manifest.asOf = manifest.changed ? now.truncatedTo(ChronoUnit.SECONDS) : last;
    }

    /**
     * Where a report's definition has changed only in ranking or format, keeps its tallies and has them published
     * again.
     */
    private void adoptDefinitions() {
        for (Day day : manifest.days.tailMap(plan.firstKeptDay).values()) {
            for (Report report : plan.reports) {
                Tallies tallies = day.current(report);
                if (tallies != null && !tallies.definition.equals(report.definition)) {
                    tallies.definition = report.definition;
                    tallies.revision = manifest.revise(day);
                }
            }
        }
    }

    private void countAgain() throws IOException {
        recount.days.forEach((report, days) -> days.forEach(day -> resetIfKnown(report, day)));
        if (recount.portions.isEmpty()) {
            return;
        }
        try (EngineRun engineRun =
                new EngineRun(plan, List.copyOf(recount.days.keySet()), /* ofNewLines= */ false, engine, progress)) {
            recount.addUnforeseen(engineRun.days());
            addDays(engineRun);
            merge(engineRun, (report, day) -> recount.computes(report, day) ? revised(report, day) : null);
            boolean allReports = engineRun.reports.size() == plan.reports.size();
            for (PortionResult result : engineRun.results) {
                result.noteInLog(plan.hours().definition.clock());
                if (allReports) {
                    result.portion.log.days.replaceAll((day, logDay) -> new LogDay());
                    result.noteRejects();
                }
            }
            nightlyResult.filesReadAgain = engineRun.results.size();
            nightlyResult.warnings.addAll(engineRun.warnings());
        }
    }

    private void resetIfKnown(Report report, int number) {
        Day day = manifest.days.get(number);
        if (day != null) {
            manifest.reset(day, report);
        }
    }

    private void countNew() throws IOException {
        if (plan.matcher.unread.isEmpty()) {
            return;
        }
        try (EngineRun engineRun = new EngineRun(plan, plan.reports, /* ofNewLines= */ true, engine, progress)) {
            addDays(engineRun);
            for (int day : engineRun.days()) {
                prepareForNewLines(day);
            }
            markBehind(engineRun.days());
            nightlyResult.warnings.addAll(engineRun.warnings());
            AtomicLongArray expired = merge(engineRun, this::revised);
            Map<Source, LineCounts> lineCounts = new LinkedHashMap<>();
            for (PortionResult result : engineRun.results) {
                lineCounts.put(result.portion.file.source, result.counts());
                advanceLog(result);
                newPortions.add(result.portion);
            }
            if (!plan.matcher.inOpenRecord.isEmpty()) {
                LogMatcher.forgetFilesWithUnreadLines(manifest);
            }
            noteLineCounts(
                    new RejectCheck(lineCounts), expired, engineRun.days().headSet(plan.firstKeptDay));
        }
    }

    /** Adds the days that had no lines before. They have lost no log, so every report starts them complete. */
    private void addDays(EngineRun engineRun) {
        for (int number : engineRun.days()) {
            if (!manifest.days.containsKey(number)) {
                manifest.days.put(number, new Day());
                manifest.changed = true;
                for (Report report : plan.reports) {
                    if (number >= plan.firstKeptDay && !recount.keeps(report, number)) {
                        resetIfKnown(report, number);
                    }
                }
            }
        }
    }

    private void prepareForNewLines(int number) {
        Day day = requireNonNull(manifest.days.get(number));
        for (Report report : reportsOf(number)) {
            if (recount.force && recount.keeps(report, number)) {
                requireNonNull(recount.kept.get(report)).remove(number);
                manifest.reset(day, report);
            }
            if (day.current(report) == null && report.definition.spans(number)) {
                noteKept(report, number);
            }
            manifest.revise(day);
        }
    }

    private List<Report> reportsOf(int day) {
        return day < plan.firstKeptDay ? List.of() : plan.reports;
    }

    /**
     * Marks the tallies that missed new lines of their day, so that they are not taken for complete if their report is
     * added again.
     */
    private void markBehind(SortedSet<Integer> daysWithLines) {
        manifest.days.forEach((number, day) -> {
            for (Tallies tallies : notTakingLines(number, day)) {
                if (tallies.status == Tallies.Status.WHOLE && mayHaveLines(tallies.definition, number, daysWithLines)) {
                    tallies.status = Tallies.Status.BEHIND;
                }
            }
        });
    }

    /** By another time field a line may belong to any day; by another zone or format, to the day before or after. */
    private boolean mayHaveLines(ReportDefinition definition, int day, SortedSet<Integer> daysWithLines) {
        ReportDefinition hours = plan.hours().definition;
        if (!definition.last(Option.TIME_FIELD).equals(hours.last(Option.TIME_FIELD))) {
            return !daysWithLines.isEmpty();
        }
        return !Collections.disjoint(
                daysWithLines, definition.clock().equals(hours.clock()) ? List.of(day) : Day.around(day));
    }

    private Set<Tallies> notTakingLines(int number, Day day) {
        Set<Tallies> others = new HashSet<>(day.tallies.values());
        for (Report report : reportsOf(number)) {
            others.remove(day.current(report));
        }
        return others;
    }

    private synchronized @Nullable Tallies revised(Report report, int number) {
        Day day = requireNonNull(manifest.days.get(number));
        Tallies tallies = day.current(report);
        if (tallies != null) {
            tallies.revision = manifest.revise(day);
        }
        return tallies;
    }

    private AtomicLongArray merge(EngineRun engineRun, TallyMerger.Targets targets) throws IOException {
        state.begin();
        progress.update("storing", -1);
        return TallyMerger.merge(state.store, engineRun, targets, plan.firstKeptDay);
    }

    private void advanceLog(PortionResult result) {
        Log log = result.portion.log;
        LineCounts counts = result.counts();
        result.noteInLog(plan.hours().definition.clock());
        OptionalInt dayWithRejects = result.noteRejects();
        if (dayWithRejects.isPresent() && dayWithRejects.getAsInt() >= plan.firstKeptDay) {
            manifest.revise(requireNonNull(manifest.days.get(dayWithRejects.getAsInt())));
        }
        log.lines += counts.lines();
        log.lineFeeds += counts.lineFeeds;
        if (result.end().damage == null) {
            plan.matcher.noteRead(result.portion, result.checksums);
        } else {
            plan.matcher.noteSalvaged(result.portion, result.end().offset);
        }
        // A log that has given only header lines is not remembered: they are the same in every file, and identify none.
        if (!log.days.isEmpty()) {
            manifest.logs.add(log);
        }
    }

    /** {@code expired} has each report's lines of days before {@code keep-days}. Its last entry, of the hours, has them all. */
    private void noteLineCounts(RejectCheck rejectCheck, AtomicLongArray expired, SortedSet<Integer> expiredDays) {
        nightlyResult.warnings.addAll(rejectCheck.warnings());
        nightlyResult.summary = rejectCheck.summary;
        if (!expiredDays.isEmpty()) {
            LineCounts total = rejectCheck.summary.total;
            long most = 0;
            for (int query = 0; query < Math.max(1, expired.length() - 1); query++) {
                most = Math.max(most, Math.min(expired.get(query), total.counted));
            }
            total.counted -= most;
            total.filtered += most;
            nightlyResult.warnings.add("filtered " + NightlyResult.count(expired.get(expired.length() - 1), "line")
                    + " from before what keep-days keeps: " + Day.list(expiredDays));
        }
    }

    private void noteKept(Report report, int day) {
        if (!report.isHours()) {
            keptAsTheyWere.computeIfAbsent(day, unused -> new TreeSet<>()).add(report.name);
        }
    }

    private void nameKeptDays() {
        recount.kept.forEach((report, days) -> {
            for (int day : days) {
                if (recount.wasAskedFor(report) && manifest.days.containsKey(day)) {
                    noteKept(report, day);
                }
            }
        });
        Map<Set<String>, SortedSet<Integer>> byReports = new LinkedHashMap<>();
        keptAsTheyWere.forEach((day, reports) ->
                byReports.computeIfAbsent(reports, unused -> new TreeSet<>()).add(day));
        byReports.forEach((reports, days) ->
                nightlyResult.warnings.add("not computed again, because logs are gone: " + Day.list(days) + " ("
                        + String.join(", ", reports) + ")\n  Their files are kept. " + recount.wayOut()));
    }
}
