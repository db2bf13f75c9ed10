package logtally.core;

import java.io.Closeable;
import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Work that must be undone however a run ends: by {@link #close}, or else when the process is told to stop. */
public final class Cleanup implements AutoCloseable {
    /** Newest first, as nested resources are closed. */
    private static final Deque<Cleanup> PENDING = new ConcurrentLinkedDeque<>();

    private static volatile boolean stopping;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::closeAll, "logtally-cleanup"));
        } catch (IllegalStateException alreadyStopping) {
            // --follow writes its last result after the signal.
            stopping = true;
        }
    }

    private final Closeable action;
    private boolean done;

    private Cleanup(Closeable action) {
        this.action = action;
    }

    public static Cleanup of(Closeable action) {
        Cleanup cleanup = new Cleanup(action);
        PENDING.push(cleanup);
        return cleanup;
    }

    /** Whether the process was told to stop. Failures after that come from the cleanup and are not worth a message. */
    public static boolean isStopping() {
        return stopping;
    }

    private static void closeAll() {
        stopping = true;
        for (Cleanup next = PENDING.peek(); next != null; next = PENDING.peek()) {
            try {
                next.close();
            } catch (RuntimeException e) {
                System.err.println("logtally: " + Printable.of(Failure.of(e).getMessage()));
            }
        }
    }

    /** Runs the action, once. A second caller waits for the first, so the process cannot exit half-way through. */
    @Override
    public synchronized void close() {
        try {
            if (!done) {
                done = true;
                action.close();
            }
        } catch (IOException e) {
            throw Failure.io("cannot clean up", e);
        } finally {
            PENDING.remove(this);
        }
    }
}
