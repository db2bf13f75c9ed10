package logtally.reducer;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.KeyTable;
import org.jspecify.annotations.Nullable;

/** The rankings of one query and period: just one, or one for each group that leads a key. */
final class PeriodRanker {
    /** The heap that a group's ranking, queue and table entry take, without its name. */
    private static final int GROUP_BYTES = 320;

    private final Ranker ranker;
    private final int index;
    private final Query query;
    private final String period;
    private final int groupColumns;
    private final List<Ranking> rankings = new ArrayList<>();
    /** A group's payload is the place of its ranking, from 1. */
    private @Nullable KeyTable groups;

    private final Span group = new Span();

    PeriodRanker(Ranker ranker, int index, Query query, String period) {
        this.ranker = ranker;
        this.index = index;
        this.query = query;
        this.period = period;
        groupColumns = query.groupColumns();
        if (groupColumns == 0) {
            rankings.add(new Ranking(ranker, index, query, ShuffleLine.prefix(index, period)));
        }
    }

    /** Removes the group from the front of the key, and returns that group's ranking. It is valid until the next key. */
    Ranking rankingOf(Span key) {
        if (groupColumns == 0) {
            return rankings.get(0);
        }
        int end = key.from - 1;
        for (int column = 0; column < groupColumns; column++) {
            end = Keys.endOfField(key.bytes, Math.min(end + 1, key.to), key.to);
        }
        group.set(key.bytes, key.from, end);
        key.from = Math.min(end + 1, key.to);
        if (groups != null) {
            long place = groups.entries.payload(groups.entryOf(0, group));
            if (place > 0) {
                return rankings.get((int) place - 1);
            }
        }
        return newRanking();
    }

    private Ranking newRanking() {
        ranker.heldMore(GROUP_BYTES + 2L * group.length());
        if (groups == null) {
            groups = new KeyTable(Hash.random());
        }
        ByteBuilder prefix = ranker.line.clear().appendDecimal(index).appendByte(ShuffleLine.TAB);
        GroupName.append(query, group, ranker.number, prefix.append(period));
        Ranking ranking = new Ranking(
                ranker, index, query, prefix.appendByte(ShuffleLine.TAB).toArray());
        rankings.add(ranking);
        groups.entries.setPayload(groups.entryOf(0, group), rankings.size());
        return ranking;
    }

    /** Frees memory by passing the rows to the sorter. A group gets a new ranking when its next key comes. */
    void makeRoom() {
        if (groupColumns == 0) {
            rankings.get(0).releaseRows();
        } else {
            finish();
        }
    }

    void finish() {
        for (Ranking ranking : rankings) {
            ranking.releaseRows();
            ranking.releaseTotal();
        }
        rankings.clear();
        groups = null;
    }
}
