package logtally.nightly.state;

import org.jspecify.annotations.Nullable;

/** What a file looked like, and held, when it was last opened. While it looks the same it is not opened again. */
public final class SeenFile {
    public final long size;
    public final long modifiedMillis;

    /** Null if it has given no line yet. */
    public final @Nullable Log log;

    /** How many bytes from the log's start it holds. */
    public final long held;

    /** Whether it ends in a line that was left for later. */
    public final boolean waiting;

    public SeenFile(long size, long modifiedMillis, @Nullable Log log, long held, boolean waiting) {
        this.size = size;
        this.modifiedMillis = modifiedMillis;
        this.log = log;
        this.held = held;
        this.waiting = waiting;
    }
}
