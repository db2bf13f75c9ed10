package logtally.formats.bundle;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.jspecify.annotations.Nullable;

/** The regular files of one tar or zip, in the order in which they are stored. Damage is an {@link IOException}. */
public interface BundleEntries extends Closeable {
    /** Null at the proper end. */
    @Nullable
    ArchiveEntry next() throws IOException;

    /** The bytes of the last entry. */
    InputStream open() throws IOException;

    /** Whether the entries after a damaged one can still be found. */
    default boolean hasIndex() {
        return false;
    }
}
