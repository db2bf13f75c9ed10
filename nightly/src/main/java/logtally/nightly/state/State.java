package logtally.nightly.state;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import logtally.core.Failure;
import logtally.core.query.Query;
import logtally.formats.storage.Entry;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.AtomicFile;

/**
 * The directory {@code _state}, as it was when it was opened.
 *
 * <p>The manifest with the highest number is the truth, and one rename commits the next. Older ones are removed only
 * once the results are published, so the lowest number says how far publishing has surely come.
 */
public final class State {
    private static final int BUSY = 75;
    private static final String MANIFEST = "manifest-";
    private static final int MAX_NUMBER_DIGITS = 18;

    public final TallyStore store;
    private final Storage storage;
    private final URI directory;
    private final NavigableSet<Long> numbers = new TreeSet<>();

    public State(Storage storage, URI output) {
        this.storage = storage;
        directory = directoryIn(storage, output);
        store = new TallyStore(storage, storage.child(directory, "tallies"));
        for (String name : namesIn(storage, directory)) {
            String number = name.startsWith(MANIFEST) ? name.substring(MANIFEST.length()) : "";
            if (Query.isNumber(number) && number.length() <= MAX_NUMBER_DIGITS) {
                numbers.add(Long.parseLong(number));
            }
        }
        if (numbers.isEmpty() && !store.isEmpty()) {
            throw Failure.run(Storages.nameOf(directory) + " has tallies but no manifest; " + wayOut(directory));
        }
    }

    private static URI directoryIn(Storage storage, URI output) {
        return storage.child(output, "_state");
    }

    /** Keeps other runs out until it is closed, or the process dies. */
    public static Closeable lock(Storage storage, URI output) {
        URI directory = directoryIn(storage, output);
        URI file = storage.child(directory, "lock");
        try {
            // A state that already lies on an object store is not refused, since that would strand its days.
            if (!storage.renamesAtomically(directory)
                    && namesIn(storage, directory).isEmpty()) {
                throw Failure.usage(Storages.nameOf(output)
                        + " is on an object store, which has no lock and no atomic rename for _state/;"
                        + " write the reports to a disk or HDFS, and copy them there");
            }
            storage.createDirectories(directory);
            Closeable lock = storage.tryLock(file);
            if (lock == null) {
                throw new Failure(
                        BUSY, "another run holds " + Storages.nameOf(file) + "; try again when it has ended", null);
            }
            return lock;
        } catch (IOException e) {
            throw Failure.io("cannot lock " + Storages.nameOf(file), e);
        }
    }

    /** None if there is no such directory. */
    public static Set<String> namesIn(Storage storage, URI directory) {
        Set<String> names = new HashSet<>();
        try {
            for (Entry entry : storage.stat(directory) == null ? List.<Entry>of() : storage.list(directory)) {
                names.add(entry.name);
            }
        } catch (IOException e) {
            throw Failure.io("cannot list " + Storages.nameOf(directory), e);
        }
        return names;
    }

    private static String wayOut(URI directory) {
        return "restore " + Storages.nameOf(directory) + " from a backup, or move the reports away to start afresh";
    }

    /** 0 before anything was committed. */
    public long newest() {
        return numbers.isEmpty() ? 0 : numbers.last();
    }

    /** Whatever has this revision or a lower one is in the output. */
    public long published() {
        return numbers.isEmpty() ? 0 : numbers.first();
    }

    /** A fresh copy of the newest manifest. */
    public Manifest read() {
        if (numbers.isEmpty()) {
            return new Manifest(0);
        }
        return read(newest());
    }

    /** The manifest whose results are surely in the output. There must be one. */
    public Manifest readPublished() {
        return read(published());
    }

    private Manifest read(long number) {
        URI file = fileOf(number);
        try (InputStream in = storage.open(file, 0)) {
            return parse(new ByteArrayInputStream(in.readAllBytes()), file, number);
        } catch (IOException e) {
            throw Failure.io("cannot read " + Storages.nameOf(file), e);
        }
    }

    private Manifest parse(InputStream in, URI file, long number) {
        try {
            Header.check(in, file);
            try (Reader text = new InputStreamReader(new GZIPInputStream(in), US_ASCII)) {
                return new ManifestReader(number).read(new BufferedReader(text));
            }
        } catch (Failure failure) {
            throw failure;
        } catch (IOException | RuntimeException e) {
            throw new Failure(1, Storages.nameOf(file) + " is damaged; " + wayOut(directory), e);
        }
    }

    /**
     * Writes an empty manifest before the first tallies, so that tallies with no manifest can only mean that it was
     * lost.
     */
    public void begin() {
        if (numbers.isEmpty()) {
            write(new Manifest(0), 0);
        }
    }

    /** The tally files that it names must be closed. */
    public void commit(Manifest manifest) throws IOException {
        begin();
        store.sync();
        write(manifest, manifest.number + 1);
        storage.sync(directory);
    }

    private void write(Manifest manifest, long number) {
        AtomicFile.write(storage, fileOf(number), out -> {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (Writer text = new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(packed), US_ASCII))) {
                new ManifestWriter(text).write(manifest);
            }
            Header.write(out);
            packed.writeTo(out);
        });
        numbers.add(number);
    }

    /** Once the newest manifest is published: removes the tally files that it does not name, and the manifests before it. */
    public void tidy(Manifest newest) throws IOException {
        if (numbers.size() > 1) {
            store.removeAllBut(newest);
        }
        while (numbers.size() > 1) {
            storage.delete(fileOf(requireNonNull(numbers.pollFirst())));
        }
    }

    private URI fileOf(long number) {
        return storage.child(directory, MANIFEST + number);
    }
}
