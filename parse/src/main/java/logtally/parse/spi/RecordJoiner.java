package logtally.parse.spi;

/**
 * Tells which lines make one record: a message and its stack trace, or the parts of a line that a container runtime
 * split. The reader asks where a block may end, and the mapper which lines of a block belong together. For one thread.
 */
public interface RecordJoiner {
    /** Forgets all lines: no record is open. */
    void begin(boolean mayHoldColours);

    /**
     * Starts in the middle of a file. From now on a line is said to continue another wherever it might, judged by the
     * {@link #reach} lines before it alone.
     */
    void beginAnywhere();

    /** Takes the next line, without its end. Returns how many lines back the one is that it continues, or 0. */
    int distanceToContinued(byte[] bytes, int from, int to);

    /** The greatest such distance. */
    int reach();

    /**
     * The last place in the whole lines {@code bytes[0..to)} that no record can span, whatever lines follow; 0 if there is
     * none. No record is open at their start.
     */
    int lastBorder(byte[] bytes, int to);

    /** Whether the lines so far, or those of the last {@link #lastBorder}, hold a part of a line whose rest must follow. */
    default boolean awaitsRest() {
        return false;
    }
}
