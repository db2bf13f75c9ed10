package logtally.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;

/** What an engine leaves: the checked accounts, and the lines of the plan's goal. Close it to free its scratch space. */
public final class Outcome implements Closeable {
    public final Ledger ledger;
    /** In byte order, with no accounts among them. They can be read once. */
    public final LineCursor lines;
    /** How far a count may be below the truth: 0 unless {@code --approx} had to drop keys. */
    public final long error;

    private final Closeable scratch;

    /** Each of {@code parts} is sorted, and no key is in two of them. Fails if the ledger lacks a slice. */
    public Outcome(Ledger ledger, List<? extends LineCursor> parts, long error, Closeable scratch) {
        ledger.checkWhole();
        this.ledger = ledger;
        this.lines = MergedLines.of(parts);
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
