package logtally.reducer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.table.Entries;
import logtally.core.table.TallyTable;
import org.jspecify.annotations.Nullable;

/**
 * Merges tables that never spilled, without sorting them. Each range of hashes is gathered from all tables into one
 * small table that stays in the cache, so ranges can be merged on any number of threads at once.
 */
public final class TableMerger {
    /** About a megabyte of entries. */
    private static final int KEYS_PER_RANGE = 8192;

    private final List<TallyTable> tables;
    private final Ranker ranker;
    /** With a hash of its own, since the keys of a range are alike in the tables' one. */
    private final TallyTable gathered;

    private final Map<Integer, Ranking> rankings = new HashMap<>();
    private final Span key = new Span();
    private @Nullable Ranking ranking;
    private int period;

    /** The tables are of one query, which has no exact {@code distinct}. */
    public TableMerger(List<TallyTable> tables, Ranker ranker) {
        this.tables = tables;
        this.ranker = ranker;
        gathered = new TallyTable(tables.get(0).queryIndex, tables.get(0).query, Hash.random());
    }

    /** How many ranges to cut these tables into. */
    public static int rangesFor(List<TallyTable> tables) {
        long keys = 0;
        for (TallyTable table : tables) {
            keys += table.keys.size();
        }
        return (int) (keys / KEYS_PER_RANGE + 1);
    }

    public void merge(int range, int ranges) {
        for (TallyTable table : tables) {
            table.keys.forEachInRange(range, ranges, address -> gathered.absorb(table, address, key));
        }
        gathered.keys.forEachInRange(0, 1, this::offer);
        gathered.clear();
    }

    private void offer(int address) {
        Entries entries = gathered.keys.entries;
        if (ranking == null || entries.period(address) != period) {
            period = entries.period(address);
            ranking = rankings.computeIfAbsent(period, this::newRanking);
        }
        Tally tally = gathered.tallyAt(address);
        ranking.offer(entries.key(address, key), tally == null ? entries.payload(address) : tally.count, tally);
    }

    private Ranking newRanking(int firstDay) {
        return ranker.rankingOf(gathered.queryIndex, gathered.query, gathered.query.period.label(firstDay));
    }
}
