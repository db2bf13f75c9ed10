package logtally.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class SliceInputFormatTest {
    @Test
    void movesAHundredThousandFilesFromTheConfigurationToTheSplits() throws IOException {
        List<Slice> slices = IntStream.range(0, 100_000)
                .mapToObj(id -> SplitPackerTest.slice(id, id, true))
                .toList();
        JobConf job = new JobConf(false);
        SliceInputFormat.setInput(job, slices, Reading.DEFAULT, Block.DEFAULT_SIZE);
        assertThat(job)
                .hasSizeGreaterThan(2)
                .allMatch(property -> property.getValue().length() < 128 << 10);

        job.setInt(SliceInputFormat.SPLITS, 4);
        InputSplit[] splits = new SliceInputFormat().getSplits(job, 1);

        assertThat(job).allMatch(property -> property.getValue().length() < 100);
        Set<String> names = new HashSet<>();
        for (InputSplit split : splits) {
            WritableUtils.clone((SliceSplit) split, job).slices().forEach(slice -> names.add(slice.source.name));
        }
        assertThat(splits).hasSize(4);
        assertThat(names).hasSize(100_000);
    }
}
