package logtally.core.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.measure.Accumulator;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTableTest {
    private final Query query = new Query.Builder().build();
    private final OneRow row = new OneRow();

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
                row.add(table, 0, Span.of(key));
                expected.merge(key, 1, Integer::sum);
            }

            List<String> all = new ArrayList<>();
            for (LineCursor part : table.sortedParts(seed, KeyOrder.PLAIN)) {
                List<String> lines = linesOf(part);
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
    @ValueSource(ints = {1, 3, 1024})
    void taggedPartsAreSortedAndHoldThePlainLines(int count) throws IOException {
        List<String> untagged = new ArrayList<>();
        List<LineCursor> tagged = tableWithMembers().sortedParts(count, KeyOrder.TAGGED);
        Map<String, String> tags = new HashMap<>();
        for (int part = 0; part < count; part++) {
            List<String> lines = linesOf(tagged.get(part));
            assertThat(lines).isSorted();
            for (String line : lines) {
                String[] columns = line.split("\t", -1);
                String tag = columns[2].substring(0, KeyOrder.TAGGED.tagBytes);
                columns[2] = columns[2].substring(tag.length());
                assertThat(tags.computeIfAbsent(columns[1] + columns[2], unused -> tag))
                        .isEqualTo(tag);
                untagged.add(String.join("\t", columns));
            }
        }
        assertThat(untagged.stream().sorted().toList())
                .isEqualTo(linesOf(
                        tableWithMembers().sortedParts(1, KeyOrder.PLAIN).get(0)));
        assertThat(tags).hasSize(30_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 1024})
    void aPlainPartHoldsWholePeriods(int count) throws IOException {
        List<String> periods = new ArrayList<>();
        for (LineCursor part : tableWithMembers().sortedParts(count, KeyOrder.PLAIN)) {
            List<String> lines = linesOf(part);
            assertThat(lines).isSorted();
            lines.stream().map(line -> line.split("\t", -1)[1]).distinct().forEach(periods::add);
        }
        assertThat(periods).containsExactlyInAnyOrder("9999-12-31", "0001-01-01", "1970-01-01");
    }

    /** It has enough keys for some to share a tag, in the first and last days that a line can have. */
    private TallyTable tableWithMembers() {
        Query.Builder builder = new Query.Builder();
        builder.period = Period.DAY;
        builder.measures.addAll(Measure.parseList("distinct:x"));
        TallyTable table = new TallyTable(0, builder.build(), new Hash(1));
        for (String day : List.of("9999-12-31", "0001-01-01", "1970-01-01")) {
            int period = (int) LocalDate.parse(day).toEpochDay();
            for (int key = 0; key < 10_000; key++) {
                row.add(table, period, Span.of("k" + key), Accumulator.ABSENT);
                table.addMember(0, 0, Span.of("v"));
            }
        }
        return table;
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
                int[] found = new int[table.maxInRange(range, ranges)];
                IntStream.of(found)
                        .limit(table.copyRange(range, ranges, found.clone(), found, 0))
                        .forEach(visited::add);
            }
            assertThat(visited.stream().sorted().toList()).isEqualTo(addresses).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void textsCountAsTheirEscapedKeys(int seed) throws IOException {
        Random random = new Random(seed);
        TallyTable escaped = new TallyTable(0, query, new Hash(seed));
        TallyTable together = new TallyTable(0, query, new Hash(seed));
        for (int round = 0; round < 100; round++) {
            Span text = Span.of(random.ints(3000, 0, 60)
                    .mapToObj(i -> i < 4 ? "\t\u000FI\0".substring(i, i + 1) : "a")
                    .collect(joining()));
            Batch batch = new Batch();
            batch.begin(new Block(), 0);
            KeyColumn texts = new KeyColumn(new Column(batch), false);
            Selection rows = new Selection();
            for (int i = 0; i < 400; i += 1 + random.nextInt(5)) {
                int from = random.nextInt(2000);
                Span one = new Span().set(text.bytes, from, from + random.nextInt(i % 50 == 0 ? 1000 : 20));
                ByteBuilder key = new ByteBuilder();
                Keys.escape(one, key);
                row.add(escaped, 0, key.into(new Span()));
                texts.texts.set(i, one);
                rows.add(i);
            }
            together.add(texts, rows, new long[0][]);
        }
        assertThat(linesOf(escaped)).hasSizeGreaterThan(500).isEqualTo(linesOf(together));
    }

    private static List<String> linesOf(TallyTable table) throws IOException {
        return linesOf(table.sortedParts(1, KeyOrder.PLAIN).get(0));
    }

    private static List<String> linesOf(LineCursor part) throws IOException {
        List<String> lines = new ArrayList<>();
        part.drainTo(line -> lines.add(line.toString()));
        return lines;
    }

    /** So many keys share some halves of hashes, which must not make them one key. */
    @ParameterizedTest
    @CsvSource({"1, 10", "2, 0", "3, 300000", "40, 5000"})
    void joinedRangesHoldEachKeyOnceWithItsSum(int tableCount, int keys) {
        Random random = new Random(keys);
        List<TallyTable> tables = Stream.generate(() -> new TallyTable(0, query, new Hash(5)))
                .limit(tableCount)
                .toList();
        Map<String, Long> expected = new HashMap<>();
        for (int i = 0; i < 3 * keys; i++) {
            int key = random.nextInt(keys);
            row.add(tables.get(random.nextInt(tableCount)), key % 2, Span.of("k" + key / 2));
            expected.merge(key % 2 + "k" + key / 2, 1L, Long::sum);
        }
        Map<String, Long> joined = new HashMap<>();
        RangeJoin join = new RangeJoin(tables);
        for (int range = 0; range < join.ranges(); range++) {
            for (int nth = join.join(range) - 1; nth >= 0; nth--) {
                joined.merge(
                        join.periodOf(nth) + join.keyOf(nth).toString(), join.countOf(nth), (first, second) -> -1L);
            }
        }
        assertThat(joined.equals(expected)).isTrue();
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
