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

/** Ranks stored tallies. */
final class StoredRanker {
    private StoredRanker() {}

    /** Gives the rows of one report's day to the sink, within a share of the memory. */
    static void write(TallyStore store, Tallies tallies, int day, Query query, Resources resources, RowSink sink)
            throws IOException {
        write(store.read(tallies, ShuffleLine.prefix(0, Day.label(day))), query, resources, sink);
    }

    /** Ranks combined lines, and closes them. */
    static Rows write(LineCursor lines, Query query, Resources resources, RowSink sink) throws IOException {
        try (lines;
                Ranker ranker = new Ranker(resources.memory / Planner.OPENING_THREADS, resources.tempDir)) {
            Reducer.reduceCombined(query, lines, ranker);
            return Rows.write(query, ranker.sorted(), 0, resources.tempDir, 1, sink);
        }
    }

    /** Keeps the first rows, each with its group before its key. */
    static final class First implements RowSink {
        final List<Row> rows = new ArrayList<>();
        private final int limit;
        private List<byte[]> group = List.of();

        First(int limit) {
            this.limit = limit;
        }

        @Override
        public void begin(RowGroup rowGroup) {
            group = rowGroup.values;
        }

        @Override
        public void row(Row row) {
            if (rows.size() < limit) {
                List<byte[]> key = new ArrayList<>(group);
                key.addAll(row.key);
                rows.add(new Row(row.rank, key, row.count, row.measures));
            }
        }

        @Override
        public void finish() {}
    }
}
