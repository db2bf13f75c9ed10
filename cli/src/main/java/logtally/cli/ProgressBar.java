package logtally.cli;

import java.util.concurrent.TimeUnit;
import logtally.core.Cleanup;
import logtally.job.Progress;
import org.jspecify.annotations.Nullable;

/** Shows a long run's progress on standard error, if that is a terminal, and leaves no trace of it. */
final class ProgressBar implements Progress, AutoCloseable {
    /** A run that is over by then needs no bar. */
    private static final long QUIET_MILLIS = 1000;

    private static final long REDRAW_MILLIS = 200;
    private static final int CELLS = 30;
    private static final String CLEAR_LINE = "\r\033[K";

    private final Streams streams;
    private final long startNanos = System.nanoTime();
    private final @Nullable Cleanup cleanup;
    private volatile String phase = "starting";
    private volatile double done = -1;
    private boolean drawn;
    private boolean stopped;

    ProgressBar(Streams streams) {
        this.streams = streams;
        cleanup = streams.errIsTerminal() ? Cleanup.of(this::stop) : null;
        if (cleanup != null) {
            Thread drawer = new Thread(this::drawUntilStopped, "logtally-progress");
            drawer.setDaemon(true);
            drawer.start();
        }
    }

    @Override
    public void update(String newPhase, double newDone) {
        phase = newPhase;
        done = newDone;
    }

    @Override
    public synchronized void note(String message) {
        erase();
        streams.say(message);
    }

    private synchronized void drawUntilStopped() {
        try {
            for (wait(QUIET_MILLIS); !stopped; wait(REDRAW_MILLIS)) {
                streams.err.print(
                        CLEAR_LINE + line(phase, done, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos)));
                drawn = true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static String line(String phase, double done, long seconds) {
        String clock = seconds / 60 + (seconds % 60 < 10 ? ":0" : ":") + seconds % 60;
        if (done < 0) {
            return phase + " " + clock;
        }
        double share = Math.min(1, done);
        int full = (int) (share * CELLS);
        return phase + " [" + "#".repeat(full) + ".".repeat(CELLS - full) + "] " + (int) (share * 100) + "% " + clock;
    }

    private void erase() {
        if (drawn) {
            streams.err.print(CLEAR_LINE);
            drawn = false;
        }
    }

    private synchronized void stop() {
        stopped = true;
        erase();
    }

    @Override
    public void close() {
        if (cleanup != null) {
            cleanup.close();
        }
    }
}
