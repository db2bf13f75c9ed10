package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** The best rows of one query, period and group, among the keys that one {@link Ranker} sees. */
final class Ranking {
    private static final int ROW_OVERHEAD_BYTES = 56;

    long lines;

    private final Ranker ranker;
    private final Query query;
    private final byte[] prefix;
    private final List<Offenders> offenders;
    /** The best N rows so far. The head of the queue is the worst of them. */
    private final PriorityQueue<Candidate> best = new PriorityQueue<>();

    private long keys;
    private long earlierLines;
    /** A key cannot be listed if it has fewer lines in each span. */
    private long leastCount;

    Ranking(Ranker ranker, int index, Query query, byte[] prefix) {
        offenders = query.alarms.isEmpty() ? List.of() : ranker.offendersOf(index, query);
        this.ranker = ranker;
        this.query = query;
        this.prefix = prefix;
        leastCount = query.minCount;
    }

    /** Takes the whole tally of a key, once. */
    void offer(Span key, Tally tally) {
        long earlier = query.compare > 0 ? tally.earlierCount() : 0;
        if (addToTotals(tally.count - earlier, earlier)) {
            consider(key, tally.count - earlier, earlier, tally);
        }
    }

    /** The first half of {@link #offer}. Returns whether the key may be listed, and so needs the second. */
    boolean addToTotals(long count, long earlier) {
        lines += count;
        earlierLines += earlier;
        keys++;
        return Math.max(count, earlier) >= leastCount;
    }

    /** {@code tally} is needed only with measures. */
    void consider(Span key, long count, long earlier, @Nullable Tally tally) {
        for (int index = 0; index < offenders.size(); index++) {
            Offenders alarm = offenders.get(index);
            alarm.check(numberAt(alarm.column, count, earlier, tally), prefix, key);
        }
        ByteBuilder line = ranker.line.clear().append(prefix);
        long size = query.sort == Query.BY_CHANGE ? Math.abs(count - earlier) : count;
        if (ranksByLines()) {
            RankedLine.appendRank(size, line);
        } else if (query.sort == Query.BY_KEY) {
            RankedLine.appendInKeyOrder(key, ranker.number, line);
        } else {
            RankedLine.appendRank(
                    query.measures
                            .get(query.sort)
                            .resultOf(requireNonNull(tally).slot(query.sort), count),
                    line);
        }
        line.appendByte(ShuffleLine.TAB).append(key).appendByte(ShuffleLine.TAB);
        Candidate worst = best.size() == query.number ? best.peek() : null;
        if (worst != null
                && Arrays.compareUnsigned(line.bytes(), 0, line.length(), worst.line, 0, worst.line.length) > 0) {
            return;
        }
        appendNumbers(query, count, earlier, tally, line);
        if (query.number == 0) {
            ranker.pass(line.into(ranker.span));
        } else {
            hold(new Candidate(line.toArray(), size));
        }
    }

    /**
     * A row's number by its index among those that {@link #appendNumbers} writes. Not for a measure's earlier value.
     */
    private @Nullable BigDecimal numberAt(int column, long count, long earlier, @Nullable Tally tally) {
        int counts = query.compare > 0 ? 3 : 1;
        if (column < counts) {
            return BigDecimal.valueOf(column == 0 ? count : column == 1 ? earlier : count - earlier);
        }
        int measure = (column - counts) / (query.compare > 0 ? 2 : 1);
        return query.measures.get(measure).resultOf(requireNonNull(tally).slot(measure), count);
    }

    private boolean ranksByLines() {
        return query.sort == Query.BY_COUNT || query.sort == Query.BY_CHANGE;
    }

    /** The last column of a row: its count, and then what {@link Row#measures} holds. */
    static void appendNumbers(Query query, long count, long earlier, @Nullable Tally tally, ByteBuilder line) {
        line.appendDecimal(count);
        if (query.compare > 0) {
            line.appendByte(' ').appendDecimal(earlier).appendByte(' ').appendDecimal(count - earlier);
        }
        for (int index = 0; index < query.measures.size(); index++) {
            Measure measure = query.measures.get(index);
            appendValue(measure, measure.resultOf(requireNonNull(tally).slot(index), count), line);
            if (query.compare > 0) {
                appendValue(measure, measure.resultOf(tally.slot(query.measures.size() + index), earlier), line);
            }
        }
    }

    private static void appendValue(Measure measure, @Nullable BigDecimal value, ByteBuilder line) {
        line.appendByte(' ').append(value == null ? RankedLine.NO_VALUE : measure.format(value));
    }

    private void hold(Candidate candidate) {
        best.add(candidate);
        long freed = best.size() > query.number ? ROW_OVERHEAD_BYTES + best.remove().line.length : 0;
        if (best.size() == query.number && ranksByLines() && offenders.isEmpty()) {
            leastCount = Math.max(query.minCount, best.element().size);
        }
        ranker.heldMore(ROW_OVERHEAD_BYTES + candidate.line.length - freed);
    }

    void releaseRows() {
        for (Candidate candidate : best) {
            ranker.pass(ranker.span.set(candidate.line, 0, candidate.line.length));
        }
        best.clear();
    }

    void releaseTotal() {
        ByteBuilder line = ranker.line.clear().append(prefix).appendByte(ShuffleLine.TAB);
        line.appendByte(ShuffleLine.TAB).appendDecimal(lines).appendByte(' ').appendDecimal(keys);
        if (query.compare > 0) {
            line.appendByte(' ').appendDecimal(earlierLines);
        }
        ranker.pass(line.into(ranker.span));
    }

    private static final class Candidate implements Comparable<Candidate> {
        final byte[] line;
        /** The row's count, or the size of its change. */
        final long size;

        Candidate(byte[] line, long size) {
            this.line = line;
            this.size = size;
        }

        @Override
        public int compareTo(Candidate other) {
            return Arrays.compareUnsigned(other.line, line);
        }
    }
}
