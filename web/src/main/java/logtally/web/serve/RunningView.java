package logtally.web.serve;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import logtally.core.Failure;
import logtally.job.Progress;
import logtally.web.http.Response;
import logtally.web.page.ExplorePage;
import org.apache.commons.io.function.IOFunction;

/** The work on one view of the logs. It tells its browser how far it is, and so learns when that has left. */
final class RunningView implements Response.Sequel, Progress {
    private static final int PULSE_MILLIS = 250;

    private final ThreadPoolExecutor workers;
    private final FutureTask<ExplorePage.Ending> task;
    private volatile String phase = "waiting for other views";
    private volatile double done = -1;

    /** Throws {@link RejectedExecutionException} if too many views wait already. */
    RunningView(ThreadPoolExecutor workers, IOFunction<Progress, ExplorePage.Ending> work) {
        this.workers = workers;
        task = new FutureTask<>(() -> {
            update("opening the logs", -1);
            return work.apply(this);
        });
        workers.execute(task);
    }

    @Override
    public void update(String newPhase, double newDone) {
        if (task.isCancelled()) {
            throw Failure.run("the browser has left");
        }
        phase = newPhase;
        done = newDone;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        while (true) {
            out.flush();
            try {
                task.get(PULSE_MILLIS, TimeUnit.MILLISECONDS).write(out);
                return;
            } catch (TimeoutException notYet) {
                new ExplorePage.Waiting(phase, done).write(out);
            } catch (ExecutionException e) {
                Throwable cause = Objects.requireNonNull(e.getCause());
                ExplorePage.Ending.refusal(Failure.of(cause).getMessage(), null).write(out);
                return;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    /** The work is not interrupted, so it keeps its place until all its threads have ended and its memory is free. */
    @Override
    public void close() {
        task.cancel(false);
        workers.remove(task);
    }
}
