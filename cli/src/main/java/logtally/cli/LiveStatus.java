package logtally.cli;

import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import logtally.core.account.LineCounts;
import logtally.nightly.follow.Follow;
import logtally.nightly.follow.LiveResult;
import org.jspecify.annotations.Nullable;

/** How a followed run is doing, from one result to the next. */
final class LiveStatus {

    private static final long MEGABYTE = 1 << 20;

    private long nanos = System.nanoTime();
    private long lines;
    private long rejected;
    private long waitedNanos;
    private long linesPerSecond;
    private long bytesBehind;
    private boolean holdsWriterBack;

    void update(LiveResult result) {
        LineCounts total = result.accounts.summary.total;
        long now = System.nanoTime();
        linesPerSecond = Math.round((total.lines() - lines) * (double) TimeUnit.SECONDS.toNanos(1) / (now - nanos));
        holdsWriterBack = result.waitedNanos - waitedNanos > (now - nanos) / 4;
        nanos = now;
        lines = total.lines();
        rejected = total.rejected;
        waitedNanos = result.waitedNanos;
        bytesBehind = result.bytesBehind;
    }

    /** Says how far reading is behind; null while it keeps up. For a pipe, the amount is not known. */
    @Nullable
    String lag() {
        if (bytesBehind >= Follow.NOTABLE_BACKLOG_BYTES) {
            return bytesBehind / MEGABYTE + " MB behind";
        }
        return holdsWriterBack && bytesBehind == 0 ? "behind: the pipe's writer has to wait" : null;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d lines | %,d a second | %,d rejected | %s",
                lines,
                linesPerSecond,
                rejected,
                Objects.requireNonNullElse(lag(), "up to date"));
    }
}
