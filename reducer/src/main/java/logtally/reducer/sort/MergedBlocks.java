package logtally.reducer.sort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.shuffle.BlockLines;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/**
 * The lines in the records of {@link BlockLines}, in byte order. The records come sorted by their keys. The blocks of one
 * query and period are merged at a time, through sorted runs on disk if they outgrow the memory.
 */
public final class MergedBlocks implements LineCursor {
    /** A block's objects, and its place in the merge. */
    private static final int BLOCK_OVERHEAD_BYTES = 256;

    private final LineCursor records;
    private final long memory;
    private final Path tempDir;
    private final ByteBuilder prefix = new ByteBuilder();
    private RunFile file;
    private LineCursor ofPeriod = () -> null;
    private @Nullable Span ahead;

    public MergedBlocks(LineCursor records, long memory, Path tempDir) throws IOException {
        this.records = records;
        this.memory = memory;
        this.tempDir = tempDir;
        file = new RunFile(tempDir);
        ahead = records.next();
    }

    @Override
    public @Nullable Span next() throws IOException {
        Span line = ofPeriod.next();
        while (line == null && ahead != null) {
            takePeriod(ahead);
            line = ofPeriod.next();
        }
        return line;
    }

    private void takePeriod(Span first) throws IOException {
        file.close();
        file = new RunFile(tempDir);
        ofPeriod = () -> null;
        prefix.clear().append(first.bytes, first.from, new ShuffleLine().set(first).periodEnd + 1);
        List<LineCursor> held = new ArrayList<>();
        List<RunFile.Run> runs = new ArrayList<>();
        long heldBytes = 0;
        for (; ahead != null && isOfPeriod(ahead); ahead = records.next()) {
            if (heldBytes > memory) {
                runs.add(file.write(MergedLines.of(held)));
                held.clear();
                heldBytes = 0;
            }
            int block = Bytes.indexOf(ahead.bytes, ahead.from + prefix.length(), ahead.to, ShuffleLine.TAB) + 1;
            held.add(BlockLines.ofCopy(ahead.bytes, block, ahead.to));
            heldBytes += ahead.length() + BLOCK_OVERHEAD_BYTES;
        }
        if (!runs.isEmpty()) {
            held.add(file.merge(runs));
        }
        ofPeriod = MergedLines.of(held);
    }

    private boolean isOfPeriod(Span record) {
        return record.length() > prefix.length()
                && Bytes.equal(prefix.bytes(), 0, record.bytes, record.from, prefix.length());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
