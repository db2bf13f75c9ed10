package logtally.job.hadoop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Slice;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.job.Engine;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.job.Resources;
import logtally.job.SliceCounts;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapreduce.Cluster;

/** Runs a plan as one Hadoop Streaming job. */
final class HadoopEngine implements Engine {
    private final Configuration site;
    private final Storage storage;
    private final boolean debug;

    HadoopEngine(Configuration site, Storage storage, boolean debug) {
        this.site = site;
        this.storage = storage;
        this.debug = debug;
    }

    @Override
    public Outcome run(Plan asked, SourceReader reader, Resources resources, Progress progress) {
        if (asked.slices.isEmpty()) {
            return nothingFor(asked);
        }
        JobSettings settings = new JobSettings(site);
        Workspace workspace = null;
        try {
            workspace = workspace(settings, resources);
            Plan plan = workspace.resolved(asked, reader, progress);
            if (plan.slices.isEmpty()) {
                return nothingFor(plan);
            }
            JobShape shape = describe(settings, plan, resources, progress);
            List<Slice> slices = workspace.reachable(shape.slices, reader, settings, progress);
            StreamingJob.setInput(settings, slices, plan, resources);
            StreamingJob.shipSideFiles(settings, plan, workspace::copyOf);
            workspace.receiveOutputOf(settings);
            if (asked.exported != null) {
                StreamingJob.export(settings);
            }
            submission(settings, slices).run(progress, debug);
            progress.update("merging", -1);
            if (asked.exported != null) {
                PartFiles.moveDays(storage, workspace.output(), asked.exported);
            }
            SliceCounts sliceCounts = new SliceCounts(plan.queries.size(), shape.slices);
            Outcome outcome = new Outcome(
                    sliceCounts,
                    PartFiles.read(storage, workspace.output(), sliceCounts),
                    /* partedByPeriod= */ false,
                    0,
                    workspace);
            workspace = null;
            return outcome;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.run("interrupted");
        } catch (IOException | RuntimeException | FSError e) {
            Failure failure = e instanceof Failure ? (Failure) e : Diagnostics.of("cannot run the job", e);
            throw settings.isLocal() ? Diagnostics.namingFullDisk(failure, resources.tempDir) : failure;
        } finally {
            if (workspace != null) {
                workspace.close();
            }
        }
    }

    private static Outcome nothingFor(Plan plan) {
        return new Outcome(
                new SliceCounts(plan.queries.size(), List.of()), List.of(), /* partedByPeriod= */ false, 0, () -> {});
    }

    private Workspace workspace(JobSettings settings, Resources resources) throws IOException, InterruptedException {
        if (settings.isLocal()) {
            return Workspace.local(settings, storage, resources.tempDir);
        }
        Cluster cluster = new Cluster(settings.job);
        try {
            return Workspace.on(cluster, settings, storage);
        } finally {
            cluster.close();
        }
    }

    private JobShape describe(JobSettings settings, Plan plan, Resources resources, Progress progress) {
        JobShape shape =
                new JobShape(plan, resources, settings, () -> settings.isLocal() ? resources.width : slots(progress));
        if (shape.reducers < shape.reducersAsked) {
            progress.note("using " + shape.reducers + " reducers, not " + shape.reducersAsked
                    + ": in local mode each starts a JVM on this machine, and the result is the same");
        }
        StreamingJob.describe(settings, plan, shape, resources, debug);
        return shape;
    }

    /** YARN has no slots, and answers with ten for each node. */
    private int slots(Progress progress) {
        SlowWaitNotice notice = new SlowWaitNotice(progress);
        try (notice;
                JobClient client = new JobClient(site)) {
            return client.getClusterStatus().getMaxMapTasks();
        } catch (IOException e) {
            throw Diagnostics.of("cannot reach the cluster", e);
        }
    }

    private static Submission submission(JobSettings settings, List<Slice> slices) throws IOException {
        if (settings.isLocal()) {
            return new LocalSubmission(
                    settings, slices.stream().mapToLong(Slice::storedBytes).sum());
        }
        settings.job.setJar(
                ChildProcess.jar().orElseThrow(() -> Failure.usage("only logtally.jar can run a job on a cluster")));
        return new ClusterSubmission(settings);
    }

    @Override
    public String explain(Plan plan, Resources resources) {
        JobSettings settings = new JobSettings(site);
        JobShape shape = describe(settings, plan, resources, Progress.SILENT);
        try {
            StreamingJob.setInput(settings, shape.slices, plan, resources);
        } catch (IOException e) {
            throw Failure.of(e);
        }
        StreamingJob.shipSideFiles(settings, plan, file -> Path.of(file.path).toUri());
        return plan.inflater() + JobDescription.of(settings, plan, shape);
    }
}
