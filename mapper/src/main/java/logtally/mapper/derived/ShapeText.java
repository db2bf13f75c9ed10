package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.parse.text.Values;

/**
 * A shape as it is being written. There is one placeholder for all values, since an id that happens to be all digits
 * must not make a shape of its own.
 */
final class ShapeText {
    private static final byte[] PLACEHOLDER = "<*>".getBytes(US_ASCII);

    /** Values with up to two of these between them are one: a date, an address with its port, a list. */
    private static final String JOINERS = " .,:/-+_";

    private static final int MOST_JOINERS = 2;

    final ByteBuilder out = new ByteBuilder();

    void addValue() {
        int end = out.length();
        while (end > 0 && out.length() - end < MOST_JOINERS && JOINERS.indexOf(out.bytes()[end - 1]) >= 0) {
            end--;
        }
        if (endsWithValue(end)) {
            out.setLength(end);
        } else {
            out.append(PLACEHOLDER);
        }
    }

    /** Whether a placeholder stands just before that place. */
    boolean endsWithValue(int end) {
        return end >= PLACEHOLDER.length && Values.startsWith(out.bytes(), end - PLACEHOLDER.length, end, PLACEHOLDER);
    }

    /** The place of that bracket, if nothing but spaces and values have come since it was opened; else -1. */
    int openingOfValues(char bracket) {
        int end = beforeSpaces(out.length());
        end = endsWithValue(end) ? beforeSpaces(end - PLACEHOLDER.length) : end;
        return end > 0 && out.bytes()[end - 1] == bracket ? end - 1 : -1;
    }

    int beforeSpaces(int end) {
        return Values.trimSpaces(out.bytes(), 0, end);
    }
}
