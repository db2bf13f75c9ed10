package logtally.nightly.query;

import java.io.IOException;
import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** Rewrites stored tallies as the shuffle lines that a roll-up's question would have made of the logs. */
final class RollupLines {
    private RollupLines() {}

    /** The lines of one of two compared spans, with empty measures for the other. Their order stays. */
    static LineCursor ofSpan(LineCursor stored, Query query, boolean earlier) {
        ByteBuilder empty = new ByteBuilder();
        new Tally(Measure.kindsOf(query.measures)).encode(empty);
        byte[] noMeasures = Arrays.copyOfRange(empty.bytes(), 1, empty.length());
        return new Rewritten(stored) {
            @Override
            void rewrite(ShuffleLine line, ByteBuilder out) {
                int countEnd = Bytes.indexOf(line.bytes, line.memberEnd + 1, line.to, ' ');
                out.append(line.bytes, line.from, countEnd);
                if (line.hasMember()) {
                    int letter = line.keyEnd + 1 - line.from;
                    out.bytes()[letter] = (byte) (out.bytes()[letter] + (earlier ? query.measures.size() : 0));
                    out.append(line.bytes, countEnd, line.to);
                } else if (earlier) {
                    out.append(noMeasures).append(line.bytes, countEnd, line.to);
                    Tally.encodeEarlierCount(line.count(), out);
                } else {
                    out.append(line.bytes, countEnd, line.to).append(noMeasures);
                    Tally.encodeEarlierCount(0, out);
                }
            }
        };
    }

    /** The lines with the groups' columns first in their keys. They are no longer in order, but a key's stay together. */
    static LineCursor regrouped(LineCursor combined, RollupColumns layout) {
        int[] starts = new int[layout.storedColumns + 1];
        return new Rewritten(combined) {
            @Override
            void rewrite(ShuffleLine line, ByteBuilder out) {
                appendColumns(line, layout.columns, starts, out.append(line.bytes, line.from, line.periodEnd + 1));
                out.append(line.bytes, line.keyEnd, line.to);
            }
        };
    }

    /** Gives the sink a line for each stored value of the question's field: the value, and the set that holds it. */
    static void addToSets(LineCursor stored, RollupColumns layout, LineSink sink) throws IOException {
        byte[] prefix = ShuffleLine.prefix(0, Period.ALL.word());
        int[] starts = new int[layout.storedColumns + 1];
        ShuffleLine line = new ShuffleLine();
        ByteBuilder out = new ByteBuilder();
        Span span = new Span();
        while (stored.nextInto(line)) {
            if (line.hasMember() && line.bytes[line.keyEnd + 1] == ShuffleLine.FIRST_MEASURE + layout.distinct) {
                out.clear().append(prefix).append(line.bytes, line.keyEnd + 2, line.memberEnd + 1);
                out.append(line.bytes, line.queryEnd + 1, line.periodEnd).appendByte(Keys.FIELD_JOINER);
                appendColumns(line, layout.columns, starts, out);
                sink.accept(out.appendByte(ShuffleLine.TAB).appendByte('0').into(span));
            }
        }
    }

    private static void appendColumns(ShuffleLine line, int[] columns, int[] starts, ByteBuilder out) {
        starts[0] = line.periodEnd + 1;
        for (int column = 1; column < starts.length; column++) {
            starts[column] = Keys.endOfField(line.bytes, starts[column - 1], line.keyEnd) + 1;
        }
        for (int i = 0; i < columns.length; i++) {
            (i == 0 ? out : out.appendByte(Keys.FIELD_JOINER))
                    .append(line.bytes, starts[columns[i]], starts[columns[i] + 1] - 1);
        }
    }

    private abstract static class Rewritten implements LineCursor {
        private final LineCursor lines;
        private final ShuffleLine view = new ShuffleLine();
        private final ByteBuilder rewritten = new ByteBuilder();
        private final Span span = new Span();

        Rewritten(LineCursor lines) {
            this.lines = lines;
        }

        abstract void rewrite(ShuffleLine line, ByteBuilder out);

        @Override
        public @Nullable Span next() throws IOException {
            if (!lines.nextInto(view)) {
                return null;
            }
            rewrite(view, rewritten.clear());
            return rewritten.into(span);
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
