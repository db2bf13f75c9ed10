package logtally.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.job.options.OptionValue;
import logtally.report.config.Config;
import logtally.report.config.ReportDefinition;
import logtally.report.page.History;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;
import org.jspecify.annotations.Nullable;

/** One commit of a config's state, for reading. It takes no lock, so its tallies may go once it is outdated. */
public final class Snapshot {
    public final History history;
    private final Config config;
    private final Storage storage;
    private final State state;
    private final Manifest manifest;

    /** Commands call the config {@code configName}. */
    public Snapshot(Config config, String configName) {
        this.config = config;
        storage = config.platform.storage;
        State opened = new State(storage, config.output);
        Manifest read = null;
        while (read == null) {
            try {
                read = opened.read();
            } catch (Failure failure) {
                long tried = opened.newest();
                opened = new State(storage, config.output);
                if (opened.newest() == tried) {
                    throw failure;
                }
            }
        }
        state = opened;
        manifest = read;
        history = new StoredHistory(config, configName, manifest, state.store);
    }

    public boolean isOutdated() {
        return new State(storage, config.output).newest() != state.newest();
    }

    public Rollup rollup(String report, List<OptionValue> asked, Clock clock) throws IOException {
        return new Rollup(config, state.store, manifest, report, asked, clock);
    }

    /** The latest days that a roll-up of the report can take together: all after the last that it would refuse. */
    public NavigableSet<LocalDate> wholeDaysOf(String report) {
        ReportDefinition definition = requireNonNull(manifest.reports.get(report));
        for (Map.Entry<Integer, Day> day : manifest.days.descendingMap().entrySet()) {
            Tallies tallies = day.getValue().tallies.get(report);
            boolean isWhole = tallies != null
                    && tallies.status != Tallies.Status.DROPPED
                    && tallies.status != Tallies.Status.BEHIND
                    && tallies.definition.countsAs(definition);
            if (!isWhole && definition.spans(day.getKey())) {
                return history.days().tailSet(LocalDate.ofEpochDay(day.getKey()), false);
            }
        }
        return history.days();
    }

    /** Whether none of the days has tallies left, so that only the page that was written then has their rows. */
    public boolean areDropped(List<LocalDate> days) {
        return days.stream()
                .allMatch(day -> requireNonNull(manifest.days.get((int) day.toEpochDay()))
                        .isDropped());
    }

    /** A file of the output, given the names on its path; null if there is none, or if a link leads elsewhere. */
    public @Nullable InputStream open(List<String> names) throws IOException {
        URI file = config.output;
        for (String name : names) {
            file = storage.child(file, name);
        }
        if (storage.stat(file) == null) {
            return null;
        }
        boolean isInPlace = !"file".equals(file.getScheme())
                || Path.of(file)
                        .toRealPath()
                        .equals(Path.of(config.output).toRealPath().resolve(String.join("/", names)));
        return isInPlace ? storage.open(file, 0) : null;
    }
}
