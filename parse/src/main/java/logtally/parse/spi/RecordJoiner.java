package logtally.parse.spi;

import logtally.core.input.Block;
import org.jspecify.annotations.Nullable;

/**
 * Tells which lines make one record: a message and its stack trace, or the parts of a line that a container runtime
 * split. The reader asks where a block may end, and the mapper which lines of a block belong together. For one thread.
 */
public interface RecordJoiner {
    /** Forgets all lines. If the block has a {@link Block#context}, that is the line before its first. */
    void begin(Block block);

    /** Takes the next line, without its end. Returns how many lines back the one is that it continues, or 0. */
    int distanceToContinued(byte[] bytes, int from, int to);

    /**
     * The last place in the whole lines {@code bytes[0..to)} that no record can span, whatever lines follow. The first
     * line follows {@code context}, as in a block. Returns 0 if there is no such place.
     */
    int lastBorder(byte @Nullable [] context, byte[] bytes, int to);

    /** As {@link #lastBorder}, but the first such place from the start of a line on, whatever lines came before; or {@code to}. */
    int firstBorder(byte[] bytes, int from, int to);

    /** Whether only the parts of split lines are joined. */
    default boolean joinsOnlyParts() {
        return false;
    }
}
