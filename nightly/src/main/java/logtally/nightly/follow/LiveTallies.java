package logtally.nightly.follow;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.RankedLine;
import logtally.core.table.TallyTable;
import logtally.job.Resources;
import logtally.reducer.CombinedLines;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.sort.LineSorter;
import org.jspecify.annotations.Nullable;

/**
 * All that has been drained from the tables, as sorted runs. Each result merges them into one, so they grow only with
 * the keys. Safe for many threads.
 */
final class LiveTallies implements Closeable {
    /** With more runs than this, whoever adds one merges them. */
    private static final int MOST_RUNS = 16;

    // Divisors of --memory. With the quarter that the tables get, the shares add up to all of it at the peak of a
    // merge.
    private static final int FOR_EACH_RUN = 8 * MOST_RUNS;
    private static final int FOR_MERGED = 5;
    private static final int FOR_SORTING = 10;

    private final Query query;
    private final @Nullable Window window;
    private final Resources resources;
    private final Queue<SortedRun> added = new ConcurrentLinkedQueue<>();
    private SortedRun merged;

    LiveTallies(Query query, @Nullable Window window, Resources resources) throws IOException {
        this.query = query;
        this.window = window;
        this.resources = resources;
        merged = runOf(() -> null, FOR_MERGED);
    }

    /** Empties the tables. */
    void add(List<TallyTable> tables) throws IOException {
        if (window == null) {
            added.add(runOf(linesOf(tables.get(0)), FOR_EACH_RUN));
        } else {
            window.noteTimes(linesOf(tables.get(1)));
            try (LineSorter sorter =
                    new LineSorter(resources.memory / FOR_SORTING / resources.width, resources.tempDir)) {
                window.keep(linesOf(tables.get(0)), sorter);
                added.add(runOf(sorter.sorted(), FOR_EACH_RUN));
            }
        }
        tables.forEach(TallyTable::clear);
        if (added.size() > MOST_RUNS) {
            merge();
        }
    }

    private static LineCursor linesOf(TallyTable table) {
        return table.sortedParts(1, KeyOrder.PLAIN).get(0);
    }

    private SortedRun runOf(LineCursor lines, int partOfMemory) throws IOException {
        return new SortedRun(lines, resources.memory / partOfMemory, resources.tempDir);
    }

    private synchronized void merge() throws IOException {
        List<SortedRun> runs = new ArrayList<>(List.of(merged));
        for (int left = added.size(); left > 0; left--) {
            runs.add(added.remove());
        }
        if (runs.size() == 1 && window == null) {
            return;
        }
        LineCursor all = MergedLines.of(runs.stream().map(SortedRun::lines).collect(Collectors.toList()));
        merged = runOf(new CombinedLines(window == null ? all : window.withoutExpired(all)), FOR_MERGED);
        for (SortedRun run : runs) {
            run.close();
        }
    }

    /** The {@link RankedLine}s of all that was added. */
    synchronized SortedRun rank() throws IOException {
        merge();
        try (Ranker ranker = new Ranker(resources.memory / FOR_SORTING, resources.tempDir)) {
            LineCursor lines = window == null ? merged.lines() : window.current(merged.lines());
            Reducer.reduce(List.of(query), lines, ranker, ranker::pass);
            return runOf(ranker.sorted(), FOR_EACH_RUN);
        }
    }

    synchronized boolean isOnDisk() {
        return merged.isOnDisk();
    }

    @Override
    public synchronized void close() throws IOException {
        merged.close();
        for (SortedRun run : added) {
            run.close();
        }
    }
}
