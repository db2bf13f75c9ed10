package logtally.formats.write;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import logtally.core.Cleanup;
import logtally.formats.storage.Storage;
import org.jspecify.annotations.Nullable;

/** The lock files that keep other runs out of a result's directory. They are gone once it is closed. */
final class OutputLock implements AutoCloseable {
    static final String BUSY = "another run is writing there; wait for it to end, or name another directory";

    private final Storage storage;
    private final Deque<Cleanup> held = new ArrayDeque<>();

    OutputLock(Storage storage) {
        this.storage = storage;
    }

    /** Fails only if another run holds the file. Where no lock can be had, the run goes on without it. */
    void acquire(URI directory, String name) throws IOException {
        URI file = storage.child(directory, name);
        Closeable lock = tryLock(directory, file);
        if (lock == null) {
            throw new IOException(BUSY);
        }
        held.push(Cleanup.of(() -> release(file, lock)));
    }

    private @Nullable Closeable tryLock(URI directory, URI file) {
        try {
            storage.createDirectories(directory);
            return storage.tryLock(file);
        } catch (IOException | UnsupportedOperationException readOnlyOrWithoutLocks) {
            return () -> {};
        }
    }

    /** Deletes the file before unlocking it. Afterwards it might already be the next run's lock. */
    private void release(URI file, Closeable lock) {
        try (lock) {
            storage.delete(file);
        } catch (IOException e) {
            // HDFS cannot close a deleted file, and a lock file that stays behind holds nobody up.
        }
    }

    @Override
    public void close() {
        while (!held.isEmpty()) {
            held.pop().close();
        }
    }
}
