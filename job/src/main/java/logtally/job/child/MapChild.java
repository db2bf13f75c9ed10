package logtally.job.child;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.kernel.Kernels;
import logtally.core.query.SideFile;
import logtally.core.shuffle.LineSink;
import logtally.formats.hadoop.SliceRecord.Kind;
import logtally.formats.read.SourceReader;
import logtally.formats.split.BlockReader;
import logtally.formats.storage.LocalStorage;
import logtally.job.MapStage;
import org.jspecify.annotations.Nullable;

/** Feeds the map stage from frames, or from the files that they name. */
final class MapChild {
    final MapStage stage;
    private final SourceReader files;
    private final Counters counters;
    private final Block block = new Block();

    /** While a slice ends, the stage writes line counts and nothing else. */
    private boolean writingCounts;

    MapChild(ChildTask task, long memory, LineSink out, OutputStream err) {
        Kernels.chooseFor(task.textBytes);
        counters = new Counters(err);
        files = new SourceReader(new LocalStorage(), task.plan.reading, task.blockSize, InputStream.nullInputStream());
        stage = new MapStage(task.plan, MapChild::sideFile, memory, task.hash(), task.keyOrder(), line -> {
            if (writingCounts) {
                counters.addCounts(line);
            }
            out.accept(line);
        });
    }

    /** On a cluster it has been shipped to the task's directory. A local task shares the client's. */
    private static Path sideFile(SideFile file) {
        Path shipped = Path.of(file.shippedName());
        return Files.exists(shipped) ? shipped : Path.of(file.path);
    }

    void run(Frames.Reader frames) throws IOException {
        for (Kind kind = frames.next(); kind != null; kind = frames.next()) {
            if (kind == Kind.UNREAD) {
                mapFile(Slice.read(frames.body()));
            } else {
                expect(Kind.START, kind, frames);
                mapFrames(Slice.read(frames.body()), frames);
            }
        }
        stage.flush();
        counters.report();
    }

    private void mapFile(Slice slice) throws IOException {
        try (BlockReader reader = files.open(slice)) {
            long counted = 0;
            while (reader.next(block)) {
                stage.map(slice, block);
                counters.addBytes(reader.storedBytes() - counted);
                counted = reader.storedBytes();
            }
            endSlice(slice, reader.end(), counted);
        }
    }

    private void mapFrames(Slice slice, Frames.Reader frames) throws IOException {
        Kind kind = frames.next();
        for (; kind == Kind.BLOCK; kind = frames.next()) {
            frames.block(block);
            stage.map(slice, block);
        }
        expect(Kind.END, kind, frames);
        endSlice(slice, SliceEnd.read(frames.body()), 0);
    }

    private static void expect(Kind wanted, @Nullable Kind kind, Frames.Reader frames) throws IOException {
        if (kind == Kind.FAILURE) {
            throw FailureNote.find(frames.body().text()).orElseThrow();
        }
        if (kind != wanted) {
            throw Failure.run("a map task stopped in the middle of its input");
        }
    }

    private void endSlice(Slice slice, SliceEnd end, long bytesCounted) throws IOException {
        writingCounts = true;
        stage.endSlice(slice, end);
        writingCounts = false;
        counters.addBytes(end.storedBytes - bytesCounted);
    }
}
