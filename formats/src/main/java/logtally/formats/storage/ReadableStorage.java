package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What finding and reading inputs needs from a file system. No name is ever taken for a glob. Safe for many threads. */
public interface ReadableStorage {
    /** The absolute location of a path or URI as a user writes it, with no percent-encoding. */
    URI locate(String path);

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

    InputStream open(URI file, long offset) throws IOException;
}
