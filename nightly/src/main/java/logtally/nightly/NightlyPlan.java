package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Planner;
import logtally.job.Progress;
import logtally.job.Resources;
import logtally.job.options.Option;
import logtally.job.threads.ThreadsEngine;
import logtally.nightly.config.Config;
import logtally.nightly.config.Queries;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.config.Reports;
import logtally.nightly.feed.LogFeed;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.LogMatcher;
import logtally.nightly.feed.Portion;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.parse.detect.Formats;

/** What a run has to do, given the config, the manifest and the files as they are now. */
final class NightlyPlan {
    final Config config;
    final Storage storage;
    final Reading reading;

    /** The run's own copy, with the files and the reports already brought up to date. */
    final Manifest manifest;

    final LogFeed feed;
    /** Just before the files were listed. */
    final Instant now;

    final InputListing listing;
    final List<LogFile> files;
    final LogMatcher matcher;

    /** The reports that this run computes. The last counts lines by hour. */
    final List<Report> reports = new ArrayList<>();

    /** The reports that are new, or whose definition has changed since the last run. */
    final Set<Report> redefined = new HashSet<>();

    /** The reports whose fields are not known to be in the logs, and which an engine run must check. */
    final Set<Report> uncheckedReports = new HashSet<>();

    final int firstKeptDay;
    final Recount recount;

    NightlyPlan(Config config, Storage storage, State state, LogFeed feed, Clock clock) {
        this.feed = feed;
        this.config = config;
        this.storage = storage;
        manifest = state.read();
        refuseToStopBuiltInReports();
        firstKeptDay = config.firstKeptDay(clock);
        Map<String, ReportDefinition> definitions = new LinkedHashMap<>();
        config.reports.forEach(report -> definitions.put(report.name, report.definition));
        reading = readingFor(definitions);
        now = clock.instant();
        listing = new InputListing(config, storage);
        files = feed.filesOf(listing.sources, reading);
        refuseJsonReadOtherwise();
        forgetFilesIfDecodedOtherwise();
        matcher = feed.match(manifest, files);
        manifest.dropBefore(firstKeptDay, state.published());
        chooseReports(definitions);
        recount = new Recount(this, !feed.unread().isEmpty() || !listing.faults.isEmpty());
        // Until a line has been counted, no run can have seen the fields.
        uncheckedReports.addAll(manifest.logs.isEmpty() ? reports : redefined);
        if (!redefined.isEmpty() && !manifest.logs.isEmpty()) {
            acceptFieldsOfAnyFile();
        }
    }

    /**
     * Adding a report to a config turns the built-in ones off. That needs consent, since their missed days cannot be
     * computed once the logs have rotated away.
     */
    private void refuseToStopBuiltInReports() {
        Set<String> stopped = new LinkedHashSet<>(manifest.reports.keySet());
        config.reports.forEach(report -> stopped.remove(report.name));
        stopped.removeIf(name -> config.choosesBuiltIn
                || !manifest.isActive(name)
                || !Reports.isBuiltIn(name, requireNonNull(manifest.reports.get(name))));
        if (!stopped.isEmpty() && !manifest.days.isEmpty()) {
            throw Failure.usage("with reports of its own, " + config.fileName() + " would stop these built-in ones: "
                    + String.join(", ", stopped)
                    + "\nAbove its first [table], add built-in = true to keep them, or built-in = false to stop them.");
        }
    }

    /**
     * Old and new lines are read in separate engine runs, and a field may be in only one of them. So a report whose
     * fields are in any file is checked by neither.
     */
    private void acceptFieldsOfAnyFile() {
        Set<LogFile> read = new LinkedHashSet<>(Portion.filesOf(matcher.unread));
        read.addAll(Portion.filesOf(recount.portions));
        List<Report> asking = new ArrayList<>(reports);
        asking.retainAll(redefined);
        Queries queries = sniff(asking, List.copyOf(read));
        for (int index = 0; index < asking.size(); index++) {
            if (queries.missingField(index) == null) {
                uncheckedReports.remove(asking.get(index));
            }
        }
    }

    /** The queries of some reports, once they have seen the first lines of some files. */
    Queries sniff(List<Report> asking, List<LogFile> samples) {
        Queries queries = config.queriesOf(asking);
        SourceReader reader = reader(reading);
        LogFile.forEach(samples, index -> queries.planner.sniff(samples.get(index).source, reader));
        return queries;
    }

    /**
     * Offsets count decoded bytes, so after a change of {@code encoding} even an unchanged file must be matched again.
     */
    private void forgetFilesIfDecodedOtherwise() {
        ReportDefinition last = manifest.reports.get(Report.HOURS);
        String encoding = Objects.requireNonNullElse(config.settings.text(Option.ENCODING), "");
        if (last != null && !last.last(Option.ENCODING).equals(encoding)) {
            manifest.files.clear();
        }
    }

    private Reading readingFor(Map<String, ReportDefinition> definitions) {
        Reading options = config.settings.reading(/* detects= */ true);
        boolean mayBeJson = false;
        boolean hasFormats = false;
        for (ReportDefinition definition : definitions.values()) {
            hasFormats |= !definition.last(Option.FORMATS).isEmpty();
            mayBeJson = mayBeJson || mayBeJson(definition, options);
        }
        return options.withJsonRecords(mayBeJson).withFormats(hasFormats ? options.formats : List.of());
    }

    private static boolean mayBeJson(ReportDefinition definition, Reading options) {
        try {
            return new Formats(definition.query().parsing, options).mayBeJson();
        } catch (Failure unknownFormat) {
            return false; // The planner refuses it, with its place in the config.
        }
    }

    /** A document that was counted by lines would look like a new log when it is read by records, and count twice. */
    private void refuseJsonReadOtherwise() {
        Reading last = readingFor(manifest.reports);
        if (last.jsonRecords == reading.jsonRecords && last.formats.equals(reading.formats)) {
            return;
        }
        Parallel.forEach(files.size(), Planner.OPENING_THREADS, index -> {
            LogFile file = files.get(index);
            if (manifest.files.containsKey(file.place) && startsOtherwise(file.source, last)) {
                throw Failure.usage("these reports would cut the JSON in " + file.source
                        + " into other records than those already counted; give them an output of their own");
            }
        });
    }

    private boolean startsOtherwise(Source source, Reading last) {
        try {
            return !Arrays.equals(
                    reader(last).head(source).bytes, reader(reading).head(source).bytes);
        } catch (Failure unreadable) {
            return false; // It is set aside if it has to be read.
        }
    }

    private void chooseReports(Map<String, ReportDefinition> definitions) {
        Map<String, String> leftOut = new OptionalReports(this).missingFields();
        for (Report report : config.reports) {
            if (!leftOut.containsKey(report.name)) {
                reports.add(report);
                if (!manifest.knows(report)) {
                    redefined.add(report);
                }
            }
        }
        if (!List.copyOf(definitions.entrySet()).equals(List.copyOf(manifest.reports.entrySet()))
                || !leftOut.equals(manifest.leftOut)) {
            // Refuses a bad pattern or side file before it is stored, even on a night with no lines.
            config.queriesOf(reports);
            manifest.changed = true;
            manifest.reports.clear();
            manifest.reports.putAll(definitions);
            manifest.leftOut.clear();
            manifest.leftOut.putAll(leftOut);
        }
    }

    /** The tallies of a small slice, counted here on one thread whatever the engine. Damage ends the slice. */
    Outcome countSample(List<Query> queries, Slice slice) {
        Reading salvaging = reading.withSalvage(true);
        Resources oneThread = new Resources();
        oneThread.width = 1;
        Plan sample = new Plan(queries, salvaging, Plan.Goal.TALLIES, List.of(slice));
        return new ThreadsEngine().run(sample, reader(salvaging), oneThread, Progress.SILENT);
    }

    /** It opens no pipe, and so need not be closed. */
    SourceReader reader(Reading reading) {
        return new SourceReader(storage, reading, config.settings.resources.blockSize, InputStream.nullInputStream());
    }

    Report hours() {
        return reports.get(reports.size() - 1);
    }
}
