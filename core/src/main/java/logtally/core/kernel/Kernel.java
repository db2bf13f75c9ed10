package logtally.core.kernel;

/**
 * Finds line ends, the borders of fields, quotes and literals. Every array has {@link Bytes#SLACK} after the range. A
 * search that finds nothing returns {@code to}. Safe for many threads.
 */
public interface Kernel {
    /** The quotes of an access line, from the request's end to the agent's. */
    int STOPS = 5;

    /** For {@code --explain}. */
    String name();

    LineFeeds newLineFeeds();

    LiteralSearch newLiteralSearch();

    /** The first place of the byte, which is expected within a line's length. */
    int indexOf(byte[] bytes, int from, int to, int value);

    /** The first quote, backslash or byte under a space. */
    int endOfPlainText(byte[] bytes, int from, int to);

    /**
     * Notes the first {@link #STOPS} places that {@link #endOfPlainText} would find one after another. Those that are missing
     * are at {@code to} or beyond. The array has twice that length.
     */
    void findStops(byte[] bytes, int from, int to, int[] stops);

    /** Where the nth field starts, from 1, if runs of spaces and tabs part them. {@code from} is not inside a field. */
    int startOfField(int nth, byte[] bytes, int from, int to);

    /** The first space or tab. */
    int nextBlank(byte[] bytes, int from, int to);
}
