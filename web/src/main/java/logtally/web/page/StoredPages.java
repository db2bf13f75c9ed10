package logtally.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.AtomicFile;
import logtally.nightly.PageWriter;
import logtally.nightly.config.Config;
import logtally.nightly.query.History;
import logtally.nightly.state.State;

/** The pages as files in a config's output. */
public final class StoredPages implements PageWriter {
    private static final int STAMP_WITHIN_BYTES = 1024;

    private final Config config;
    private final Storage storage;

    public StoredPages(Config config, Storage storage) {
        this.config = config;
        this.storage = storage;
    }

    @Override
    public boolean hasIndex() {
        URI index = fileOf(Pages.INDEX_FILE);
        try (InputStream in = storage.stat(index) == null ? InputStream.nullInputStream() : storage.open(index, 0)) {
            return new String(in.readNBytes(STAMP_WITHIN_BYTES), UTF_8)
                    .contains(Pages.stamp(config.site, config.fileName()));
        } catch (IOException e) {
            throw Failure.io("cannot read " + Storages.nameOf(index), e);
        }
    }

    @Override
    public Set<LocalDate> daysLackingPages(Set<LocalDate> days) {
        Set<String> current = hasIndex() ? State.namesIn(storage, config.output) : Set.of();
        Set<LocalDate> lacking = new HashSet<>(days);
        lacking.removeIf(day -> DateRange.CALENDAR.stream()
                .allMatch(kind -> current.contains(kind.of(day).file())));
        return lacking;
    }

    @Override
    public void write(History history, Set<LocalDate> changed) {
        Pages pages = new Pages(history, /* live= */ false);
        List<DateRange> stale = stalePages(history, pages, changed);
        Parallel.forEach(
                stale.size(),
                config.writingThreads(),
                index -> AtomicFile.write(
                        storage, fileOf(stale.get(index).file()), out -> pages.write(stale.get(index), out)));
        AtomicFile.write(storage, fileOf(Pages.INDEX_FILE), pages::writeIndex);
    }

    /** In the order of time, since neighbours read the same tallies and only so many of those are cached. */
    private List<DateRange> stalePages(History history, Pages pages, Set<LocalDate> changed) {
        Set<DateRange> stale = new HashSet<>();
        changed.forEach(day -> stale.addAll(pages.dependentsOf(day)));
        // The newest pages say how far their period has come, which changes even on a night with no lines.
        LocalDate newest = history.days().floor(history.asOf().toLocalDate());
        if (newest != null) {
            DateRange.CALENDAR.forEach(kind -> stale.add(kind.of(newest)));
        }
        for (LocalDate day : hasIndex() ? Set.<LocalDate>of() : history.days()) {
            DateRange.CALENDAR.forEach(kind -> stale.add(kind.of(day)));
        }
        // A page whose tallies were all dropped could not list its rows again.
        Set<String> existing = State.namesIn(storage, config.output);
        stale.removeIf(range -> existing.contains(range.file()) && history.areDropped(range.daysIn(history)));
        return stale.stream().sorted(Comparator.comparing(range -> range.last)).collect(toList());
    }

    private URI fileOf(String name) {
        return storage.child(config.output, name);
    }
}
