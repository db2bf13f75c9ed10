package logtally.mapper.dialect.csv;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.mapper.time.Spaces;

/** Reads the numbers of a table with semicolons, where a comma is the decimal mark and a point may part thousands. */
final class LocalNumbers {
    /** What the point in {@code 1.234} is, as far as the other values of its column show. */
    enum Point {
        UNKNOWN,
        DECIMAL,
        THOUSANDS,
        /** The column has shown both. */
        MIXED;

        Point and(Point other) {
            return this == UNKNOWN || this == other ? other : other == UNKNOWN ? this : MIXED;
        }

        char letter() {
            return name().charAt(0);
        }

        static Point of(char letter) {
            return values()["UDTM".indexOf(letter)];
        }
    }

    private static final int GROUP = 3;

    private final ByteBuilder ungrouped = new ByteBuilder();
    /** Of the last text: how many marks parted its thousands, and whether the last of them was a point. */
    private int groups;

    private boolean pointed;

    /** Whether the text, read as {@link #parse} just did, might as well have a decimal point. */
    boolean wasAmbiguous(Span text) {
        return groups == 1 && pointed && !hasComma(text);
    }

    /** Takes a point before three digits to part thousands, unless the number could not be written so. */
    boolean parse(Span text, Decimal into) {
        if (ungroup(text.bytes, text.from, text.to)) {
            return into.parse(ungrouped.bytes(), 0, ungrouped.length(), ',');
        }
        groups = 0;
        return into.parse(text.bytes, text.from, text.to, ',') || into.parse(text);
    }

    /** What one value says about its column. */
    Point evidence(Span text) {
        if (!parse(text, new Decimal()) || wasAmbiguous(text)) {
            return Point.UNKNOWN;
        }
        if (groups > 0 || hasComma(text)) {
            return Point.THOUSANDS;
        }
        return Bytes.indexOf(text.bytes, text.from, text.to, '.') < text.to ? Point.DECIMAL : Point.UNKNOWN;
    }

    private static boolean hasComma(Span text) {
        return Bytes.indexOf(text.bytes, text.from, text.to, ',') < text.to;
    }

    /** Copies {@code 1.234.567,8} or {@code 1 234,5} without the marks between thousands. False if it has none. */
    private boolean ungroup(byte[] bytes, int from, int to) {
        int first = from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
        int at = endOfDigits(bytes, first, to);
        if (at == first || at - first > GROUP || bytes[first] == '0') {
            return false;
        }
        ungrouped.clear().append(bytes, from, at);
        for (groups = 0; at < to && bytes[at] != ','; groups++) {
            int start = at + lengthOfMark(bytes, at);
            if (start == at || endOfDigits(bytes, start, to) != start + GROUP) {
                return false;
            }
            pointed = bytes[at] == '.';
            at = start + GROUP;
            ungrouped.append(bytes, start, at);
        }
        ungrouped.append(bytes, at, to);
        return groups > 0;
    }

    private static int lengthOfMark(byte[] bytes, int at) {
        return bytes[at] == '.' ? 1 : Spaces.lengthAt(bytes, at);
    }

    private static int endOfDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }
}
