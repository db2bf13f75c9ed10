package logtally.job.hadoop;

import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.SideFile;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.job.Plan;
import logtally.job.Progress;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/** A private directory that the tasks of one job can reach: for its output, and for copies of what they cannot. */
final class Workspace implements Closeable {
    /** If true, every node sees the client's {@code file:} inputs at the same path, so they are not copied. */
    private static final String SHARED_FILES = "logtally.files.shared";

    private static final int COPYING_THREADS = 4;

    private final Storage storage;
    private final URI root;
    private final Cleanup removal;

    private Workspace(Storage storage, URI root) {
        this.storage = storage;
        this.root = root;
        removal = Cleanup.of(() -> storage.delete(root));
    }

    /** Also takes all of the local runner's files, which it would leave behind in a directory shared by all users. */
    static Workspace local(JobSettings settings, Storage storage, Path tempDir) {
        if (tempDir.toAbsolutePath().toString().matches("(?s).*(,|\\$\\{).*")) {
            throw Failure.usage(
                    "Hadoop cannot use " + tempDir + " for its files, with a comma or ${ in the name; set TMPDIR");
        }
        Path root;
        try {
            root = Files.createTempDirectory(tempDir, "logtally-").toAbsolutePath();
        } catch (IOException e) {
            throw Failure.io("cannot create a directory in " + tempDir + " (set TMPDIR to choose another)", e);
        }
        settings.override(MRConfig.LOCAL_DIR, root.resolve("local"));
        settings.override("mapreduce.jobtracker.staging.root.dir", root.resolve("staging"));
        settings.require(ChildProcess.SCRATCH, root);
        return new Workspace(storage, root.toUri());
    }

    /** In the user's own staging directory, which only they can read. */
    static Workspace on(Cluster cluster, JobSettings settings, Storage storage)
            throws IOException, InterruptedException {
        URI staging = storage.locate(
                JobSubmissionFiles.getStagingDir(cluster, settings.job).toString());
        Workspace workspace = new Workspace(storage, storage.child(staging, "logtally-" + UUID.randomUUID()));
        storage.createDirectories(workspace.root);
        return workspace;
    }

    URI output() {
        return storage.child(root, "out");
    }

    void receiveOutputOf(JobSettings settings) {
        FileOutputFormat.setOutputPath(settings.job, new org.apache.hadoop.fs.Path(output()));
    }

    /**
     * The same plan, with the members of its bundles listed. A URL is copied first, as a pipe is, since a task could
     * fetch it only if the job held its secrets.
     */
    Plan resolved(Plan plan, SourceReader reader, Progress progress) {
        return plan.resolved((input, index, streamed) -> {
            progress.update("listing", -1);
            Source file = input.isUrl() || input.isPipe()
                    ? reader.copy(input, storage, storage.child(root, "streamed-" + index))
                    : input;
            return file == null ? List.of() : streamed.sourcesOf(file);
        });
    }

    /** The same slices, read from a copy where the source is a pipe, or a file that only this machine can see. */
    List<Slice> reachable(List<Slice> slices, SourceReader reader, JobSettings settings, Progress progress) {
        boolean copyFiles = !settings.isLocal() && !settings.job.getBoolean(SHARED_FILES, false);
        Set<URI> locations = new HashSet<>();
        List<Source> unreachable = slices.stream()
                .filter(slice -> slice.source.isPipe() || (copyFiles && SliceInputFormat.isLocal(slice)))
                .map(slice -> slice.source.outermost())
                .filter(source -> locations.add(source.location))
                .collect(toList());
        if (unreachable.isEmpty()) {
            return slices;
        }
        if (copyFiles) {
            progress.note("copying " + unreachable.get(0) + (unreachable.size() > 1 ? " and other inputs" : "")
                    + " to the cluster, whose nodes cannot read this machine's files");
        }
        progress.update("copying", -1);
        Map<URI, Source> copies = new ConcurrentHashMap<>();
        Parallel.forEach(unreachable.size(), COPYING_THREADS, index -> {
            Source source = unreachable.get(index);
            URI copy = storage.child(root, "input-" + index);
            copies.put(source.location, source.isPipe() ? reader.spool(source, storage, copy) : copyOf(source, copy));
        });
        return slices.stream()
                .map(slice -> slice.withSource(readFrom(copies.get(slice.source.location), slice.source)))
                .collect(toList());
    }

    private static Source readFrom(@Nullable Source copy, Source source) {
        return copy == null ? source : source.copiedTo(copy.location, source.isPipe() ? copy.size : source.size);
    }

    /** The copy keeps the planned size, so that a file which has grown or shrunk is treated as it would be in place. */
    private Source copyOf(Source source, URI copy) {
        return source.copiedTo(copy(source.name, source.location, copy), source.size);
    }

    /** Under its shipped name, since the distributed cache misreads names with a comma, a colon or a hash. */
    URI copyOf(SideFile file) {
        return copy(file.path, Path.of(file.path).toUri(), storage.child(root, file.shippedName()));
    }

    private URI copy(String name, URI from, URI to) {
        try (InputStream in = storage.open(from, 0);
                OutputStream out = storage.create(to)) {
            in.transferTo(out);
            return to;
        } catch (IOException e) {
            throw Failure.io("cannot copy " + name + " to " + to, e);
        }
    }

    @Override
    public void close() {
        removal.close();
    }
}
