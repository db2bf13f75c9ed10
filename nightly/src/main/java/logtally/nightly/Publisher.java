package logtally.nightly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.AtomicFile;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.ResultFiles;
import logtally.formats.write.ResultLayout;
import logtally.nightly.config.Config;
import logtally.nightly.config.Report;
import logtally.nightly.query.DayAlarms;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.TallyQuery;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.nightly.state.Tallies;
import logtally.reducer.RaisedAlarm;

/** Writes what a committed manifest has and the output lacks. Doing so twice does no harm. */
final class Publisher {
    /** For a result file with no more rows than this, the day's leading keys usually spare reading the rest. */
    private static final int FEW_ROWS = 200;

    private final Config config;
    private final Storage storage;
    private final State state;
    private final Manifest manifest;
    private final PageWriter pages;
    private final PendingOutput pending;

    Publisher(Config config, Storage storage, State state, Manifest manifest, PageWriter pages) {
        this.pages = pages;
        this.config = config;
        this.storage = storage;
        this.state = state;
        this.manifest = manifest;
        pending = new PendingOutput(storage, config.output, manifest, state.published(), pages);
    }

    /**
     * Writes the result files and then the pages that link to them. Adds the days, and the alarms that hold on them, to
     * {@code result}.
     */
    void publish(NightlyResult result, int firstKeptDay) throws IOException {
        if (pending.days.isEmpty() && state.published() == state.newest() && pages.hasIndex()) {
            return;
        }
        History history = new History(config, config.fileName(), manifest, state.store);
        List<Runnable> results = new ArrayList<>();
        pending.days.forEach((day, reports) -> {
            reports.forEach(report -> results.add(() -> writeResult(report, day, history)));
            if (canWrite(day)) {
                result.written.add(day);
                results.add(() -> writeFacts(LocalDate.ofEpochDay(day), history));
            }
        });
        Parallel.forEach(
                results.size(),
                config.writingThreads(),
                index -> results.get(index).run());
        pages.write(
                history,
                pending.days.keySet().stream().map(LocalDate::ofEpochDay).collect(toSet()));
        noteAlarms(history, result);
        noteSilentDays(result, firstKeptDay);
    }

    /** Checks the alarms on the days that have ended since the last run, and that no line has fallen in. */
    private void noteSilentDays(NightlyResult result, int firstKeptDay) throws IOException {
        Manifest last = null;
        for (Report report : config.reports) {
            List<RaisedAlarm> alarms = manifest.isActive(report.name)
                            && !report.definition.query().alarms.isEmpty()
                    ? DayAlarms.withNoLines(report.definition)
                    : List.of();
            if (alarms.isEmpty()) {
                continue;
            }
            last = last != null ? last : state.readPublished();
            int today = (int) manifest.timeOf(report.definition).toLocalDate().toEpochDay();
            SortedSet<Integer> silent = new TreeSet<>();
            for (int day = Math.max(firstKeptDay, firstUnchecked(report, last, today)); day < today; day++) {
                if (!manifest.days.containsKey(day) && report.definition.spans(day)) {
                    silent.add(day);
                }
            }
            for (RaisedAlarm alarm : silent.isEmpty() ? List.<RaisedAlarm>of() : alarms) {
                result.alarms.add("alarm in " + report.name + " on " + Day.list(silent) + ", with no lines: " + alarm);
            }
        }
    }

    /** The first run looks back to the first line. After a run whose time is not known, only yesterday is checked. */
    private int firstUnchecked(Report report, Manifest last, int today) {
        if (last.asOf != null) {
            return (int) last.timeOf(report.definition).toLocalDate().toEpochDay();
        }
        return last.days.isEmpty() && !manifest.days.isEmpty() ? manifest.days.firstKey() : today - 1;
    }

    private void noteAlarms(History history, NightlyResult result) throws IOException {
        for (int number : result.written) {
            Day day = requireNonNull(manifest.days.get(number));
            for (Report report : day.revision > state.published() ? config.reports : List.<Report>of()) {
                Tallies tallies =
                        manifest.isActive(report.name) && report.definition.spans(number) ? day.current(report) : null;
                for (RaisedAlarm alarm : tallies == null
                        ? List.<RaisedAlarm>of()
                        : history.alarms(report.name, LocalDate.ofEpochDay(number))) {
                    result.alarms.add("alarm in " + report.name + " on " + Day.label(number) + ": " + alarm);
                }
            }
        }
    }

    /** A day whose tallies were dropped keeps its old page, since its rows cannot be ranked again. */
    private boolean canWrite(int day) {
        return manifest.isShown(day) && !requireNonNull(manifest.days.get(day)).isDropped();
    }

    /** As with {@code -o}, a day on which the report counted no line has no file. */
    private void writeResult(String report, int day, History history) {
        Tallies tallies =
                requireNonNull(requireNonNull(manifest.days.get(day)).tallies.get(report));
        URI directory = storage.child(config.output, report);
        Query query = tallies.definition.query();
        TallyQuery ofDay = new TallyQuery(report, tallies.definition, List.of(LocalDate.ofEpochDay(day)));
        GroupFiles groups = new GroupFiles(storage, directory);
        for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.JSONL)) {
            String name = Day.label(day) + "." + format.extension();
            URI file = storage.child(directory, name);
            boolean wanted = tallies.tallyFile != null && format == tallies.definition.format();
            if (wanted && query.by.isEmpty()) {
                AtomicFile.write(storage, file, out -> rank(ofDay, format.fileWriter(query, out), history));
            } else if (pending.has(report, name)) {
                remove(file);
            }
            if (wanted && !query.by.isEmpty()) {
                ResultLayout layout = new ResultLayout(query, format, /* partitioned= */ false);
                try (ResultFiles files = new ResultFiles(groups, Storages.nameOf(directory), layout)) {
                    rank(ofDay, files, history);
                } catch (IOException e) {
                    throw Failure.io("cannot write to " + Storages.nameOf(directory), e);
                }
            }
            for (URI group : pending.groupsWith(report, name)) {
                if (!groups.wrote(storage.child(group, name))) {
                    remove(storage.child(group, name));
                }
            }
        }
    }

    private static void rank(TallyQuery query, RowSink sink, History history) throws IOException {
        if (query.number == 0
                || query.number > FEW_ROWS
                || !query.definition.query().by.isEmpty()) {
            query.period = Period.DAY;
            history.tallies.write(query, sink);
            return;
        }
        // A result file shows no totals, so only its rows are looked for.
        sink.begin(new RowGroup(query.days.first().toString(), 0, 0));
        for (Row row : history.tallies.rows(query, (int) query.number)) {
            sink.row(row);
        }
        sink.finish();
    }

    private void remove(URI file) {
        try {
            storage.delete(file);
        } catch (IOException e) {
            throw Failure.io("cannot remove " + Storages.nameOf(file), e);
        }
    }

    private void writeFacts(LocalDate day, History history) {
        DayFacts facts = history.facts(day);
        AtomicFile.write(
                storage, storage.child(storage.child(config.output, PendingOutput.DAYS), day + ".json"), out -> {
                    JsonGenerator json = new JsonFactory().createGenerator(out);
                    json.writeStartObject();
                    json.writeStringField("day", day.toString());
                    json.writeNumberField("lines", facts.requests);
                    json.writeNumberField("rejected", facts.rejected);
                    json.writeObjectFieldStart("reports");
                    for (Map.Entry<String, DayFacts.Total> total : new TreeMap<>(facts.totals).entrySet()) {
                        json.writeNumberField(total.getKey(), total.getValue().lines);
                    }
                    json.writeEndObject();
                    json.writeFieldName("files");
                    json.writeArray(facts.files.toArray(new String[0]), 0, facts.files.size());
                    json.writeEndObject();
                    json.writeRaw('\n');
                    json.flush();
                });
    }
}
