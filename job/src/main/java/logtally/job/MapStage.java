package logtally.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import logtally.core.bytes.Hash;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.query.SideFile;
import logtally.core.result.RecordSink;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.Entries;
import logtally.core.table.TallyTable;
import logtally.mapper.BlockMapper;

/** The map stage of a streaming job: blocks in, shuffle lines out. A full table is flushed, since the shuffle merges. */
public final class MapStage {
    private final BlockMapper mapper;
    private final long memory;
    private final KeyOrder order;
    private final LineSink out;

    /** Stages whose lines are to meet must share their {@code hash}, unless the order is plain. */
    public MapStage(
            Plan plan, Function<SideFile, Path> sideFiles, long memory, Hash hash, KeyOrder order, LineSink out) {
        mapper = new BlockMapper(plan.queries, plan.reading, sideFiles, hash);
        this.order = order;
        this.memory = Math.min(memory, Entries.MAX_BYTES);
        this.out = out;
    }

    /** Sends records to the sink in place of counting them. The plan must have just one query. */
    public void exportTo(RecordSink sink) {
        mapper.exportTo(sink);
    }

    /** The blocks of one slice, in order, and then {@link #endSlice}. */
    public void map(Slice slice, Block block) throws IOException {
        mapper.map(slice, block);
        if (mapper.retainedBytes() > memory) {
            flush();
        }
    }

    public void endSlice(Slice slice, SliceEnd end) throws IOException {
        mapper.endSlice(slice, end);
        mapper.drainAccounts((query, id, counts) -> out.accept(ShuffleLine.ofAccount(query, id, counts)));
    }

    /** Writes all that the tables hold. Call it after the last slice. */
    public void flush() throws IOException {
        mapper.finish();
        for (TallyTable table : mapper.tables()) {
            table.sortedParts(1, order).get(0).drainTo(out);
            table.clear();
        }
    }
}
