package logtally.formats.web;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Spaces the requests of all connections. */
final class Pacer {
    private final long gapNanos;
    private long nextNanos = System.nanoTime();

    Pacer(double requestsPerSecond) {
        gapNanos = (long) (TimeUnit.SECONDS.toNanos(1) / requestsPerSecond);
    }

    /** Returns when the next request may go. */
    void await() throws InterruptedIOException {
        for (long wait = take(); wait > 0; wait = take()) {
            sleep(wait);
        }
    }

    /** Returns 0 if a request may start now, and otherwise how long to wait. */
    private synchronized long take() {
        long now = System.nanoTime();
        long wait = Math.max(0, nextNanos - now);
        if (wait == 0) {
            nextNanos = now + gapNanos;
        }
        return wait;
    }

    /** A server that asks for a pause means it for every connection. */
    synchronized void holdAll(Duration pause) {
        long now = System.nanoTime();
        nextNanos = now + Math.max(nextNanos - now, pause.toNanos());
    }

    static void sleep(long nanos) throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
