package logtally.report;

import static java.util.Objects.requireNonNull;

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
import logtally.core.query.Query;
import logtally.core.result.RowSink;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.AtomicFile;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.ResultFiles;
import logtally.formats.write.ResultLayout;
import logtally.job.Planner;
import logtally.report.config.Config;
import logtally.report.page.DayFacts;
import logtally.report.page.Pages;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;

/** Writes what a committed manifest has and the output lacks. Doing so twice does no harm. */
final class Publisher {
    /** Bounds the rows that are held between a day's result files and its page. */
    private static final int DAYS_AT_ONCE = 32;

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
        pending = new PendingOutput(storage, config.output, manifest, state.published());
    }

    /** Returns the days that were written. */
    SortedSet<Integer> publish() {
        SortedSet<Integer> written = new TreeSet<>();
        if (pending.days.isEmpty() && !pending.lacksIndex && state.published() == state.newest()) {
            return written;
        }
        StoredHistory history = new StoredHistory(manifest, state.store, config.settings.resources);
        SortedSet<Integer> pages = new TreeSet<>(pending.days.keySet());
        for (int day : pending.days.keySet()) {
            if (canWrite(day)) {
                written.add(day);
            }
            for (LocalDate dependent : new Pages(history).dependentsOf(LocalDate.ofEpochDay(day))) {
                pages.add((int) dependent.toEpochDay());
            }
        }
        List<Integer> days = new ArrayList<>(pages);
        for (int from = 0; from < days.size(); from += DAYS_AT_ONCE) {
            publish(days.subList(from, Math.min(days.size(), from + DAYS_AT_ONCE)), history);
        }
        AtomicFile.write(storage, storage.child(config.output, Pages.INDEX_FILE), new Pages(history)::writeIndex);
        return written;
    }

    /** A page comes after the files that it links to. */
    private void publish(List<Integer> days, StoredHistory history) {
        List<Runnable> results = new ArrayList<>();
        List<Runnable> pages = new ArrayList<>();
        for (int day : days) {
            for (String report : pending.days.getOrDefault(day, List.of())) {
                results.add(() -> writeResult(report, day, history));
            }
            LocalDate date = LocalDate.ofEpochDay(day);
            if (canWrite(day)) {
                URI page = storage.child(config.output, Pages.fileOf(date));
                pages.add(() -> AtomicFile.write(storage, page, out -> new Pages(history).writeDay(date, out)));
                if (pending.days.containsKey(day)) {
                    results.add(() -> writeFacts(date, history));
                }
            }
        }
        for (List<Runnable> step : List.of(results, pages)) {
            Parallel.forEach(step.size(), threads(), index -> step.get(index).run());
        }
        history.ranked.clear();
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
        StoredRanker.First first = new StoredRanker.First(StoredHistory.ROWS_REMEMBERED, sink);
        StoredRanker.write(state.store, tallies, day, tallies.definition.query(), config.settings.resources, first);
        history.ranked.put(tallies, first.rows);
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
