package logtally.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import logtally.core.input.Framing;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import org.junit.jupiter.api.Test;

class SplitPackerTest {
    private static final long BLOCK = 128 << 20;

    static Slice slice(int id, long bytes, boolean plain) {
        Source file = new Source("/logs/access.log." + id, URI.create("file:/logs/access.log." + id), bytes, 0);
        return new Slice(id, file.sniffed(plain, Framing.LINES, List.of("combined")), 0, Slice.END);
    }

    @Test
    void keepsEverySliceOnceAndNearlyAllOnAHostThatHoldsIt() {
        Random random = new Random(1);
        Map<Slice, List<String>> hosts = new LinkedHashMap<>();
        for (int id = 0; id < 5000; id++) {
            List<String> replicas = random.ints(0, 20)
                    .distinct()
                    .limit(3)
                    .mapToObj(node -> "node" + node)
                    .toList();
            hosts.put(slice(id, BLOCK, true), replicas);
        }

        List<SliceSplit> splits = new SplitPacker(hosts::get).pack(List.copyOf(hosts.keySet()), 200);

        assertThat(splits).hasSize(200);
        assertThat(splits.stream()
                        .flatMap(split -> split.slices().stream())
                        .mapToInt(slice -> slice.id)
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, 5000).toArray());
        assertThat(splits).allSatisfy(split -> {
            assertThat(split.getLength()).isBetween(23 * BLOCK, 27 * BLOCK);
            assertThat(split.slices()).allMatch(slice -> hosts.get(slice).contains(split.getLocations()[0]));
        });
    }

    @Test
    void makesFewTasksOfSmallFilesOnManyHosts() {
        List<Slice> slices = IntStream.range(0, 1000)
                .mapToObj(id -> slice(id, 20_000, false))
                .toList();

        assertThat(new SplitPacker(slice -> List.of("node" + slice.id % 100)).pack(slices, 3))
                .hasSize(3);
    }

    @Test
    void givesATaskSlicesThatFollowEachOther() {
        List<Slice> slices =
                IntStream.range(0, 30).mapToObj(id -> slice(id, BLOCK, true)).toList();

        assertThat(new SplitPacker(slice -> List.of()).pack(slices, 3))
                .extracting(SliceSplit::slices)
                .containsExactlyInAnyOrder(slices.subList(0, 10), slices.subList(10, 20), slices.subList(20, 30));
    }

    @Test
    void weighsAnArchiveByWhatItUnpacksTo() {
        List<Slice> slices =
                IntStream.range(0, 11).mapToObj(id -> slice(id, BLOCK, id != 5)).toList();

        assertThat(new SplitPacker(slice -> List.of()).pack(slices, 2))
                .extracting(split -> split.slices().size())
                .containsExactlyInAnyOrder(1, 10);
    }
}
