package logtally.job.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.job.QueryResult;
import logtally.job.RandomCase;
import logtally.job.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreadsEngineTest {
    @TempDir
    Path directory;

    static LongStream seeds() {
        return LongStream.range(0, 120);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyWayOfRunningAgreesWithTheModel(long seed) throws IOException {
        RandomCase random = new RandomCase(seed, directory);
        for (int replay = 0; replay < 3; replay++) {
            random.check(new ThreadsEngine(), random.resources(directory));
        }
    }

    @Test
    void spillingChangesNoMeasureAndLeavesNoFile() throws IOException {
        Random random = new Random(1);
        Path log = write(
                "in.log",
                40_000,
                i -> "k" + (int) (3000 * Math.pow(random.nextDouble(), 4)) + " " + (random.nextInt(9000) - 500) / 8.0);
        Query.Builder query = query("1");
        query.measures.addAll(Measure.parseList("sum:2,min:2,max:2,mean:2,p95:2,uniques:2,distinct:2,rate:2>100"));
        query.sort = 3;
        query.number = 0;
        Path scratch = Files.createDirectory(directory.resolve("scratch"));

        String spilled = run(query, resources(3, 30_000, scratch), log).text();

        assertThat(spilled)
                .hasSizeGreaterThan(50_000)
                .isEqualTo(run(query, resources(1, 1 << 30, scratch), log).text());
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void valuesTooLargeToHoldBackAreMeasuredToo() throws IOException {
        List<String> values = List.of("-1.5", "999999999999999999", "1e30", "0." + "0".repeat(300) + "1");
        Path log = write("in.log", 400, i -> "k " + values.get(i % 4));
        Query.Builder query = query("1");
        query.measures.addAll(Measure.parseList("sum:2,uniques:2"));
        BigDecimal sum = values.stream()
                .map(BigDecimal::new)
                .reduce(BigDecimal::add)
                .orElseThrow()
                .movePointRight(2);

        assertThat(run(query, resources(2, 1 << 30, directory), log).text())
                .isEqualTo("400 " + sum.toPlainString() + " 4 k\n");
    }

    @Test
    void scratchThatCannotBeWrittenNamesTheWaysOut() throws IOException {
        Path log = write("in.log", 10_000, i -> "k" + i);

        assertThatThrownBy(() -> run(query("1"), resources(2, 10_000, directory.resolve("absent")), log))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("absent", "--temp-dir", "--approx");
    }

    @Test
    void approximateCountsBracketTheTruthWithNoScratch() throws IOException {
        Random random = new Random(2);
        Path log = write("in.log", 200_000, i -> "k" + (int) Math.exp(12 * random.nextDouble()));
        Map<String, Long> truth =
                Files.readAllLines(log).stream().collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        Query.Builder query = query("1");
        query.approx = true;
        query.number = 0;

        List<String> rows = run(query, resources(2, 200_000, directory.resolve("absent")), log)
                .text()
                .lines()
                .toList();

        assertThat(rows).hasSizeBetween(10, truth.size() / 4);
        for (String row : rows) {
            String[] words = row.split(" ", -1);
            long count = Long.parseLong(words[0]);
            long error = Long.parseLong(words[1]);
            assertThat(error).isBetween(1L, 1000L);
            assertThat(truth.get(words[2])).isBetween(count, count + error);
        }
    }

    @Test
    void aSharedArchiveKeepsItsLineNumbers() throws IOException {
        Random random = new Random(3);
        Path plain = write("in.log", 200_000, i -> i % 70_000 == 69_999 ? "short" : random.nextLong() + " k");
        Path packed = directory.resolve("in.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }

        QueryResult answered = run(query("2"), resources(4, 1 << 30, directory), packed);

        assertThat(answered.text()).isEqualTo("199998 k\n");
        assertThat(answered.rejectCheck().warnings())
                .singleElement()
                .asString()
                .contains("line 70000:", "line 140000:");
    }

    @Test
    void oneKeyMayHaveFarMoreMembersThanMemory() throws IOException {
        Path log = write("in.log", 300_000, i -> "k v" + i % 250_000);
        Query.Builder query = query("1");
        query.measures.addAll(Measure.parseList("distinct:2"));

        assertThat(run(query, resources(2, 100_000, directory), log).text()).isEqualTo("300000 250000 k\n");
    }

    private static Query.Builder query(String field) {
        Query.Builder query = new Query.Builder();
        query.fields.add(field);
        return query;
    }

    private static Resources resources(int width, long memory, Path tempDir) {
        Resources resources = new Resources();
        resources.width = width;
        resources.memory = memory;
        resources.tempDir = tempDir;
        resources.blockSize = 4096;
        resources.sliceBytes = 50_000;
        return resources;
    }

    private Path write(String name, int lines, IntFunction<String> line) throws IOException {
        return Files.write(
                directory.resolve(name),
                IntStream.range(0, lines).mapToObj(line).toList());
    }

    private static QueryResult run(Query.Builder query, Resources resources, Path log) throws IOException {
        return QueryResult.by(new ThreadsEngine(), query.build(), Reading.DEFAULT, resources, List.of(log.toString()));
    }
}
