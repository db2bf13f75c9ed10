package logtally.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.Parallel;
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
import logtally.job.Planner;
import logtally.reducer.RaisedAlarm;
import logtally.report.config.Config;
import logtally.report.config.Report;
import logtally.report.page.DateRange;
import logtally.report.page.DayFacts;
import logtally.report.page.Pages;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;

/** Writes what a committed manifest has and the output lacks. Doing so twice does no harm. */
final class Publisher {
    /** A result file with no more rows than this is ranked as the pages' rows are, which seldom reads all keys. */
    private static final int FEW_ROWS = 200;

    private final Config config;
    private final Storage storage;
    private final State state;
    private final Manifest manifest;
    private final PendingOutput pending;

    Publisher(Config config, Storage storage, State state, Manifest manifest) {
        this.config = config;
        this.storage = storage;
        this.state = state;
        this.manifest = manifest;
        pending = new PendingOutput(
                storage, config.output, manifest, state.published(), Pages.stamp(config.site, config.fileName()));
    }

    /** Notes the days that were written, and the alarms that hold on them. A page comes after the files that it links to. */
    void publish(NightlyResult result) throws IOException {
        if (pending.days.isEmpty() && !pending.lacksIndex && state.published() == state.newest()) {
            return;
        }
        StoredHistory history = new StoredHistory(config, config.fileName(), manifest, state.store);
        List<Runnable> results = new ArrayList<>();
        pending.days.forEach((day, reports) -> {
            reports.forEach(report -> results.add(() -> writeResult(report, day, history)));
            if (canWrite(day)) {
                result.written.add(day);
                results.add(() -> writeFacts(LocalDate.ofEpochDay(day), history));
            }
        });
        Parallel.forEach(results.size(), threads(), index -> results.get(index).run());
        writePages(history);
        noteAlarms(history, result);
    }

    private void writePages(StoredHistory history) {
        Pages pages = new Pages(history, /* live= */ false);
        Set<DateRange> stale = new HashSet<>();
        for (int day : pending.days.keySet()) {
            stale.addAll(pages.dependentsOf(LocalDate.ofEpochDay(day)));
        }
        for (LocalDate day : pending.lacksIndex ? history.days() : Set.<LocalDate>of()) {
            DateRange.CALENDAR.forEach(kind -> stale.add(kind.of(day)));
        }
        stale.removeIf(range -> pending.hasPage(range)
                && range.daysIn(history).stream().noneMatch(day -> canWrite((int) day.toEpochDay())));
        // Neighbours read the same tallies, of which only so many are remembered.
        List<DateRange> ranges =
                stale.stream().sorted(Comparator.comparing(range -> range.last)).collect(toList());
        Parallel.forEach(
                ranges.size(),
                threads(),
                index -> AtomicFile.write(
                        storage,
                        storage.child(config.output, ranges.get(index).file()),
                        out -> pages.write(ranges.get(index), out)));
        AtomicFile.write(storage, storage.child(config.output, Pages.INDEX_FILE), pages::writeIndex);
    }

    private void noteAlarms(StoredHistory history, NightlyResult result) throws IOException {
        for (int number : result.written) {
            Day day = requireNonNull(manifest.days.get(number));
            for (Report report : day.revision > state.published() ? config.reports : List.<Report>of()) {
                Tallies tallies =
                        manifest.isActive(report.name) && report.definition.spans(number) ? day.current(report) : null;
                for (RaisedAlarm alarm : tallies == null ? List.<RaisedAlarm>of() : history.alarmsOf(tallies)) {
                    result.alarms.add("alarm in " + report.name + " on " + Day.label(number) + ": " + alarm);
                }
            }
        }
    }

    /** A dropped day keeps the page that it has, whose rows could not be ranked again. */
    private boolean canWrite(int day) {
        return manifest.isShown(day) && !requireNonNull(manifest.days.get(day)).isDropped();
    }

    /** Local writes hardly wait, and more threads than cores would only keep the JIT from compiling for them. */
    private int threads() {
        boolean local = "file".equals(config.output.getScheme());
        return local ? Math.min(Planner.OPENING_THREADS, config.settings.resources.width) : Planner.OPENING_THREADS;
    }

    /** As with {@code -o}, a day on which the report counted no line has no file. */
    private void writeResult(String report, int day, StoredHistory history) {
        Tallies tallies =
                requireNonNull(requireNonNull(manifest.days.get(day)).tallies.get(report));
        URI directory = storage.child(config.output, report);
        Query query = tallies.definition.query();
        GroupFiles groups = new GroupFiles(storage, directory);
        for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.JSONL)) {
            String name = Day.label(day) + "." + format.extension();
            URI file = storage.child(directory, name);
            boolean wanted = tallies.tallyFile != null && format == tallies.definition.format();
            if (wanted && query.by.isEmpty()) {
                AtomicFile.write(storage, file, out -> rank(tallies, day, format.fileWriter(query, out), history));
            } else if (pending.has(report, name)) {
                remove(file);
            }
            if (wanted && !query.by.isEmpty()) {
                ResultLayout layout = new ResultLayout(query, format, /* partitioned= */ false);
                try (ResultFiles files = new ResultFiles(groups, Storages.nameOf(directory), layout)) {
                    rank(tallies, day, files, history);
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

    private void rank(Tallies tallies, int day, RowSink sink, StoredHistory history) throws IOException {
        Query query = tallies.definition.query();
        if (query.number == 0 || query.number > FEW_ROWS || !query.by.isEmpty()) {
            StoredRanker.write(state.store, tallies, day, query, config.settings.resources, sink);
            return;
        }
        sink.begin(new RowGroup(Day.label(day), tallies.lines, tallies.keys));
        for (Row row : history.rows.top(query, List.of(tallies), (int) query.number)) {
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

    private void writeFacts(LocalDate day, StoredHistory history) {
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
