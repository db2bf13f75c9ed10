package logtally.job.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.shuffle.BlockLines;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.ShuffleLine;
import logtally.reducer.CombinedLines;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Merges the {@link BlockLines} of one bucket inside the task's JVM, so that the tallies of a key become one. */
public final class BlockCombiner extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    /** Hadoop's own buffers take most of the task's heap. What is left unmerged, the reducer merges. */
    private static final int HEAP_PER_HELD_BYTE = 32;

    private static final int BLOCK_OVERHEAD_BYTES = 256;

    private final long memory = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE);
    private final Text value = new Text();

    @Override
    public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
            throws IOException {
        LineSink blocks = block -> {
            value.set(block.bytes, block.from, block.length());
            out.collect(key, value);
        };
        while (values.hasNext()) {
            List<BlockLines> held = new ArrayList<>();
            for (long bytes = 0; bytes < memory && values.hasNext(); ) {
                Text block = values.next();
                held.add(BlockLines.ofCopy(block.getBytes(), 0, block.getLength()));
                bytes += block.getLength() + BLOCK_OVERHEAD_BYTES;
            }
            if (overlap(held)) {
                merge(held, blocks);
            } else {
                for (BlockLines block : held) {
                    blocks.accept(block.rest());
                }
            }
        }
    }

    /** Whether the blocks' ranges of keys overlap. Blocks from one flush of a table do not, and need no merging. */
    private static boolean overlap(List<BlockLines> blocks) {
        blocks.sort(Comparator.comparing(BlockLines::first, Span::compare));
        for (int next = 1; next < blocks.size(); next++) {
            ShuffleLine first = new ShuffleLine().set(blocks.get(next).first());
            Span key = new Span().set(first.bytes, first.from, first.memberEnd + 1);
            if (Span.compare(blocks.get(next - 1).last(), key) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static void merge(List<BlockLines> held, LineSink blocks) throws IOException {
        ByteBuilder block = new ByteBuilder();
        new CombinedLines(MergedLines.of(held)).drainTo(line -> {
            if (block.length() >= BlockLines.FULL_BYTES) {
                blocks.accept(block.into(new Span()));
                block.clear();
            }
            block.append(line).appendByte(BlockLines.LINE_END);
        });
        blocks.accept(block.into(new Span()));
    }
}
