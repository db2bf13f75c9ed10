package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/** What finding and reading inputs needs from a file system. No name is ever taken for a glob. Safe for many threads. */
public interface ReadableStorage {
    /** The absolute location of a path or URI as a user writes it, with no percent-encoding. */
    URI locate(String path);

    /** As {@link #locate}, but a key of a bucket is taken as it is written, with any doubled or final slash. */
    default URI locateInput(String path) {
        return locate(path);
    }

    /** The location of a name, which may hold any character but a slash, in a directory. */
    URI child(URI directory, String name);

    /** Null for the root. */
    @Nullable
    URI parent(URI location);

    /** Null if there is nothing of that name. A loop of links is an error. */
    @Nullable
    Entry stat(URI location) throws IOException;

    /** Whether the name is taken by a link that leads nowhere, which {@link #stat} does not see. */
    default boolean isBrokenLink(URI location) {
        return false;
    }

    /** In no order. */
    List<Entry> list(URI directory) throws IOException;

    /** The directories of {@link #list} that have one of the {@link Entry#NO_NAMES}, found without listing the rest. */
    default List<Entry> namelessDirectories(URI directory) throws IOException {
        return List.of();
    }

    /** Null if this storage cannot tell, or the file is no longer as it was listed. */
    default @Nullable FileVersion version(Source file) throws IOException {
        return null;
    }

    InputStream open(URI file, long offset) throws IOException;

    /** Fails if the source is an object that has been replaced since it was listed. */
    default InputStream open(Source source, long offset) throws IOException {
        return open(source.location, offset);
    }
}
