package logtally.formats.web;

import java.util.function.Predicate;
import logtally.core.bytes.ByteBuilder;

/** The two ends of a body so far. Where only a closed connection ends it, they are all that can show a cut. */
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

    /** A document seldom has a line end. A cut in JSON is noticed by its reader, and a page is refused as such. */
    boolean isInMidLine(String mediaType, Predicate<byte[]> isText) {
        boolean endsDocument = mediaType.endsWith("json")
                ? last == '}' || last == ']'
                : mediaType.matches(".*(html|xml)") && last == '>';
        return last != '\n' && last != '\r' && !endsDocument && isText.test(start.toArray());
    }
}
