package logtally.formats.storage;

import java.net.URI;

/** A name in a {@link Storage}, with symbolic links followed. */
public final class Entry {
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

    public Entry(URI location, String name, Kind kind, long size, long modifiedMillis, Object identity) {
        this.location = location;
        this.name = name;
        this.kind = kind;
        this.size = size;
        this.modifiedMillis = modifiedMillis;
        this.identity = identity;
    }
}
