package logtally.parse.logfmt;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.text.Escapes;

/** Walks through the {@code name=value} pairs of a line, passing over the words that are none. */
class PairCursor {
    private static final Span NULL = Span.of("null");

    final Span name = new Span();
    /** The array that {@link #valueFrom} and {@link #valueTo} point into. */
    byte[] bytes = name.bytes;

    int valueFrom;
    int valueTo;
    boolean quoted;
    /** How many pairs, and how many other words, have been passed. */
    int pairs;

    int words;
    /** Whether the walk stopped at a quote that is not closed, or that text follows. */
    boolean broken;

    int at;
    int to;

    /** Whether the first of a repeated name counts, and not the last. */
    boolean keepsFirst() {
        return false;
    }

    /** Undoes the escapes of a value that was {@link #quoted}. */
    void decode(Span value, Escapes escapes) {
        escapes.decode(value);
    }

    void start(byte[] text, int from, int end) {
        bytes = text;
        name.set(text, from, from);
        at = from;
        to = end;
        pairs = 0;
        words = 0;
        broken = false;
    }

    boolean next() {
        while (at < to) {
            int start = at;
            while (at < to && bytes[at] != '=' && bytes[at] != '"' && !isBlank(bytes[at])) {
                at++;
            }
            name.set(bytes, start, at);
            if (at > start && at < to && bytes[at] == '=') {
                pairs++;
                return readValue(at + 1);
            }
            if (at < to && !isBlank(bytes[at]) && !readValue(at)) {
                return false;
            }
            words += at > start ? 1 : 0;
            at++;
        }
        return false;
    }

    /** Whether the current pair's value is a word for no value. */
    boolean isNull(Span value) {
        return !quoted && value.length() == NULL.length() && value.contentEquals(NULL);
    }

    private boolean readValue(int from) {
        quoted = from < to && bytes[from] == '"';
        valueFrom = quoted ? from + 1 : from;
        valueTo = quoted ? Escapes.closingQuote(bytes, valueFrom, to) : endOfWord(from);
        at = quoted ? valueTo + 1 : valueTo;
        broken = at > to || (at < to && !isBlank(bytes[at]));
        return !broken;
    }

    final int endOfWord(int from) {
        for (int word = from; word < to; word += Long.BYTES) {
            long eight = Bytes.word(bytes, word);
            long blanks = Bytes.firstMatch(eight, Bytes.repeated(' ')) | Bytes.firstMatch(eight, Bytes.repeated('\t'));
            if (blanks != 0) {
                return Math.min(word + Bytes.firstMarked(blanks), to);
            }
        }
        return to;
    }

    static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }
}
