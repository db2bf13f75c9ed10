package logtally.job.child;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import logtally.core.account.LineCounts;
import logtally.core.bytes.Span;
import logtally.core.shuffle.ShuffleLine;

/**
 * The counters on the job's page, which a streaming child raises by lines on its standard error. They only show
 * progress: a result's line counts travel with its data.
 */
public final class Counters {
    public static final String GROUP = "logtally";
    public static final String BYTES = "Stored bytes read";

    private static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Not a PrintStream: once the task is gone, a failed write must end its child. */
    private final OutputStream err;

    private final ShuffleLine line = new ShuffleLine();
    private LineCounts lines = new LineCounts();
    private long bytes;
    private long lastReport = System.nanoTime();

    Counters(OutputStream err) {
        this.err = err;
    }

    /** Reports only the first query's accounts, since all queries see the same lines. */
    void addCounts(Span countsLine) {
        if (line.set(countsLine).query() == 0) {
            lines.merge(line.account(), 0);
        }
    }

    void addBytes(long more) throws IOException {
        bytes += more;
        if (System.nanoTime() - lastReport > REPORT_NANOS) {
            report();
        }
    }

    void report() throws IOException {
        String text = increment(BYTES, bytes)
                + increment("Lines counted", lines.counted)
                + increment("Lines filtered", lines.filtered)
                + increment("Lines rejected", lines.rejected)
                + increment("Lines skipped", lines.skipped);
        err.write(text.getBytes(US_ASCII));
        bytes = 0;
        lines = new LineCounts();
        lastReport = System.nanoTime();
    }

    private static String increment(String name, long amount) {
        return "reporter:counter:" + GROUP + "," + name + "," + amount + "\n";
    }
}
