package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.account.Summary;
import logtally.core.result.RowSink;
import logtally.formats.storage.Entry;
import logtally.formats.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The directory of {@code -o}. Files are staged under a hidden name, and appear only once all are whole.
 *
 * <p>A new directory is staged beside its place and renamed into it. One that exists is staged inside; to publish, it
 * is renamed aside, refilled and renamed back, so it keeps its owner and mode and may be a link or the working
 * directory. One that cannot be renamed (a mount point, an object store) is refilled where it stands, and lacks
 * {@code _SUCCESS} meanwhile.
 *
 * <p>The first run locks the name, beside the directory, and the directory itself, which may have other names. Where
 * there are no locks, the last run to start takes the staging area over.
 */
public final class ResultDirectory implements Closeable {
    private static final String INNER_STAGING = ".logtally-staging";
    private static final String INNER_LOCK = ".logtally-lock";

    private final Storage storage;
    private final String path;
    private final boolean overwrite;
    private final URI target;
    /** Where the directory stands while it is refilled; null if it cannot move. */
    private final @Nullable URI aside;

    private final boolean isNew;
    /** Has a fixed name, so that the next run finds what a killed one left. */
    private final URI stagingArea;
    /** This run's own directory in the staging area, so that two runs never mix their files. */
    private final String stagingName =
            Long.toHexString(ThreadLocalRandom.current().nextLong());

    /** The files and directories at the top of the result. */
    private final Set<String> staged = new LinkedHashSet<>();

    private final UnclosedFiles unclosed = new UnclosedFiles();
    private final OutputLock lock;
    private final Cleanup cleanup;
    private @Nullable ResultFiles files;

    private ResultDirectory(Storage storage, String path, boolean overwrite, OutputLock lock) throws IOException {
        this.lock = lock;
        this.storage = storage;
        this.path = path;
        this.overwrite = overwrite;
        target = storage.locate(path);
        URI parent = storage.renamesAtomically(target) ? storage.parent(target) : null;
        aside = parent == null ? null : storage.child(parent, AtomicFile.hiddenName(target, "aside"));
        if (parent != null) {
            lock.acquire(parent, AtomicFile.hiddenName(target, "lock"));
        }
        recoverFromKill();
        boolean exists = refuseIfTaken();
        if (exists && parent != null) {
            lock.acquire(target, INNER_LOCK);
        }
        URI outerStaging = parent == null ? null : storage.child(parent, AtomicFile.hiddenName(target, "staging"));
        isNew = !exists && outerStaging != null;
        stagingArea = isNew ? requireNonNull(outerStaging) : storage.child(target, INNER_STAGING);
        if (outerStaging != null && storage.stat(outerStaging) != null) {
            storage.delete(outerStaging);
        }
        storage.delete(stagingArea);
        cleanup = Cleanup.of(this::removeStaging);
        storage.createDirectories(staging());
    }

    /** Refuses a directory that is in use before any work is done. */
    public static ResultDirectory open(Storage storage, String path, boolean overwrite) {
        if (path.isEmpty()) {
            throw Failure.usage("--output is empty; name a directory");
        }
        if (path.equals("-")) {
            throw Failure.usage("--output takes a directory; leave it out to write to standard output");
        }
        OutputLock lock = new OutputLock(storage);
        try {
            return new ResultDirectory(storage, path, overwrite, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e instanceof IOException ? Failure.io("cannot write to " + path, (IOException) e) : Failure.of(e);
        }
    }

    /** A run was killed while the directory stood aside, half refilled. It comes back empty. */
    private void recoverFromKill() throws IOException {
        if (aside == null || storage.stat(aside) == null) {
            return;
        }
        if (storage.stat(target) == null) {
            removeResultFiles(aside, Set.of());
            storage.rename(aside, target);
        } else {
            storage.delete(aside);
        }
    }

    /** Returns whether the directory exists. */
    private boolean refuseIfTaken() throws IOException {
        Entry existing = storage.stat(target);
        if (existing == null) {
            if (storage.isBrokenLink(target)) {
                throw Failure.usage("--output " + path + " is a broken link; create the directory that it points to");
            }
            return false;
        }
        if (existing.kind != Entry.Kind.DIRECTORY) {
            throw Failure.usage("--output " + path + " is a file, which even --overwrite keeps; name a directory");
        }
        SortedSet<String> names = new TreeSet<>();
        SortedSet<String> foreign = new TreeSet<>();
        for (Entry entry : storage.list(target)) {
            if (!entry.name.equals(INNER_STAGING) && !entry.name.equals(INNER_LOCK)) {
                (ResultNames.isOfResult(entry, storage) ? names : foreign).add(entry.name);
            }
        }
        // Without a marker, files that are named after days may well be someone's logs.
        if (!names.contains(ResultNames.SUMMARY) && !names.contains(ResultNames.SUCCESS)) {
            foreign.addAll(names);
        }
        if (!foreign.isEmpty()) {
            throw Failure.usage("--output " + path + " holds " + Printable.of(foreign.first())
                    + ", and --overwrite replaces only an earlier result; name a new or empty directory");
        }
        if (!names.isEmpty() && !overwrite) {
            throw Failure.usage("--output " + path + " holds an earlier result; add --overwrite to replace it");
        }
        return true;
    }

    /** Takes the result. Call it once, and finish the sink before {@link #publish}. */
    public RowSink rows(ResultLayout layout) {
        ResultFiles.Place place = new ResultFiles.Place() {
            @Override
            public OutputStream create(String name) throws IOException {
                return stage(name);
            }

            @Override
            public void complete(String name, OutputStream file) throws IOException {
                unclosed.add(file);
            }
        };
        files = new ResultFiles(place, path, layout);
        return files;
    }

    /** A file of the result, by its path within it. Safe for many threads. */
    public synchronized OutputStream stage(String name) throws IOException {
        try {
            return storage.create(placeOf(name));
        } catch (NoSuchFileException e) {
            throw new IOException("its unfinished files were removed, as another run on the same directory does", e);
        }
    }

    /** Takes in a file that a job has written, which is copied if it cannot be moved. */
    public void adopt(URI file, String name) throws IOException {
        URI place = placeOf(name);
        boolean isNear = place.resolve("/").equals(file.resolve("/"));
        if (!isNear || !tryRename(file, place)) {
            try (InputStream in = storage.open(file, 0);
                    OutputStream out = storage.create(place)) {
                in.transferTo(out);
            }
        }
    }

    private synchronized URI placeOf(String name) throws IOException {
        String[] steps = name.split("/", -1);
        staged.add(steps[0]);
        URI file = staging();
        for (String step : steps) {
            file = storage.child(file, step);
        }
        if (steps.length > 1) {
            createGroupDirectory(file);
        }
        return file;
    }

    /**
     * Fails if the file exists already, as it does where a file system takes {@code GET} and {@code get} for one name.
     */
    private void createGroupDirectory(URI file) throws IOException {
        if (storage.stat(staging()) == null) {
            throw new NoSuchFileException(staging().toString());
        }
        storage.createDirectories(requireNonNull(storage.parent(file)));
        if (storage.stat(file) != null) {
            throw new IOException("two groups differ only in ways that this file system does not tell apart");
        }
    }

    private URI staging() {
        return storage.child(stagingArea, stagingName);
    }

    /** Makes the result visible. Ctrl-C waits for this to end. */
    public synchronized void publish(Summary summary) {
        try {
            unclosed.close();
            try (OutputStream out = stage(ResultNames.SUMMARY)) {
                out.write(summary.toJson().getBytes(UTF_8));
            }
            stage(ResultNames.SUCCESS).close();
            if (storage.list(staging()).size() != staged.size()) {
                throw new IOException(OutputLock.BUSY);
            }
            if (refuseIfTaken() || !isNew) {
                replace();
            } else {
                storage.rename(staging(), target);
            }
            storage.delete(stagingArea);
        } catch (IOException e) {
            throw Failure.io("cannot write to " + path, e);
        }
    }

    private void replace() throws IOException {
        if (aside != null && tryRename(target, aside)) {
            refill(aside);
            storage.rename(aside, target);
        } else {
            refill(target);
        }
    }

    private boolean tryRename(URI from, URI to) {
        try {
            storage.rename(from, to);
            return true;
        } catch (IOException mountPointOrReadOnlyParent) {
            return false;
        }
    }

    /** At every step a marker shows that this is a result, and {@code _SUCCESS} is there only if it is whole. */
    private void refill(URI directory) throws IOException {
        URI area = isNew ? stagingArea : storage.child(directory, INNER_STAGING);
        URI source = storage.child(area, stagingName);
        storage.delete(storage.child(directory, ResultNames.SUCCESS));
        move(ResultNames.SUMMARY, source, directory);
        removeResultFiles(directory, Set.of(ResultNames.SUMMARY));
        for (String name : staged) {
            if (!name.equals(ResultNames.SUMMARY)) {
                move(name, source, directory);
            }
        }
    }

    private void move(String name, URI from, URI to) throws IOException {
        storage.rename(storage.child(from, name), storage.child(to, name));
    }

    private void removeResultFiles(URI directory, Set<String> kept) throws IOException {
        for (Entry entry : storage.list(directory)) {
            if (!kept.contains(entry.name) && ResultNames.isOfResult(entry, storage)) {
                storage.delete(entry.location);
            }
        }
    }

    private synchronized void removeStaging() throws IOException {
        if (storage.stat(stagingArea) != null) {
            storage.delete(staging());
            if (storage.list(stagingArea).isEmpty()) {
                storage.delete(stagingArea);
            }
        }
    }

    /** Removes whatever was not published. */
    @Override
    public void close() {
        try (lock;
                cleanup;
                unclosed) {
            if (files != null) {
                files.close();
            }
        } catch (IOException e) {
            throw Failure.io("cannot write to " + path, e);
        }
    }
}
