package logtally.job.hadoop;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import logtally.core.Failure;
import logtally.job.Progress;
import logtally.job.child.Counters;
import org.apache.hadoop.mapreduce.JobStatus;

/** A job whose tasks are threads of this process. */
final class LocalSubmission extends Submission {
    private static final int POLL_MILLIS = 10;

    /** Adding up the counters costs more than a look at the status. */
    private static final int POLLS_PER_UPDATE = 20;

    private static final int POLLS_BEFORE_FORCE = 500;
    private static final String FAILED = "the job failed";

    private final long storedBytes;
    private int polls;

    LocalSubmission(JobSettings settings, long storedBytes) throws IOException {
        super(settings);
        this.storedBytes = storedBytes;
    }

    @Override
    void announce(Progress progress) {
        progress.update("mapping", 0);
    }

    @Override
    void watch(JobStatus status, Progress progress) throws IOException, InterruptedException {
        Optional<Throwable> failed = LocalFailures.of(id());
        if (failed.isPresent()) {
            throw Diagnostics.of(FAILED, failed.get());
        }
        if (++polls % POLLS_PER_UPDATE == 0) {
            // A child that reads its files itself is far behind the progress that Hadoop sees.
            long read = job.getCounters()
                    .findCounter(Counters.GROUP, Counters.BYTES)
                    .getValue();
            show((double) read / Math.max(1, storedBytes), status, progress);
        }
        Thread.sleep(POLL_MILLIS);
    }

    /** The local runner marks a job as failed just before it logs why. */
    @Override
    Failure failure(JobStatus status) throws InterruptedException {
        for (int poll = 0; poll < POLLS_PER_UPDATE && LocalFailures.of(id()).isEmpty(); poll++) {
            Thread.sleep(POLL_MILLIS);
        }
        return LocalFailures.of(id())
                .map(thrown -> Diagnostics.of(FAILED, thrown))
                .orElseGet(() -> Diagnostics.of(FAILED, ""));
    }

    /**
     * Told to kill a job, the local runner waits for no task, and they would go on writing where we clean up. So the
     * children are killed, which makes the tasks fail, and the job ends after the last of them.
     */
    @Override
    void kill() throws IOException {
        for (int poll = 0; poll < POLLS_BEFORE_FORCE && !job.isComplete(); poll++) {
            killChildren();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
        if (!job.isComplete()) {
            job.killJob();
            killChildren();
        }
    }

    private void killChildren() {
        String mark = ChildProcess.mark(id());
        ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(mark))
                .forEach(ProcessHandle::destroyForcibly);
    }

    private String id() {
        return job.getJobID().toString();
    }
}
