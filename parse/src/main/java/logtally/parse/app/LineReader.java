package logtally.parse.app;

import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** One way in which the first line of a record may be written. For one thread. */
interface LineReader {
    /** Whether the line opens in this way, however it goes on. */
    boolean opens(byte[] bytes, int from, int to);

    /** Sets the {@link Parts} of their current record, if it fits. They have been cleared. */
    boolean read();

    /** What found the time, or null if the line's time must be searched for. */
    @Nullable
    StampFinder stamps();
}
