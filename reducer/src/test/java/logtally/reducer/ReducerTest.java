package logtally.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReducerTest {
    private static final long ROOMY = 1 << 24;
    private static final String MEASURES = "sum:2,max:2,distinct:3";

    @TempDir
    Path scratch;

    /** One counted line of a log. */
    private record Event(String day, String key, long value, String member) {
        List<String> shuffleLines() {
            String start = "0\t" + day + "\t" + key + "\t";
            return List.of(start + "\t1 s" + value + " h" + value + " d0", start + "C" + member + "\t0");
        }
    }

    /** A key's count, and then its {@link #MEASURES}. */
    private record Totals(String key, List<Long> numbers) {
        static Totals of(List<Event> events) {
            long[] values = events.stream().mapToLong(Event::value).toArray();
            return new Totals(
                    events.get(0).key,
                    List.of(
                            (long) values.length,
                            LongStream.of(values).sum(),
                            LongStream.of(values).max().orElseThrow(),
                            events.stream().map(Event::member).distinct().count()));
        }
    }

    private static Query.Builder query(long number, String measures) {
        Query.Builder query = new Query.Builder();
        query.fields.add("1");
        query.number = number;
        query.measures.addAll(measures.isEmpty() ? List.of() : Measure.parseList(measures));
        return query;
    }

    /** Each part is the sorted input of one reducer. */
    private List<String> rank(Query.Builder builder, long memory, List<List<String>> parts) throws IOException {
        Query query = builder.build();
        List<Ranker> rankers = new ArrayList<>();
        List<LineCursor> ranked = new ArrayList<>();
        for (List<String> part : parts) {
            Ranker ranker = new Ranker(memory, scratch);
            rankers.add(ranker);
            Reducer.reduce(List.of(query), Lines.cursor(part), ranker, ranker::pass);
            ranked.add(ranker.sorted());
        }
        TextRows rows = new TextRows();
        Rows.write(query, MergedLines.of(ranked), 0, Path.of(System.getProperty("java.io.tmpdir")), 1, rows);
        for (Ranker ranker : rankers) {
            ranker.close();
        }
        return rows.text;
    }

    private List<String> rank(Query.Builder query, String... lines) throws IOException {
        return rank(query, ROOMY, List.of(List.of(lines)));
    }

    @Test
    void aKeyThatIsSecondInEverySplitCanBeFirst() throws IOException {
        assertThat(rank(query(1, ""), "0\tall\ta\t\t5", "0\tall\tb\t\t5", "0\tall\tc\t\t4", "0\tall\tc\t\t4"))
                .containsExactly("all: 18 lines, 3 keys", "1 c [8]");
    }

    @Test
    void tiesGoByTheBytesOfTheKey() throws IOException {
        List<List<String>> parts =
                List.of(List.of("0\tall\ta\t\t2", "0\tall\té\t\t2"), List.of("0\tall\tB\t\t2", "0\tall\taa\t\t2"));
        assertThat(rank(query(3, ""), ROOMY, parts))
                .containsExactly("all: 8 lines, 4 keys", "1 B [2]", "2 a [2]", "3 aa [2]");
    }

    @Test
    void aMeasureRanksByItsValueAndNotByItsText() throws IOException {
        Query.Builder query = query(0, "sum:2");
        query.sort = 0;
        assertThat(rank(
                        query,
                        "0\tall\ta\t\t1 s-10",
                        "0\tall\tb\t\t1 s1.2",
                        "0\tall\tc\t\t1 s1.25",
                        "0\tall\td\t\t1 s10",
                        "0\tall\te\t\t1 s-2",
                        "0\tall\tf\t\t1 s0"))
                .endsWith("1 d [1, 10]", "2 c [1, 1.25]", "3 b [1, 1.2]", "4 f [1, 0]", "5 e [1, -2]", "6 a [1, -10]");
    }

    @Test
    void aValueOfDistinctCountsOnceHoweverManyMappersSawIt() throws IOException {
        assertThat(rank(
                        query(0, "distinct:2"),
                        "0\tall\ta\t\t1 d0",
                        "0\tall\ta\t\t2 d0",
                        "0\tall\ta\tAx\t0",
                        "0\tall\ta\tAx\t0",
                        "0\tall\ta\tAy\t0"))
                .endsWith("1 a [3, 2]");
    }

    @Test
    void refusesLinesThatDoNotFitTheQuestion() {
        assertThatThrownBy(() -> rank(query(0, "distinct:2"), "0\tall\ta\t\t1 d0", "0\tall\tb\tAx\t0"))
                .hasMessageContaining("without its key");
        assertThatThrownBy(() -> rank(query(0, ""), "1\tall\ta\t\t1")).hasMessageContaining("was not asked");
    }

    @Test
    void agreesWithANaiveRankingForAnyReducersAndMemory() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Query.Builder query = query(List.of(0, 1, 3, 40).get(random.nextInt(4)), MEASURES);
            query.sort = random.nextInt(4) - 1;
            query.minCount = random.nextInt(4);
            List<Event> events = randomEvents(random);
            int reducers = 1 + random.nextInt(4);
            List<List<String>> parts = events.stream()
                    .collect(groupingBy(event -> Math.floorMod(event.key.hashCode(), reducers)))
                    .values()
                    .stream()
                    .map(part -> part.stream()
                            .flatMap(event -> event.shuffleLines().stream())
                            .sorted()
                            .toList())
                    .toList();
            assertThat(rank(query, random.nextBoolean() ? ROOMY : 2000, parts))
                    .as("seed %d", seed)
                    .isEqualTo(naive(query, events));
        }
    }

    private static List<Event> randomEvents(Random random) {
        int keys = 1 + random.nextInt(120);
        List<Event> events = new ArrayList<>();
        for (int left = random.nextInt(600); left > 0; left--) {
            events.add(new Event(
                    "2025-03-1" + random.nextInt(3),
                    "k" + random.nextInt(keys),
                    random.nextInt(41) - 20,
                    "m" + random.nextInt(12)));
        }
        return events;
    }

    private static List<String> naive(Query.Builder query, List<Event> events) {
        List<String> text = new ArrayList<>();
        events.stream().collect(groupingBy(Event::day, TreeMap::new, toList())).forEach((day, ofDay) -> {
            Map<String, List<Event>> byKey = ofDay.stream().collect(groupingBy(Event::key));
            text.add(day + ": " + ofDay.size() + " lines, " + byKey.size() + " keys");
            List<Totals> best = byKey.values().stream()
                    .map(Totals::of)
                    .filter(totals -> totals.numbers.get(0) >= query.minCount)
                    .sorted(Comparator.comparing((Totals totals) -> -totals.numbers.get(query.sort + 1))
                            .thenComparing(Totals::key))
                    .limit(query.number == 0 ? Long.MAX_VALUE : query.number)
                    .toList();
            for (int row = 0; row < best.size(); row++) {
                text.add((row + 1) + " " + best.get(row).key + " " + best.get(row).numbers);
            }
        });
        return text;
    }

    private static final class TextRows implements RowSink {
        final List<String> text = new ArrayList<>();

        @Override
        public void begin(RowGroup group) {
            String period = group.period;
            long lines = group.lines;
            long keys = group.keys;
            text.add(period + ": " + lines + " lines, " + keys + " keys");
        }

        @Override
        public void row(Row row) {
            List<String> numbers = new ArrayList<>(row.measures);
            numbers.add(0, Long.toString(row.count));
            text.add(row.rank + " " + new String(row.key.get(0), UTF_8) + " " + numbers);
        }

        @Override
        public void finish() {}
    }
}
