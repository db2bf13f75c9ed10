package logtally.reducer.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
    @TempDir
    Path dir;

    /** Three writers, the shuffle's sort by key, and one reducer for each bucket. */
    @ParameterizedTest
    @CsvSource({"1, 100000000", "3, 0", "40, 3000"})
    void everyLineReachesOneReducerInOrder(int buckets, long memory) throws IOException {
        Random random = new Random(buckets);
        List<String> sent = new ArrayList<>();
        List<String> records = new ArrayList<>();
        for (int task = 0; task < 3; task++) {
            List<String> lines = new ArrayList<>();
            while (lines.size() < 20_000) {
                String key = "/é" + random.nextInt(5000) + (random.nextInt(9000) == 0 ? "x".repeat(300_000) : "");
                lines.add(random.nextInt(2) * 9 + 1 + "\t2025-03-1" + random.nextInt(2) + "\t" + key + "\t\t1");
            }
            Collections.sort(lines);
            Collections.shuffle(lines.subList(100, 300), random);
            BlockWriter writer = new BlockWriter(buckets, new Hash(7), dir, record -> records.add(record.toString()));
            for (String line : lines) {
                writer.accept(Span.of(line));
            }
            writer.flush();
            sent.addAll(lines);
        }
        assertThat(records.size()).isLessThan(sent.size() / 100);

        Map<String, List<String>> byBucket = new TreeMap<>();
        Collections.sort(records);
        records.forEach(record -> byBucket.computeIfAbsent(record.split("\t", 4)[2], unused -> new ArrayList<>())
                .add(record));
        List<String> received = new ArrayList<>();
        Set<String> ofOthers = new HashSet<>();
        for (List<String> ofReducer : byBucket.values()) {
            List<String> lines = merged(ofReducer, memory);
            assertThat(lines).isSorted().noneMatch(ofOthers::contains);
            ofOthers.addAll(lines);
            received.addAll(lines);
        }
        Collections.sort(sent);
        Collections.sort(received);
        assertThat(byBucket).hasSize(buckets);
        assertThat(received).isEqualTo(sent);
    }

    private List<String> merged(List<String> records, long memory) throws IOException {
        Iterator<String> next = records.iterator();
        List<String> lines = new ArrayList<>();
        try (LineCursor merged = new MergedBlocks(() -> next.hasNext() ? Span.of(next.next()) : null, memory, dir)) {
            merged.drainTo(line -> lines.add(line.toString()));
        }
        return lines;
    }
}
