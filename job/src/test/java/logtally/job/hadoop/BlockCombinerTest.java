package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.reducer.sort.BlockWriter;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockCombinerTest {
    /** A block is written as {@code key=count key=count}. */
    private static List<String> combined(String... blocks) throws IOException {
        List<String> out = new ArrayList<>();
        new BlockCombiner()
                .reduce(
                        new Text("0\tall\t0"),
                        Stream.of(blocks)
                                .map(block -> new Text(block.replaceAll("(\\w+)=(\\d+) ?", "0\tall\t$1\t\t$2\0")))
                                .iterator(),
                        (key, block) -> out.add(block.toString()
                                .replaceAll("0\tall\t(\\w+)\t\t(\\d+)\0", "$1=$2 ")
                                .strip()),
                        Reporter.NULL);
        return out;
    }

    @Test
    void addsUpTheKeysOfBlocksThatOverlap() throws IOException {
        assertThat(combined("b=1 d=2", "a=5 d=3 e=1")).containsExactly("a=5 b=1 d=5 e=1");
        assertThat(combined("a=1 b=2", "b=3 c=1")).containsExactly("a=1 b=5 c=1");
    }

    @Test
    void passesOnBlocksThatFollowEachOther() throws IOException {
        assertThat(combined("c=1 d=2", "a=5 b=3")).containsExactly("a=5 b=3", "c=1 d=2");
    }

    @Test
    void bucketsGoToTheReducersInTurn(@TempDir Path dir) throws IOException {
        JobConf job = new JobConf(false);
        job.setKeyFieldPartitionerOptions("-k1,3");
        KeyFieldBasedPartitioner<Text, Text> partitioner = new KeyFieldBasedPartitioner<>();
        partitioner.configure(job);
        Set<Integer> reducers = new HashSet<>();
        BlockWriter writer = new BlockWriter(64, new Hash(1), dir, record -> {
            String key = record.toString().replaceFirst("(?s)\t0\tall\t.*", "");
            reducers.add(partitioner.getPartition(new Text(key), new Text(), 64));
        });
        for (int key = 1000; key < 3000; key++) {
            writer.accept(Span.of("0\tall\t" + key + "\t\t1"));
        }
        writer.flush();

        assertThat(reducers).hasSize(64);
    }
}
