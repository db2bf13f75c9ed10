package logtally.job.hadoop;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The first failure of each job whose tasks are threads of this process. The local runner has no diagnostics, and
 * would itself fail a job only after all its other tasks had run.
 */
final class LocalFailures {
    private static final Map<String, Throwable> BY_JOB = new ConcurrentHashMap<>();

    private LocalFailures() {}

    static void record(String jobId, Throwable failure) {
        BY_JOB.putIfAbsent(jobId, failure);
    }

    static Optional<Throwable> of(String jobId) {
        return Optional.ofNullable(BY_JOB.get(jobId));
    }
}
