package logtally.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;

/** What an engine leaves: the checked line counts, and the lines of the plan's goal. Close it to free its scratch space. */
public final class Outcome implements Closeable {
    public final SliceCounts sliceCounts;
    /** The reducers' lines in byte order, without the accounts. The cursor can be read only once. */
    public final LineCursor lines;
    /** How far a count may be below the truth: 0 unless {@code --approx} had to drop keys. */
    public final long error;

    /** The same lines, to be read in their place and at once, in cursors that each hold whole periods of a query. */
    public final List<? extends LineCursor> wholePeriods;

    private final Closeable scratch;

    /** Each of {@code parts} is sorted, and no key is in two of them. Fails if a slice was not counted. */
    public Outcome(
            SliceCounts sliceCounts,
            List<? extends LineCursor> parts,
            boolean partedByPeriod,
            long error,
            Closeable scratch) {
        sliceCounts.checkComplete();
        this.sliceCounts = sliceCounts;
        this.lines = MergedLines.of(parts);
        this.wholePeriods = partedByPeriod ? parts : List.of(lines);
        this.error = error;
        this.scratch = scratch;
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            lines.close();
        }
    }
}
