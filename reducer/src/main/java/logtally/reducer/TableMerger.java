package logtally.reducer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.table.Entries;
import logtally.core.table.RangeJoin;
import logtally.core.table.TallyTable;
import org.jspecify.annotations.Nullable;

/** Ranks the keys of tables that never spilled, without sorting them. Several threads may each take a share. */
public final class TableMerger {
    private final RangeJoin join;
    private final Ranker ranker;
    private final Map<Integer, Ranking> rankings = new HashMap<>();
    private final Span key = new Span();
    private @Nullable Ranking ranking;
    private int period;

    /** The tables are of one query, which has no exact {@code distinct}. */
    public TableMerger(List<TallyTable> tables, Ranker ranker) {
        join = new RangeJoin(tables);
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
            offer(join.tableOf(nth), join.addressOf(nth));
        }
    }

    private void offer(TallyTable table, int address) {
        Entries entries = table.keys.entries;
        Tally tally = table.tallyAt(address);
        long count = tally == null ? entries.payload(address) : tally.count;
        rankingOf(table, entries.period(address)).offer(entries.key(address, key), count, tally);
    }

    private Ranking rankingOf(TallyTable table, int firstDay) {
        if (ranking == null || firstDay != period) {
            period = firstDay;
            ranking = rankings.get(period);
        }
        if (ranking == null) {
            ranking = ranker.rankingOf(table.queryIndex, table.query, table.query.period.label(period));
            rankings.put(period, ranking);
        }
        return ranking;
    }
}
