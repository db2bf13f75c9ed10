package logtally.formats.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A file system that also takes results and stored tallies. Safe for many threads. */
public interface Storage extends ReadableStorage {
    /** Creates or truncates a file, whose directory must exist. Once closed, its bytes are durable. */
    OutputStream create(URI file) throws IOException;

    void createDirectories(URI directory) throws IOException;

    /** Moves a file, replacing a file at {@code to}, or a directory to a free name. Atomic except on object stores. */
    void rename(URI from, URI to) throws IOException;

    /** Removes a file or a whole tree, if it is there, without following links. */
    void delete(URI location) throws IOException;

    /** Returns once the names in a directory would survive a power cut. */
    default void sync(URI directory) throws IOException {}

    /**
     * Holds a file, which it creates if need be, until the result is closed or the process dies. Null if another run
     * holds it. On an object store, which has no locks, it always succeeds.
     */
    @Nullable
    Closeable tryLock(URI file) throws IOException;

    /** False for an object store, where a rename is a copy. */
    boolean renamesAtomically(URI location) throws IOException;
}
