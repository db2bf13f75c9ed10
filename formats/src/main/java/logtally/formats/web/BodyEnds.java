package logtally.formats.web;

import java.util.function.Predicate;
import logtally.core.bytes.ByteBuilder;

/**
 * The first bytes and the last byte of a body so far. If the server states no length, only they can show that it was
 * cut off.
 */
final class BodyEnds {
    private static final int START_BYTES = 1024;

    private final ByteBuilder start = new ByteBuilder();

    /** NULs are left out, since they follow an LF in UTF-16 and UTF-32. */
    private byte last = '\n';

    void add(byte[] bytes, int from, int to) {
        start.append(bytes, from, Math.min(to, from + START_BYTES - start.length()));
        int end = to;
        while (end > from && bytes[end - 1] == 0) {
            end--;
        }
        last = end > from ? bytes[end - 1] : last;
    }

    /**
     * Whether the body is text that stops in the middle of a line. A complete JSON, HTML or XML document needs no final
     * line end.
     */
    boolean isInMidLine(String mediaType, Predicate<byte[]> isText) {
        boolean endsDocument = mediaType.endsWith("json")
                ? last == '}' || last == ']'
                : mediaType.matches(".*(html|xml)") && last == '>';
        return last != '\n' && last != '\r' && !endsDocument && isText.test(start.toArray());
    }
}
