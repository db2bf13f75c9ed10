package logtally.reducer;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.RankedLine;
import logtally.reducer.sort.LineSorter;

/**
 * Takes whole tallies in any order and gives {@link RankedLine}s in the order of rows, in bounded memory. For one
 * thread. It may give more than N rows for a period or group, and several shares of its totals; {@link Rows} cuts and
 * adds them.
 */
public final class Ranker implements Closeable {
    // Scratch space for its rankings.
    final ByteBuilder line = new ByteBuilder();
    final Span span = new Span();
    final Decimal number = new Decimal();

    private final Map<String, PeriodRanker> periods = new HashMap<>();
    private final Map<Integer, List<Offenders>> offenders = new HashMap<>();
    private final LineSorter sorter;
    private final long maxHeld;
    private long held;

    public Ranker(long memory, Path tempDir) {
        maxHeld = memory / 2;
        sorter = new LineSorter(memory / 2, tempDir);
    }

    PeriodRanker of(int index, Query query, String period) {
        return periods.computeIfAbsent(index + "\t" + period, unused -> new PeriodRanker(this, index, query, period));
    }

    /** One for each of the query's alarms. */
    List<Offenders> offendersOf(int index, Query query) {
        return offenders.computeIfAbsent(index, unused -> {
            List<Offenders> all = new ArrayList<>();
            query.alarms.forEach(alarm -> all.add(new Offenders(index, query, all.size())));
            return all;
        });
    }

    /** Adds lines to the total of a period without groups, that belong to no key which will be offered. */
    public void addLines(int index, Query query, String period, long lines) {
        of(index, query, period).rankingOf(span).lines += lines;
    }

    /** Puts a line, such as a line of counts, in its place among the ranked ones. */
    public void pass(Span ranked) {
        sorter.add(ranked);
    }

    /** Rankings hold their best rows as objects. If those, or the groups, outgrow their room, they go to the sorter. */
    void heldMore(long bytes) {
        held += bytes;
        if (held > maxHeld) {
            periods.values().forEach(PeriodRanker::makeRoom);
            held = 0;
        }
    }

    /** Ends the offers. The cursor is good until {@link #close}. */
    public LineCursor sorted() {
        periods.values().forEach(PeriodRanker::finish);
        offenders.values().forEach(all -> all.forEach(each -> each.release(this)));
        return sorter.sorted();
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }
}
