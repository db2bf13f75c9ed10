package logtally.report;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.formats.read.InputFinder;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.job.Planner;
import logtally.job.options.Option;
import logtally.report.config.Config;
import logtally.report.config.Queries;
import logtally.report.config.Recipe;
import logtally.report.config.Report;
import logtally.report.identity.LogFile;
import logtally.report.identity.Portion;
import logtally.report.identity.Survey;
import logtally.report.state.Log;
import logtally.report.state.Manifest;
import logtally.report.state.State;

/** What a run has to do, given the config, the manifest and the files as they are now. */
final class Agenda {
    final Config config;
    final Storage storage;

    /** The run's own copy, with the files and the reports already brought up to date. */
    final Manifest manifest;

    final List<LogFile> files = new ArrayList<>();
    final Survey survey;

    /** Those that are computed. The last counts lines by hour. */
    final List<Report> reports = new ArrayList<>();

    /** Those among them that the last run did not compute as they are now defined. */
    final Set<Report> newReports = new HashSet<>();

    final int firstKeptDay;
    final Recount recount;

    Agenda(Config config, Storage storage, State state, Set<String> setAside, Clock clock) {
        this.config = config;
        this.storage = storage;
        manifest = state.read();
        firstKeptDay = config.firstKeptDay(clock);
        list(clock.millis());
        forgetFilesIfDecodedOtherwise();
        survey = new Survey(manifest, files, setAside);
        manifest.dropBefore(firstKeptDay, state.published());
        chooseReports();
        recount = new Recount(this);
    }

    private void list(long now) {
        String output = config.output.normalize() + "/";
        Reading reading = config.settings.reading();
        for (Source source :
                new InputFinder(storage, Planner.OPENING_THREADS).findUnder(config.directory, config.inputs)) {
            if (source.isPipe()) {
                throw Failure.usage(source + " is a pipe or a device, and a report reads only files; narrow 'inputs'");
            }
            URI location = source.location.normalize();
            if (source.size > 0
                    && !location.toString().startsWith(output)
                    && !location.equals(config.file.normalize())) {
                files.add(new LogFile(source, config.directory, storage, reading, now));
            }
        }
    }

    /** Offsets count decoded bytes, so with another encoding even a file that has not changed is another content. */
    private void forgetFilesIfDecodedOtherwise() {
        Recipe last = manifest.reports.get(Report.HOURS);
        String encoding = Objects.requireNonNullElse(config.settings.text(Option.ENCODING), "");
        if (last != null && !last.last(Option.ENCODING).equals(encoding)) {
            manifest.files.clear();
        }
    }

    private void chooseReports() {
        Map<String, String> leftOut = missingFields();
        Map<String, Recipe> recipes = new LinkedHashMap<>();
        for (Report report : config.reports) {
            recipes.put(report.name, report.recipe);
            if (!leftOut.containsKey(report.name)) {
                reports.add(report);
                if (!manifest.knows(report)) {
                    newReports.add(report);
                }
            }
        }
        if (!List.copyOf(recipes.entrySet()).equals(List.copyOf(manifest.reports.entrySet()))
                || !leftOut.equals(manifest.leftOut)) {
            config.queriesOf(reports);
            manifest.changed = true;
            manifest.reports.clear();
            manifest.reports.putAll(recipes);
            manifest.leftOut.clear();
            manifest.leftOut.putAll(leftOut);
        }
    }

    /**
     * For each optional report that cannot be computed, a field that it lacks. Files that were looked into for the
     * same recipe are not opened again, and a report that is being computed stays in whatever tonight's files have.
     */
    private Map<String, String> missingFields() {
        Map<String, String> missing = new HashMap<>();
        List<Report> doubtful = new ArrayList<>();
        boolean recipesChanged = config.settings.has(Option.REBUILD);
        for (Report report : config.reports) {
            Recipe last = manifest.reports.get(report.name);
            Set<String> fields = report.recipe.query().fieldsUsed();
            if (report.optional
                    && !fields.isEmpty()
                    && !(manifest.knows(report) && requireNonNull(last).hasSideFilesLike(report.recipe))) {
                doubtful.add(report);
                recipesChanged |= !report.recipe.equals(last);
                missing.put(
                        report.name,
                        manifest.leftOut.getOrDefault(
                                report.name, fields.iterator().next()));
            }
        }
        Set<LogFile> samples = new LinkedHashSet<>();
        for (Portion portion : survey.unread) {
            samples.add(portion.file);
        }
        for (Log log : recipesChanged ? manifest.logs : Set.<Log>of()) {
            Portion remains = survey.remainsOf(log);
            if (remains != null) {
                samples.add(remains.file);
            }
        }
        if (!doubtful.isEmpty() && !samples.isEmpty()) {
            sniffFor(doubtful, List.copyOf(samples), missing);
        }
        return missing;
    }

    private void sniffFor(List<Report> doubtful, List<LogFile> samples, Map<String, String> missing) {
        Queries queries = config.queriesOf(doubtful);
        SourceReader reader = reader(config.settings.reading());
        LogFile.forEach(samples, index -> queries.planner.sniff(samples.get(index).source, reader));
        for (int index = 0; index < doubtful.size(); index++) {
            String field = queries.missingField(index);
            if (field == null) {
                missing.remove(doubtful.get(index).name);
            } else {
                missing.put(doubtful.get(index).name, field);
            }
        }
    }

    /** It opens no pipe, and so need not be closed. */
    SourceReader reader(Reading reading) {
        return new SourceReader(storage, reading, config.settings.resources.blockSize, InputStream.nullInputStream());
    }

    Report hours() {
        return reports.get(reports.size() - 1);
    }
}
