package logtally.parse.w3c;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** Splits a line into a fixed number of cells, at tabs or at spaces, whichever ends the first one. */
final class W3cCells {
    private final int count;
    /** Where each cell starts, and then one past the end of the last. */
    private final int[] starts;

    private byte[] line = new byte[Bytes.SLACK];
    private int lineEnd;
    private int found;
    private int separator;
    /** Whether the last line was split at runs of spaces. */
    private boolean merged;

    W3cCells(int count) {
        this.count = count;
        starts = new int[count + 1];
    }

    boolean split(byte[] bytes, int from, int to) {
        line = bytes;
        lineEnd = to;
        int space = Values.find(bytes, from, to, ' ');
        separator = Values.find(bytes, from, space, '\t') < space ? '\t' : ' ';
        // An agent may begin with a quote that means nothing, so quotes count only if they make the line fit.
        return count > 0 && (split(from, true, false) || split(from, false, false) || splitAtRunsOfSpaces(from));
    }

    /** Blue Coat's proxies write two spaces after some cells. A line that fits no way keeps the plain way's fault. */
    private boolean splitAtRunsOfSpaces(int from) {
        return separator == ' ' && (split(from, true, true) || split(from, false, false));
    }

    private boolean split(int from, boolean heedQuotes, boolean mergeSpaces) {
        merged = mergeSpaces;
        int at = from;
        int index = 0;
        for (; index < count && at <= lineEnd; index++) {
            starts[index] = at;
            int searchFrom = heedQuotes && line[at] == '"' ? Framing.closingQuote(line, at + 1, lineEnd) : at;
            at = Values.find(line, searchFrom, lineEnd, separator) + 1;
            at = mergeSpaces ? Values.skipSpaces(line, at, lineEnd) : at;
        }
        // A separator at the very end is where a line was cut, not an empty cell.
        found = index > 0 && starts[index - 1] == lineEnd ? index - 1 : index;
        starts[index] = at;
        return found == count && Lines.isBlank(line, at, lineEnd);
    }

    /** How many cells the last line had, up to the number wanted. */
    int found() {
        return found;
    }

    /** Whether a space would have ended that cell of the last line, so that its writer had to spell it otherwise. */
    boolean endsAtSpace(int index) {
        return separator == ' ' && !isQuoted(starts[index], end(index));
    }

    private int end(int index) {
        int end = starts[index + 1] - 1;
        return merged ? Values.trimSpaces(line, starts[index], end) : end;
    }

    private boolean isQuoted(int from, int to) {
        return to - from >= 2 && line[from] == '"' && Framing.closingQuote(line, from + 1, to) == to - 1;
    }

    String surplus() {
        return Values.found(line, starts[count], lineEnd);
    }

    Field field(int index) {
        return new Cell(index);
    }

    private final class Cell extends Field {
        private final int index;
        private final ByteBuilder unquoted = new ByteBuilder(0);

        Cell(int index) {
            this.index = index;
        }

        @Override
        public Span text() {
            int from = starts[index];
            int to = end(index);
            if (!isQuoted(from, to)) {
                return Values.set(value, line, from, to);
            }
            unquoted.clear();
            for (int at = from + 1; at < to - 1; at += line[at] == '"' ? 2 : 1) {
                unquoted.appendByte(line[at]);
            }
            return Values.set(value, unquoted.bytes(), 0, unquoted.length());
        }
    }
}
