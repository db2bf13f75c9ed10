package logtally.job.hadoop;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.Failure;
import logtally.job.Progress;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

/** A job on YARN. */
final class ClusterSubmission extends Submission {
    private static final int POLL_MILLIS = 300;
    private static final int EVENTS_AT_ONCE = 1000;
    private static final int RETRIES_NOTED = 3;

    /** The failure of each task's latest attempt. It is removed when an attempt succeeds. */
    private final Map<String, Failure> failing = new LinkedHashMap<>();

    private int events;
    private int retries;

    ClusterSubmission(JobSettings settings) throws IOException {
        super(settings);
    }

    @Override
    void announce(Progress progress) {
        progress.note(application() + " is at " + job.getTrackingURL());
    }

    private String application() {
        return job.getJobID().toString().replaceFirst("^job", "application");
    }

    @Override
    void watch(JobStatus status, Progress progress) throws IOException, InterruptedException {
        if (status.getState() == JobStatus.State.PREP) {
            progress.update("waiting for the cluster", -1);
        } else {
            show(status.getMapProgress(), status, progress);
            readEvents(progress);
        }
        Thread.sleep(POLL_MILLIS);
    }

    /** Causes are fetched as they come, since without a history server they vanish with the application. */
    private void readEvents(Progress progress) throws IOException, InterruptedException {
        TaskCompletionEvent[] batch;
        do {
            batch = job.getTaskCompletionEvents(events, EVENTS_AT_ONCE);
            events += batch.length;
            for (TaskCompletionEvent event : batch) {
                take(event, progress);
            }
        } while (batch.length == EVENTS_AT_ONCE);
    }

    private void take(TaskCompletionEvent event, Progress progress) throws IOException, InterruptedException {
        String task = event.getTaskAttemptId().getTaskID().toString();
        TaskCompletionEvent.Status status = event.getStatus();
        if (status == TaskCompletionEvent.Status.SUCCEEDED) {
            failing.remove(task);
        } else if (status == TaskCompletionEvent.Status.FAILED || status == TaskCompletionEvent.Status.TIPFAILED) {
            String[] said = job.getTaskDiagnostics(event.getTaskAttemptId());
            Failure failure = Diagnostics.of(task + " failed", said == null ? "" : String.join("\n", said));
            Failure earlier = failing.put(task, failure);
            if (earlier == null && status == TaskCompletionEvent.Status.FAILED && ++retries <= RETRIES_NOTED) {
                progress.note(task + " will be tried again: " + failure.getMessage());
            }
        }
    }

    @Override
    Failure failure(JobStatus status) throws IOException, InterruptedException {
        removeStaging(); // An application that never started, or was killed by force, has not.
        if (status.getState() == JobStatus.State.KILLED) {
            return Failure.run(application() + " was killed");
        }
        readEvents(Progress.SILENT);
        String info = String.valueOf(status.getFailureInfo());
        return failing.entrySet().stream()
                .filter(task -> info.contains(task.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(() -> Diagnostics.of(application() + " failed", info));
    }

    @Override
    void kill() throws IOException {
        job.killJob();
        removeStaging();
    }

    private void removeStaging() throws IOException {
        Path staging = new Path(job.getConfiguration().get(MRJobConfig.MAPREDUCE_JOB_DIR));
        staging.getFileSystem(job.getConfiguration()).delete(staging, true);
    }
}
