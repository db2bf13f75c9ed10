package logtally.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTableTest {
    private final Query query = new Query.Builder().build();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void partsAreSortedAndHoldEveryCountOnce(int seed) throws IOException {
        Random random = new Random(seed);
        TallyTable table = new TallyTable(0, query, new Hash(seed));
        for (int round = 0; round < 2; round++) {
            Map<String, Integer> expected = new HashMap<>();
            for (int i = 0; i < 20_000; i++) {
                String key = "p".repeat(i % 5000 == 0 ? 300_000 : 8 * random.nextInt(4))
                        + Integer.toString(random.nextInt(1 << (3 * seed)), 3).substring(1);
                table.count(0, Span.of(key));
                expected.merge(key, 1, Integer::sum);
            }
            table.flush();

            List<String> all = new ArrayList<>();
            for (LineCursor part : table.sortedParts(seed)) {
                List<String> lines = new ArrayList<>();
                part.drainTo(line -> lines.add(line.toString()));
                assertThat(lines).isSorted();
                all.addAll(lines);
            }
            table.clear();

            assertThat(all.stream().sorted().toList())
                    .isEqualTo(expected.entrySet().stream()
                            .map(entry -> "0\tall\t" + entry.getKey() + "\t\t" + entry.getValue())
                            .sorted()
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 64, 1000})
    void rangesVisitEachKeyOnce(int ranges) {
        for (int size = 0; size < 300; size++) {
            KeyTable table = new KeyTable(new Hash(size));
            List<Integer> addresses = IntStream.range(0, size)
                    .mapToObj(i -> table.entryOf(i % 3 - 1, Span.of("k" + i / 3)))
                    .sorted()
                    .toList();
            List<Integer> visited = new ArrayList<>();
            for (int range = 0; range < ranges; range++) {
                table.forEachInRange(range, ranges, visited::add);
            }
            assertThat(visited.stream().sorted().toList()).isEqualTo(addresses).doesNotHaveDuplicates();
        }
    }

    /** "Aa" and "BB" collide under the usual polynomial hash, and so does every string of them. */
    @Test
    void keysMadeToCollideSpreadOverTheSlots() {
        KeyTable table = new KeyTable(new Hash(7));
        int[] perRange = new int[256];
        for (int bits = 1 << 16; bits < 1 << 17; bits++) {
            Span key = Span.of(Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"));
            perRange[KeyTable.rangeOf(table.hashOf(0, key.bytes, key.from, key.to), perRange.length)]++;
        }
        assertThat(IntStream.of(perRange).max().orElseThrow()).isLessThan(350);
    }
}
