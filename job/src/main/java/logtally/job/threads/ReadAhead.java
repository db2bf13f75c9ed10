package logtally.job.threads;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import org.jspecify.annotations.Nullable;

/** Makes the lines of a cursor on a thread of its own, one batch ahead of whoever takes them. */
final class ReadAhead implements LineCursor {
    /** Large enough to make a change of threads rare, small enough to stay in the cache. */
    private static final int BATCH_BYTES = 256 << 10;

    private final LineCursor lines;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(ReadAhead::daemon);
    private final Span line = new Span();
    private Future<ByteBuilder> coming;
    private ByteBuilder batch = new ByteBuilder();
    private int at;

    /** Read and written only by the thread. */
    private boolean drained;

    ReadAhead(LineCursor lines) {
        this.lines = lines;
        coming = refill(new ByteBuilder());
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "logtally-merge");
        thread.setDaemon(true);
        return thread;
    }

    /** The batch comes back empty once the lines have ended. */
    private Future<ByteBuilder> refill(ByteBuilder spare) {
        return thread.submit(() -> {
            spare.clear();
            while (!drained && spare.length() < BATCH_BYTES) {
                Span next = lines.next();
                drained = next == null;
                if (next != null) {
                    spare.append(next).appendByte('\n');
                }
            }
            return spare;
        });
    }

    @Override
    public @Nullable Span next() {
        if (at == batch.length()) {
            ByteBuilder filled = await(coming);
            if (filled.length() == 0) {
                return null;
            }
            coming = refill(batch);
            batch = filled;
            at = 0;
        }
        line.set(batch.bytes(), at, Bytes.indexOf(batch.bytes(), at, batch.length(), '\n'));
        at = line.to + 1;
        return line;
    }

    private static ByteBuilder await(Future<ByteBuilder> work) {
        try {
            return work.get();
        } catch (ExecutionException e) {
            throw Failure.of(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.run("interrupted");
        }
    }

    /** Waits for the batch under way, which may be reading scratch files. */
    @Override
    public void close() throws IOException {
        if (!thread.isShutdown()) {
            Future<ByteBuilder> idle = thread.submit(() -> batch);
            thread.shutdown();
            await(idle);
            lines.close();
        }
    }
}
