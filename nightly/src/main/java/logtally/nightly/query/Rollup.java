package logtally.nightly.query;

import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.core.query.Query;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.Resources;
import logtally.reducer.CombinedLines;
import logtally.reducer.RaisedAlarm;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.Rows;
import logtally.reducer.sort.LineSorter;
import logtally.reducer.sort.RunFile;

/** The answer to a {@link TallyQuery}: the stored tallies of its days, merged and ranked as a run over the logs would. */
public final class Rollup implements Closeable {
    /** Each open day holds a file and a megabyte of buffers. More than this are merged in steps, through a scratch file. */
    private static final int DAYS_AT_ONCE = 32;

    /** The question that a run over the logs would have been asked, which describes the rows. */
    public final Query query;

    public final Summary summary;
    public final List<String> warnings = new ArrayList<>();

    private final TallyQuery asked;
    private final TallyReader reader;
    private final Resources resources;
    private final RollupColumns columns;
    private final KeyFilter filter;
    private final Ranker ranker;

    Rollup(TallyQuery asked, TallyReader reader, Resources resources, long memory) throws IOException {
        this.asked = asked;
        this.reader = reader;
        this.resources = resources;
        columns = new RollupColumns(asked);
        query = columns.query;
        filter = new KeyFilter(asked);
        ranker = new Ranker(memory, resources.tempDir);
        try {
            if (query.sets == null) {
                rank();
            } else {
                countSets(memory);
            }
            warnings.addAll(filter.warnings());
        } catch (IOException | RuntimeException e) {
            ranker.close();
            throw e;
        }
        Set<LocalDate> read = new HashSet<>(asked.days);
        read.addAll(asked.earlierDays);
        long stored = read.stream()
                .mapToLong(day -> reader.talliesOf(asked, day).lines)
                .sum();
        LineCounts total = new LineCounts();
        total.counted = filter.linesKeptOf(stored);
        total.filtered = stored - total.counted;
        summary = new Summary(total, 0, 0, false);
    }

    private void rank() throws IOException {
        Map<String, List<Supplier<LineCursor>>> periods = new TreeMap<>();
        asked.days.forEach(day -> addDay(periods, day, /* earlier= */ false));
        asked.earlierDays.forEach(day -> addDay(periods, day, /* earlier= */ true));
        for (List<Supplier<LineCursor>> period : periods.values()) {
            try (RunFile scratch = new RunFile(resources.tempDir);
                    LineCursor lines = merged(period, scratch)) {
                Reducer.reduceCombined(
                        query, asked.by.isEmpty() ? lines : RollupLines.regrouped(lines, columns), ranker);
            }
        }
    }

    /** An earlier day goes into the period of the day that it is compared with. */
    private void addDay(Map<String, List<Supplier<LineCursor>>> periods, LocalDate day, boolean earlier) {
        String period = periodOf(earlier ? day.plusDays(asked.daysEarlier) : day);
        periods.computeIfAbsent(period, unused -> new ArrayList<>()).add(() -> {
            LineCursor lines = linesOf(day, period);
            return query.compare == 0 ? lines : RollupLines.ofSpan(lines, query, earlier);
        });
    }

    private String periodOf(LocalDate day) {
        return query.period.label((int) day.toEpochDay());
    }

    private LineCursor linesOf(LocalDate day, String period) {
        return filter.read(reader.store, reader.talliesOf(asked, day), ShuffleLine.prefix(0, period));
    }

    private static LineCursor merged(List<Supplier<LineCursor>> all, RunFile scratch) throws IOException {
        if (all.size() == 1) {
            return all.get(0).get();
        }
        if (all.size() <= DAYS_AT_ONCE) {
            List<LineCursor> cursors = new ArrayList<>();
            all.forEach(day -> cursors.add(day.get()));
            return new CombinedLines(MergedLines.of(cursors));
        }
        List<RunFile.Run> steps = new ArrayList<>();
        for (int from = 0; from < all.size(); from += DAYS_AT_ONCE) {
            try (LineCursor step = merged(all.subList(from, Math.min(all.size(), from + DAYS_AT_ONCE)), scratch)) {
                steps.add(scratch.write(step));
            }
        }
        return new CombinedLines(scratch.merge(steps));
    }

    /** Values are stored under their keys, and must be sorted anew to bring the sets of each together. */
    private void countSets(long memory) throws IOException {
        try (LineSorter sorter = new LineSorter(memory / 2, resources.tempDir)) {
            for (LocalDate day : asked.days) {
                try (LineCursor lines = linesOf(day, periodOf(day))) {
                    RollupLines.addToSets(lines, columns, sorter::add);
                }
            }
            Reducer.reduce(List.of(query), sorter.sorted(), ranker, ranker::pass);
        }
    }

    /** Writes the rows, which can be done once. Returns the alarms that hold. */
    public List<RaisedAlarm> write(RowSink sink) throws IOException {
        sink.accounts(summary);
        Rows rows = Rows.write(query, ranked(), 0, resources.tempDir, 1, sink);
        warnings.addAll(rows.warnings);
        return rows.alarms;
    }

    /** {@link RankedLine}s, which can be read once. */
    public LineCursor ranked() {
        return ranker.sorted();
    }

    @Override
    public void close() throws IOException {
        ranker.close();
    }
}
