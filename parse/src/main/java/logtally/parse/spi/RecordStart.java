package logtally.parse.spi;

/** Tells the first line of a record from the lines that continue one, such as a stack trace. For one thread. */
public interface RecordStart {
    /** No more of a line than this is shown, so that the answer is the same for a line that is too long to be read. */
    int MAX_BYTES = 256;

    /** Judges by this line alone. The range has no line end, may be empty, and has slack after it. */
    boolean isAt(byte[] bytes, int from, int to);

    /** As {@link #isAt}, and a stack trace may follow: not so after a line of another format that has strayed in. */
    default boolean takesMoreLines(byte[] bytes, int from, int to) {
        return isAt(bytes, from, to);
    }

    /** Whether the line only leads in to the next, which then starts no record. */
    default boolean leadsIn(byte[] bytes, int from, int to) {
        return false;
    }
}
