package logtally.reducer.sort;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.table.Entries;
import logtally.core.table.EntrySorter;
import org.jspecify.annotations.Nullable;

/** Puts lines in byte order within a bound on memory, spilling sorted runs to disk. Lines hold no NUL. */
public final class LineSorter implements Closeable {
    /** The heap for one line's address and cached first word, allowing for the moment when their array doubles. */
    private static final int ITEM_OVERHEAD_BYTES = 6 * Long.BYTES;

    private final long memory;
    private final RunFile file;
    private final List<RunFile.Run> runs = new ArrayList<>();
    private final Entries entries = new Entries();
    private long[] items = new long[Long.SIZE];
    private int count;

    public LineSorter(long memory, Path tempDir) {
        this.memory = Math.min(memory, Entries.MAX_BYTES);
        file = new RunFile(tempDir);
    }

    public void add(Span line) {
        if (2 * count == items.length) {
            items = Arrays.copyOf(items, 2 * items.length);
        }
        items[count++] = entries.append(0, line.bytes, line.from, line.to);
        if (entries.retainedBytes() + (long) count * ITEM_OVERHEAD_BYTES > memory) {
            runs.add(file.write(sortHeld()));
            entries.clear();
            count = 0;
        }
    }

    /** Ends the adding. The cursor is good until {@link #close}. */
    public LineCursor sorted() {
        return runs.isEmpty() ? sortHeld() : MergedLines.of(List.of(sortHeld(), file.merge(runs)));
    }

    private LineCursor sortHeld() {
        Arrays.fill(items, count, 2 * count, 0);
        EntrySorter.sort(entries, items, count);
        return new LineCursor() {
            private final Span line = new Span();
            private final int[] coming = new int[Entries.PREFETCHED];
            private int next;
            private int prefetched;

            @Override
            public @Nullable Span next() {
                if (next == prefetched) {
                    prefetched = entries.prefetchSorted(items, next, count, coming);
                }
                return next == count ? null : entries.key((int) items[next++], line);
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
