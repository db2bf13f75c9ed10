package logtally.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.Planner;
import logtally.job.Resources;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.Rows;
import logtally.report.state.Day;
import logtally.report.state.Tallies;
import logtally.report.state.TallyStore;
import org.jspecify.annotations.Nullable;

/** Ranks stored tallies. */
final class StoredRanker {
    private StoredRanker() {}

    /** Gives the rows of one report's day to the sink, within a share of the memory. */
    static void write(TallyStore store, Tallies tallies, int day, Query query, Resources resources, RowSink sink)
            throws IOException {
        try (LineCursor lines = store.read(tallies, ShuffleLine.prefix(0, Day.label(day)));
                Ranker ranker = new Ranker(resources.memory / Planner.OPENING_THREADS, resources.tempDir)) {
            Reducer.reduceCombined(query, lines, ranker);
            Rows.write(query, ranker.sorted(), 0, resources.tempDir, sink);
        }
    }

    /** The first rows of a report's day. */
    static List<Row> first(int limit, TallyStore store, Tallies tallies, int day, Resources resources)
            throws IOException {
        Query.Builder query = tallies.definition.query().toBuilder();
        query.number = query.by.isEmpty() || query.number == 0 ? limit : Math.min(limit, query.number);
        First first = new First(limit, null);
        write(store, tallies, day, query.build(), resources, first);
        return first.rows;
    }

    /** Keeps the first rows, each with its group before its key, and passes all on. */
    static final class First implements RowSink {
        final List<Row> rows = new ArrayList<>();
        private final int limit;
        private final @Nullable RowSink next;
        private List<byte[]> group = List.of();

        First(int limit, @Nullable RowSink next) {
            this.limit = limit;
            this.next = next;
        }

        @Override
        public void expect(long groups, long mostLines) {
            if (next != null) {
                next.expect(groups, mostLines);
            }
        }

        @Override
        public void begin(RowGroup rowGroup) throws IOException {
            group = rowGroup.values;
            if (next != null) {
                next.begin(rowGroup);
            }
        }

        @Override
        public void row(Row row) throws IOException {
            if (rows.size() < limit) {
                List<byte[]> key = new ArrayList<>(group);
                key.addAll(row.key);
                rows.add(new Row(row.rank, key, row.count, row.measures));
            }
            if (next != null) {
                next.row(row);
            }
        }

        @Override
        public void finish() throws IOException {
            if (next != null) {
                next.finish();
            }
        }
    }
}
