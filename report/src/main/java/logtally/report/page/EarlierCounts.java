package logtally.report.page;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.result.Row;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;

/** Looks up the keys of some rows in another day's tallies: one pass, which ends at the last of the keys. */
final class EarlierCounts {
    private EarlierCounts() {}

    /** A count for each row; 0 where the tallies lack its key. */
    static long[] of(List<Row> rows, LineCursor tallies) throws IOException {
        List<Wanted> wanted = new ArrayList<>();
        for (Row row : rows) {
            wanted.add(new Wanted(wanted.size(), row));
        }
        Collections.sort(wanted);

        long[] counts = new long[rows.size()];
        ShuffleLine line = new ShuffleLine();
        Span key = new Span();
        int next = 0;
        while (tallies.nextInto(line)) {
            key.set(line.bytes, line.periodEnd + 1, line.keyEnd);
            int order = 0;
            while (next < counts.length && (order = Span.compare(wanted.get(next).key, key)) < 0) {
                next++;
            }
            if (next == counts.length) {
                break;
            }
            if (order == 0 && !line.hasMember()) {
                counts[wanted.get(next).row] += line.count();
            }
        }
        return counts;
    }

    /** A row's key as the tallies spell it. */
    private static final class Wanted implements Comparable<Wanted> {
        final int row;
        final Span key;

        Wanted(int index, Row of) {
            ByteBuilder escaped = new ByteBuilder();
            for (int field = 0; field < of.key.size(); field++) {
                if (field > 0) {
                    escaped.appendByte(Keys.FIELD_JOINER);
                }
                Keys.escape(Span.of(of.key.get(field)), escaped);
            }
            row = index;
            key = escaped.into(new Span());
        }

        @Override
        public int compareTo(Wanted other) {
            return Span.compare(key, other.key);
        }
    }
}
