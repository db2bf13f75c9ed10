package logtally.formats.storage;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name in a {@link Storage}, with symbolic links followed. */
public final class Entry {
    /** Parts of an S3 key that a file system would not take for names, as in {@code a//b} or {@code a/../b}. */
    public static final List<String> NO_NAMES = List.of("", ".", "..");

    /** {@code PIPE} is anything else that can be read: a FIFO, a device. */
    public enum Kind {
        FILE,
        DIRECTORY,
        PIPE
    }

    public final URI location;
    /** The last part of the path, as text. */
    public final String name;

    public final Kind kind;
    public final long size;
    public final long modifiedMillis;
    /** Equal for two entries that are the same file under different names. */
    public final Object identity;

    /** Set for an object of S3, which is replaced and never added to. */
    public final @Nullable String etag;

    public Entry(URI location, String name, Kind kind, long size, long modifiedMillis, Object identity) {
        this(location, name, kind, size, modifiedMillis, identity, null);
    }

    public Entry(
            URI location,
            String name,
            Kind kind,
            long size,
            long modifiedMillis,
            Object identity,
            @Nullable String etag) {
        this.etag = etag;
        this.location = location;
        this.name = name;
        this.kind = kind;
        this.size = size;
        this.modifiedMillis = modifiedMillis;
        this.identity = identity;
    }
}
