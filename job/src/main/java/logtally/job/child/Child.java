package logtally.job.child;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.query.Export;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;
import logtally.core.shuffle.LineOutput;
import logtally.core.shuffle.LineSink;
import logtally.formats.storage.ChannelInput;
import logtally.formats.write.DayFiles;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.ResultLayout;
import logtally.job.FileLines;
import logtally.job.ReduceStage;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.Rows;
import logtally.reducer.sort.BlockWriter;
import logtally.reducer.sort.MergedBlocks;

/**
 * The process that a streaming task pipes its records through. It loads nothing of Hadoop. Its arguments are its role,
 * and the file in which to leave a {@link FailureNote}, since Hadoop passes on only the exit status.
 */
public final class Child {
    public static final String MAP = "map";
    /** The mapper of a job with no reducers, which writes the files of an export. */
    public static final String EXPORT = "export";

    public static final String REDUCE_TO_PARTS = "reduce";

    /** For a job that gives each day to one reducer, as the command of {@code --explain} does. */
    public static final String REDUCE_TO_FILES = "reduce-to-files";

    /** Tables may fill this part of the heap, which leaves room to grow them and to collect garbage. */
    public static final int HEAP_PER_TABLE_BYTE = 3;

    private Child() {}

    public static void main(String[] args) throws IOException {
        boolean debug = false;
        try {
            InputStream in =
                    new BufferedInputStream(new ChannelInput(new FileInputStream(FileDescriptor.in).getChannel()));
            Frames.Reader frames = new Frames.Reader(in);
            ChildTask task = frames.task();
            debug = task.debug;
            long memory = Math.min(task.memory, Runtime.getRuntime().maxMemory() / HEAP_PER_TABLE_BYTE);
            Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
            OutputStream stdout = new FileOutputStream(FileDescriptor.out);
            LineOutput out = new LineOutput(stdout);
            if (args[0].equals(MAP)) {
                BlockWriter blocks = new BlockWriter(task.buckets, task.hash(), scratch, out);
                new MapChild(task, memory, blocks, new FileOutputStream(FileDescriptor.err)).run(frames);
                blocks.flush();
            } else if (args[0].equals(EXPORT)) {
                export(task, frames, memory, scratch, out);
            } else {
                try (LineCursor sorted = new MergedBlocks(new LineInput(in), memory / 2, scratch)) {
                    if (args[0].equals(REDUCE_TO_PARTS)) {
                        ReduceStage.run(task.plan, sorted, task.keyOrder(), memory, scratch, new PartLines(out));
                    } else {
                        reduceToFiles(task, sorted, memory, scratch, stdout);
                    }
                }
            }
            out.flush();
        } catch (IOException | RuntimeException | Error e) {
            fail(e, Path.of(args[1]), debug);
        }
    }

    /** The accounts come last, since the lines of each file must come together. */
    private static void export(ChildTask task, Frames.Reader frames, long memory, Path scratch, LineSink out)
            throws IOException {
        ByteBuilder accounts = new ByteBuilder();
        MapChild mapper = new MapChild(
                task, memory, line -> accounts.append(line).appendByte('\n'), new FileOutputStream(FileDescriptor.err));
        Export export = requireNonNull(task.plan.queries.get(0).export);
        try (DayFiles files = new DayFiles(export, name -> new FileChunks(name, out), 0, memory, scratch)) {
            mapper.stage.exportTo(files.sink);
            mapper.run(frames);
            files.finish();
        }
        accounts.writeTo(new FileChunks("0." + PartLines.ACCOUNTS, out));
    }

    private static void reduceToFiles(ChildTask task, LineCursor sorted, long memory, Path scratch, OutputStream out)
            throws IOException {
        Query query = task.plan.queries.get(0);
        try (Ranker ranker = new Ranker(memory, scratch)) {
            Reducer.reduce(List.of(query), sorted, task.keyOrder(), ranker, counts -> {});
            ResultLayout layout = new ResultLayout(query, OutputFormat.CSV, /* partitioned= */ false);
            Rows.write(query, ranker.sorted(), 0, scratch, 1, FileLines.of(layout, out));
        }
    }

    private static void fail(Throwable thrown, Path note, boolean debug) {
        if (debug) {
            thrown.printStackTrace(System.err);
        }
        Failure failure = thrown instanceof OutOfMemoryError
                ? Failure.run("a task ran out of memory; lower --max-line, or raise --memory (on a cluster,"
                        + " mapreduce.map.memory.mb and mapreduce.reduce.memory.mb)")
                : Failure.of(thrown);
        try {
            Files.writeString(note, FailureNote.of(failure));
        } catch (IOException e) {
            System.err.println("logtally: " + Printable.of(failure.getMessage()));
        }
        System.exit(failure.exitStatus());
    }
}
