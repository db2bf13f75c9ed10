package logtally.job.hadoop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import logtally.job.Progress;

/** Says what the run is waiting for, if it takes long. Hadoop retries for a quarter of an hour, and its log is silent. */
final class Reminder implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 45;

    private final Future<?> note;

    private Reminder(Progress progress, String message) {
        note = CompletableFuture.runAsync(
                () -> progress.note(message), CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    static Reminder ofResourceManager(Progress progress) {
        return new Reminder(progress, "still waiting for YARN's resource manager; --debug shows where it is sought");
    }

    @Override
    public void close() {
        note.cancel(false);
    }
}
