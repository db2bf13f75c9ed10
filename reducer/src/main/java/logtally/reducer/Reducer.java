package logtally.reducer;

import java.io.IOException;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;

/** Turns sorted shuffle lines into each key's whole tally, for a {@link Ranker}. It holds one key at a time. */
public final class Reducer {
    private final List<Query> queries;
    private final KeyOrder order;
    private final Ranker ranker;
    private final ShuffleLine line = new ShuffleLine();
    private final ByteBuilder prefix = new ByteBuilder();
    private final ByteBuilder heldKey = new ByteBuilder();
    private final Span key = new Span();
    private final Span untagged = new Span();

    private Reducer(List<Query> queries, KeyOrder order, Ranker ranker) {
        this.queries = queries;
        this.order = order;
        this.ranker = ranker;
    }

    /** {@code sorted} must hold all lines of each of its keys. Line counts go to their own sink, unchanged. */
    public static void reduce(List<Query> queries, LineCursor sorted, Ranker ranker, LineSink lineCounts)
            throws IOException {
        reduce(queries, sorted, KeyOrder.PLAIN, ranker, lineCounts);
    }

    public static void reduce(
            List<Query> queries, LineCursor sorted, KeyOrder order, Ranker ranker, LineSink lineCounts)
            throws IOException {
        if (queries.size() == 1 && queries.get(0).sets != null) {
            SetReducer.reduce(queries.get(0), sorted, ranker, lineCounts);
        } else {
            new Reducer(queries, order, ranker).run(new CombinedLines(sorted), lineCounts);
        }
    }

    /** For lines of one query that need no {@link CombinedLines}, as stored ones do not. */
    public static void reduceCombined(Query query, LineCursor combined, Ranker ranker) throws IOException {
        new Reducer(List.of(query), KeyOrder.PLAIN, ranker).run(combined, ranker::pass);
    }

    private void run(LineCursor lines, LineSink lineCounts) throws IOException {
        boolean more = lines.nextInto(line);
        while (more) {
            if (line.isAccount()) {
                lineCounts.accept(new Span().set(line.bytes, line.from, line.to));
                more = lines.nextInto(line);
            } else {
                more = reducePeriod(lines);
            }
        }
    }

    /** Starts at {@link #line}, and leaves there the first line after its period. Returns whether there is one. */
    private boolean reducePeriod(LineCursor lines) throws IOException {
        int index = line.query();
        if (index >= queries.size()) {
            throw Failure.run(
                    "a line answers question " + index + ", which was not asked; give map and reduce the same options");
        }
        Query query = queries.get(index);
        PeriodRanker period = ranker.of(index, query, line.period());
        prefix.clear().append(line.bytes, line.from, line.periodEnd + 1);
        MeasureKind[] kinds = query.tallyKinds();
        Tally tally = new Tally(kinds);
        boolean more;
        do {
            tally.clear();
            tally.merge(line.bytes, line.memberEnd + 1, line.to);
            heldKey.clear().append(line.bytes, line.periodEnd + 1, line.keyEnd).into(key);
            for (more = lines.nextInto(line); more && line.hasMember(); more = lines.nextInto(line)) {
                tally.addMember(slotOfMember(kinds.length), line.bytes, line.memberEnd + 1, line.to);
            }
            untagged.set(key.bytes, key.from + order.tagBytes, key.to);
            period.rankingOf(untagged).offer(untagged, tally);
        } while (more && inPeriod());
        return more;
    }

    private int slotOfMember(int slots) {
        int measure = (line.bytes[line.keyEnd + 1] & 0xFF) - ShuffleLine.FIRST_MEASURE;
        if (measure < 0
                || measure >= slots
                || !inPeriod()
                || !key.contentEquals(line.bytes, line.periodEnd + 1, line.keyEnd)) {
            throw Failure.run(
                    "a value of distinct came without its key; partition on the first three columns or fewer");
        }
        return measure;
    }

    private boolean inPeriod() {
        return Bytes.compareNear(prefix.bytes(), 0, prefix.length(), line.bytes, line.from, line.periodEnd + 1) == 0;
    }
}
