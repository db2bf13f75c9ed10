package logtally.nightly;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import logtally.core.Parallel;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.ShuffleLine;
import logtally.nightly.config.Report;
import logtally.nightly.state.Day;
import logtally.nightly.state.Tallies;
import logtally.nightly.state.TallyFileWriter;
import logtally.nightly.state.TallyStore;
import logtally.reducer.CombinedLines;
import org.jspecify.annotations.Nullable;

/** Merges what an engine has counted into the stored tallies, a report's day at a time and without holding its keys. */
final class TallyMerger {
    /** Says which tallies take a report's lines of a day; null if none do. Many threads ask. */
    interface Targets {
        @Nullable
        Tallies of(Report report, int day);
    }

    private final TallyFileWriter writer;
    private final TallyStore store;
    private final EngineRun engineRun;
    private final LineCursor part;
    private final ShuffleLine view = new ShuffleLine();
    private @Nullable Span ahead;

    private TallyMerger(TallyFileWriter writer, TallyStore store, EngineRun engineRun, LineCursor part) {
        this.writer = writer;
        this.store = store;
        this.engineRun = engineRun;
        this.part = part;
    }

    /** Takes a thread for each part. Returns, for each report, how many lines of days before {@code firstKept} were passed over. */
    static AtomicLongArray merge(TallyStore store, EngineRun engineRun, Targets targets, int firstKept)
            throws IOException {
        AtomicLongArray expired = new AtomicLongArray(engineRun.reports.size());
        List<? extends LineCursor> parts = engineRun.outcome.wholePeriods;
        try (TallyFileWriter writer = store.writer()) {
            Parallel.forEach(
                    parts.size(),
                    parts.size(),
                    index -> new TallyMerger(writer, store, engineRun, parts.get(index))
                            .mergePart(targets, firstKept, expired));
        }
        return expired;
    }

    private void mergePart(Targets targets, int firstKept, AtomicLongArray expired) throws IOException {
        ahead = part.next();
        while (ahead != null) {
            int query = view.set(ahead).query();
            int day = Day.parse(view.period());
            byte[] prefix = ShuffleLine.prefix(query, view.period());
            Report report = engineRun.reports.get(query);
            Tallies target = day < firstKept ? null : targets.of(report, day);
            LineCursor fresh = new PrefixRange(prefix);
            if (target == null) {
                long lines = linesIn(fresh);
                expired.addAndGet(query, day < firstKept ? lines : 0);
            } else if (target.tallyFile == null) {
                writer.replace(target, report.name, day, fresh);
            } else {
                try (LineCursor stored = store.read(target, prefix)) {
                    writer.replace(target, report.name, day, new CombinedLines(MergedLines.of(List.of(stored, fresh))));
                }
            }
        }
    }

    private long linesIn(LineCursor lines) throws IOException {
        long count = 0;
        while (lines.nextInto(view)) {
            count += view.count();
        }
        return count;
    }

    /** The part's lines for as long as they have one prefix. It leaves the first that has another in {@link #ahead}. */
    private final class PrefixRange implements LineCursor {
        private final byte[] prefix;
        private boolean handedOut;

        PrefixRange(byte[] prefix) {
            this.prefix = prefix;
        }

        @Override
        public @Nullable Span next() throws IOException {
            if (handedOut) {
                ahead = part.next();
            }
            Span line = ahead;
            handedOut = line != null
                    && Arrays.equals(prefix, 0, prefix.length, line.bytes, line.from, line.from + prefix.length);
            return handedOut ? line : null;
        }
    }
}
