package logtally.reducer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.Span;
import logtally.core.table.RangeJoin;
import logtally.core.table.TallyTable;
import org.jspecify.annotations.Nullable;

/** Ranks the keys of tables that never spilled, without sorting them. Several threads may each take a share. */
public final class TableMerger {
    private final RangeJoin join;
    private final Ranker ranker;
    private final Map<Integer, PeriodRanker> periods = new HashMap<>();
    private final TallyTable first;
    private @Nullable PeriodRanker current;
    private int period;

    /** The tables are of one query, which has no exact {@code distinct}. */
    public TableMerger(List<TallyTable> tables, Ranker ranker) {
        join = new RangeJoin(tables);
        first = tables.get(0);
        this.ranker = ranker;
    }

    /** Offers the ranker one of {@code shares} equal parts of the keys. */
    public void merge(int share, int shares) {
        for (int range = share; range < join.ranges(); range += shares) {
            offerAll(join.join(range));
        }
    }

    private void offerAll(int keys) {
        for (int nth = 0; nth < keys; nth++) {
            PeriodRanker ofPeriod = rankerOf(join.periodOf(nth));
            Span key = join.keyOf(nth);
            Ranking ranking = ofPeriod.rankingOf(key);
            long earlier = first.query.compare > 0 ? join.earlierCountOf(nth) : 0;
            long count = join.countOf(nth) - earlier;
            if (ranking.addToTotals(count, earlier)) {
                ranking.consider(key, count, earlier, first.query.measures.isEmpty() ? null : join.takeTally(nth));
            }
        }
    }

    private PeriodRanker rankerOf(int firstDay) {
        if (current == null || firstDay != period) {
            period = firstDay;
            current = periods.get(period);
        }
        if (current == null) {
            current = ranker.of(first.queryIndex, first.query, first.query.period.label(period));
            periods.put(period, current);
        }
        return current;
    }
}
