package logtally.nightly.follow;

import java.io.Closeable;
import java.io.IOException;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.RankedLine;
import logtally.job.RejectCheck;

/** The answer at one moment. */
public final class LiveResult implements Closeable {
    public final RejectCheck accounts;
    /** What the files were last seen to hold beyond what was read. */
    public final long bytesBehind;
    /** How long readers have had to wait for the mappers, in all. */
    public final long waitedNanos;

    private final SortedRun ranked;

    LiveResult(RejectCheck accounts, SortedRun ranked, long bytesBehind, long waitedNanos) {
        this.accounts = accounts;
        this.ranked = ranked;
        this.bytesBehind = bytesBehind;
        this.waitedNanos = waitedNanos;
    }

    /** The {@link RankedLine}s, from the first, each time. */
    public LineCursor lines() {
        return ranked.lines();
    }

    @Override
    public void close() throws IOException {
        ranked.close();
    }
}
