package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.formats.find.Partitions;
import logtally.job.Progress;
import logtally.job.insight.CauseSearch;
import logtally.job.insight.Passes;
import logtally.job.options.Platform;
import logtally.job.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code describe} and {@code why}, on generated logs. */
class InsightTest {
    private static final List<String> FIELDS = List.of("region", "tenant", "endpoint", "version", "node");
    private static final int[] VALUES = {5, 200, 40, 4, 25};
    private static final int RECORDS = 8000;
    private static final Pattern ROW = Pattern.compile("(\\d+) (\\d+)(?: [-\\d.]+)+ (.*)");

    @TempDir
    Path directory;

    /** For each record, the number of each field's value. Low ones are commoner. */
    private static int[][] records(Random random) {
        int[][] records = new int[RECORDS][FIELDS.size()];
        for (int[] record : records) {
            Arrays.setAll(record, field -> (int) (Math.pow(random.nextDouble(), 2) * VALUES[field]));
        }
        return records;
    }

    /** The first half is on one day and the rest on the next. 70% of those of the cause fail, and 0.3% of the others. */
    private static String log(int[][] records, BiPredicate<Integer, int[]> isOfCause, Random random) {
        StringBuilder log = new StringBuilder();
        for (int index = 0; index < records.length; index++) {
            boolean fails = random.nextDouble() < (isOfCause.test(index, records[index]) ? 0.7 : 0.003);
            log.append("{\"time\":\"2025-03-1%dT10:%02d:00Z\",\"status\":%d,\"size\":%d"
                    .formatted(2 * index / records.length, index % 60, fails ? 503 : 200, index * 7919 % 1000));
            for (int field = 0; field < FIELDS.size(); field++) {
                log.append(",\"" + FIELDS.get(field) + "\":\"v" + records[index][field] + "\"");
            }
            log.append("}\n");
        }
        return log.toString();
    }

    private static List<String> why(String log, String... arguments) {
        CommandResult result = CommandResult.with(
                log, Stream.concat(Stream.of("why"), Stream.of(arguments)).toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err().contains("nothing stands out"))
                .isEqualTo(result.out().isEmpty());
        return result.out()
                .lines()
                .map(row -> ROW.matcher(row).replaceFirst("$3"))
                .toList();
    }

    @Test
    void aPlantedValueOrPairComesFirstAndAlone() {
        Random random = new Random(1);
        int trials = 20;
        int found = 0;
        for (int trial = 0; trial < trials; ) {
            int[][] records = records(random);
            int[] model = records[random.nextInt(RECORDS)];
            int[] fields = random.ints(0, FIELDS.size())
                    .distinct()
                    .limit(1 + trial % 2)
                    .sorted()
                    .toArray();
            Predicate<int[]> isOfCause =
                    record -> IntStream.of(fields).allMatch(field -> record[field] == model[field]);
            long lines = Stream.of(records).filter(isOfCause).count();
            if (lines >= 60 && lines <= 800) {
                trial++;
                String cause = IntStream.of(fields)
                        .mapToObj(field -> FIELDS.get(field) + "=v" + model[field])
                        .collect(joining(" and "));
                String log = log(records, (index, record) -> isOfCause.test(record), random);
                found += why(log, "status=503").equals(List.of(cause)) ? 1 : 0;
            }
        }
        assertThat(found).isGreaterThanOrEqualTo(trials * 9 / 10);
    }

    @Test
    void randomErrorsSeldomGetARow() {
        Random random = new Random(2);
        assertThat(IntStream.range(0, 20)
                        .filter(trial -> !why(log(records(random), (index, record) -> false, random), "status=503")
                                .isEmpty()))
                .hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void findsASecondCauseAndARangeAndTriesOnlyChosenFields() {
        Random random = new Random(3);
        int[][] records = records(random);
        String two = log(records, (index, record) -> record[2] == 3 || (record[0] == 4 && record[3] == 2), random);
        assertThat(why(two, "status=503")).containsExactly("endpoint=v3", "region=v4 and version=v2");
        assertThat(why(two, "status=503", "-f", "region,node")).containsExactly("region=v4");
        assertThat(why(two, "status=503 and endpoint!=v9", "-n", "1")).containsExactly("region=v4 and version=v2");
        String large = log(records, (index, record) -> index * 7919 % 1000 >= 900, random);
        assertThat(why(large, "status=503").get(0)).matches("size>=(89|90)\\d");
    }

    @Test
    void comparingLeavesOutWhatFailedBeforeAndNeedsNoCondition() {
        Random random = new Random(4);
        int[][] records = records(random);
        for (int index = RECORDS / 2; index < RECORDS; index += 10) {
            records[index][3] = 9;
        }
        String log =
                log(records, (index, record) -> record[2] == 0 || (index >= RECORDS / 2 && record[4] == 7), random);
        assertThat(why(log, "status=503", "--since=2025-03-11")).containsExactly("endpoint=v0", "node=v7");
        assertThat(why(log, "status=503", "--since=2025-03-11", "--until=2025-03-11", "--compare=1d"))
                .containsExactly("node=v7");
        assertThat(why(log, "--since=2025-03-11", "--until=2025-03-11", "--compare=1d"))
                .containsExactly("version=v9", "status=503 and node=v7");
    }

    @Test
    void everyRowCanBePastedWithTheSameCounts() {
        List<String> odd = List.of("a or b=c", "it's \\\"x\\\"", "", "ERROR", "5xx", "(");
        String log = IntStream.range(0, 3000)
                .mapToObj(n -> "{\"ok\":%b,\"%s\":\"%s\"}\n"
                                .formatted(
                                        n % 50 >= odd.size(),
                                        n % 50 == 3 ? "level" : "the key",
                                        n % 50 < odd.size() ? odd.get(n % 50) : "v" + n % 7)
                        + (n % 9 == 0 ? "{\"ok\":true,\"level\":\"error\"}\n" : ""))
                .collect(joining());
        List<String> rows =
                CommandResult.with(log, "why", "ok=false").out().lines().toList();
        assertThat(rows).hasSameSizeAs(odd);
        for (String row : rows) {
            assertThat(CommandResult.with(
                                    log,
                                    "-m",
                                    "count:ok=false",
                                    "--where",
                                    ROW.matcher(row).replaceFirst("$3"))
                            .out())
                    .as(row)
                    .isEqualTo(ROW.matcher(row).replaceFirst("$2 $1\n"));
        }
    }

    @Test
    void whatTheConditionReadsIsNoCause() {
        List<String> causes = why("", "route=/products/:id or browser=Firefox", CommandResult.EXAMPLE);
        assertThat(causes)
                .noneMatch(cause -> cause.matches(".*\\b(path|url|ext|request|agent|os|device|http_user_agent)=.*"));
        assertThat(why("", "9=404", CommandResult.EXAMPLE)).isNotEmpty().noneMatch(cause -> cause.contains("status"));
    }

    @Test
    void theBytesDoNotDependOnTheEngineTheMemoryOrAPipe() throws IOException {
        Random random = new Random(5);
        String log = log(records(random), (index, record) -> record[1] == 2 || record[4] == 9, random);
        String file = Files.writeString(directory.resolve("a.jsonl"), log).toString();
        for (String command : List.of("why status=503", "describe")) {
            String words = command + " --output-format=jsonl --temp-dir=" + directory + " ";
            String expected = CommandResult.with("", (words + file).split(" ")).out();
            assertThat(expected).contains("tenant");
            for (String how :
                    List.of("-w1 " + file, "-w3 --memory=64k " + file, "--engine=hadoop --reducers=2 " + file, "-")) {
                assertThat(CommandResult.with(log, (words + how).split(" "))
                                .out()
                                .replace(" -\"", " " + file + "\""))
                        .as(how)
                        .isEqualTo(expected);
            }
        }
        assertThat(directory.toFile().list()).containsExactly("a.jsonl");
    }

    @Test
    void whyWithOnlyAFileAsksForACondition() throws IOException {
        Path log = Files.writeString(directory.resolve("a.jsonl"), "{\"status\":500}\n");

        assertThat(CommandResult.with("", "why", log.toString()).err()).contains("why needs a condition");
    }

    @Test
    void describesTheFilteredRecords() {
        String log = """
                {"time":"2025-03-10T10:00:01Z","level":"info","msg":"took 5 ms","n":1,"site":"a"}
                {"time":"2025-03-10T10:02:00Z","level":"error","msg":"lost 7","n":3,"site":"a","code":""}
                {"time":"2025-03-10T10:02:30Z","level":"error","msg":"lost 8","n":2,"site":"a","code":"E\\u001b"}
                {"time":"2025-03-11T10:00:00Z","level":"info","site":"b"}
                {"broken
                """;
        assertThat(CommandResult.with(log, "describe", "--where", "site=a", "--output-format", "jsonl")
                        .out())
                .contains(
                        "{\"formats\":[\"json\"],\"lines\":5,\"counted\":3,\"filtered\":1,\"rejected\":1,",
                        "\"first\":\"2025-03-10T10:00:01+00:00\",\"last\":\"2025-03-10T10:02:30+00:00\",\"peak_minute\":\"2025-03-10T10:02\",\"peak_count\":2",
                        "\"min\":1,\"p50\":2,\"p95\":3,\"p99\":3,\"max\":3}",
                        "{\"name\":\"code\",\"filled\":1,\"distinct\":1,",
                        "\"count\":2,\"top\":[{\"value\":\"lost <*>\",\"count\":2}]",
                        "\"logtally why 'level>=error' --where site=a\"");
        assertThat(CommandResult.with(log, "describe", "--since=2030-01-01").out())
                .contains("no record was counted");
        assertThat(CommandResult.with(log, "describe").out())
                .contains("E\\x1B 25.0%")
                .doesNotContain("\u001b");
    }

    @Test
    void describesTextInNoFormatFoldedMessagesAndAFieldThatComesLate() throws IOException {
        assertThat(CommandResult.with("GET /a\nGET /b\n", "describe").out()).contains("none found", "GET 100.0%");
        String folded =
                "Mar 10 10:00:01 gw sshd[1]: message repeated 5 times: [ lost]\nMar 10 10:00:02 gw cron[2]: ran\n";
        assertThat(CommandResult.with(folded, "describe").out()).contains("6 counted", "sshd 83.3%, cron 16.7%");
        Path late = Files.writeString(
                directory.resolve("late.jsonl"), "{\"a\":1}\n".repeat(200_000) + "{\"late\":1}\n".repeat(20_000));
        assertThat(CommandResult.with("", "describe", late.toString()).out()).containsPattern("late +9.1%");
    }

    @Test
    void aProgressThatThrowsCancels() throws IOException {
        Settings settings = new Settings();
        Platform platform = new Platform(settings, List.of());
        Progress cancelling = new Progress() {
            @Override
            public void update(String phase, double done) {
                if (phase.equals("reading")) {
                    throw Failure.run("cancelled");
                }
            }
        };
        Query all = settings.query(Clock.systemUTC());
        try (Passes passes = new Passes(
                all, settings.reading(true), platform, InputStream.nullInputStream(), settings.resources, cancelling)) {
            passes.addInputs(platform.finder().find(List.of(CommandResult.EXAMPLE), Partitions.ALL, null));
            assertThatThrownBy(() -> new CauseSearch(passes, Condition.parse("status=404")))
                    .hasMessage("cancelled");
        }
    }

    @Test
    void thatOtherStatusesHaveNoBodyIsNoCause() {
        String log = IntStream.range(0, RECORDS)
                .mapToObj(n -> "{\"status\":%d,\"bytes\":%d}\n"
                        .formatted(n % 4 == 0 ? 304 : n % 20 == 1 ? 500 : 200, n % 4 == 0 ? 0 : 900))
                .collect(joining());
        assertThat(why(log, "status>=500")).isEmpty();
    }

    @Test
    void anErrorsOwnWordsAreACauseOnlyIfNothingElseIs() {
        String line = "2025-03-10 10:00:01,120 %s [main] shop.Api: %s tenant=t%d\n";
        for (int tenants : new int[] {1, 10}) {
            String log = IntStream.range(0, 2000)
                    .mapToObj(n -> n % 20 == 0 || n % 199 == 0
                            ? line.formatted("ERROR", "failed", n % tenants)
                            : line.formatted("INFO", "done", n % tenants))
                    .collect(joining());
            assertThat(why(log, "level>=error"))
                    .containsExactly(tenants == 1 ? "message=\"failed tenant=t0\"" : "tenant=t0");
        }
    }
}
