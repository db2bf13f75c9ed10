package logtally.parse.split;

import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import logtally.pattern.Utf8;

/** Splits on a pattern. An empty match splits between characters, but not at either end or beside another match. */
final class PatternSplitter extends Splitter {
    private final ByteMatcher separator;

    PatternSplitter(BytePattern separator) {
        this.separator = separator.matcher();
    }

    @Override
    int split(byte[] bytes, int from, int to) {
        int found = 0;
        int start = from;
        for (int number = 1; found < numbers.length; number++) {
            boolean last = !findSeparator(bytes, from, to, start);
            if (number == numbers[found]) {
                fields[found++].value.set(bytes, start, last ? to : separator.start());
            }
            if (last) {
                break;
            }
            start = separator.end();
        }
        return found;
    }

    private boolean findSeparator(byte[] bytes, int from, int to, int fieldStart) {
        boolean found = fieldStart == from
                ? separator.find(bytes, from, to, from)
                : separator.findAgain(bytes, from, to, fieldStart);
        if (fieldStart == to || !found) {
            return false;
        }
        if (separator.end() == fieldStart
                && !separator.findAgain(bytes, from, to, fieldStart + Utf8.width(bytes, fieldStart, to))) {
            return false;
        }
        return separator.start() < to;
    }
}
