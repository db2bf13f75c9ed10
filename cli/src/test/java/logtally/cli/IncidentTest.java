package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of timelines, comparisons, groups, sets and {@code --lines}. {@link IncidentModelTest} has their numbers. */
class IncidentTest {
    @TempDir
    Path directory;

    private static CommandResult ask(String log, String words) {
        return CommandResult.with(log, words.split(" "));
    }

    private static String at(String... times) {
        return Stream.of(times).map(time -> "ts=" + time + " k=a\n").collect(joining());
    }

    @Test
    void anHourThatTheClockRepeatsIsTwoPeriods() {
        String written = at(
                "2025-10-26T01:30:00+02:00",
                "2025-10-26T02:30:00+02:00",
                "2025-10-26T02:30:00+01:00",
                "2025-10-26T03:30:00+01:00");
        String hours = "2025-10-26T01:00 1\n2025-10-26T02:00+02:00 1\n2025-10-26T02:00+01:00 1\n2025-10-26T03:00 1\n";

        assertThat(ask(written, "--per hour").out()).isEqualTo(hours);
        assertThat(ask(written, "--per hour --tz Europe/Berlin").out()).isEqualTo(hours);
    }

    @Test
    void aStrayLineDoesNotPrintMillionsOfRows() {
        CommandResult result =
                ask(at("1970-01-01T00:00:01Z", "2025-03-10T10:00:00Z", "2025-03-10T10:02:00Z"), "--per minute");

        assertThat(result.out())
                .isEqualTo("1970-01-01T00:00 1\n2025-03-10T10:00 1\n2025-03-10T10:01 0\n2025-03-10T10:02 1\n");
        assertThat(result.err()).contains("between 1970-01-01T00:00 and", "at most 100000");
    }

    @Test
    void aSpanMayBeBeforeNowOrPastedFromALog() {
        Instant now = Instant.now();
        String log = at(now.minusSeconds(7200).toString(), now.minusSeconds(60).toString(), "2025-03-10T10:00:00Z");

        assertThat(ask(log, "-m count --since 1h").out()).isEqualTo("1\n");
        assertThat(ask(log, "-m count --since 1d --until 90m").out()).isEqualTo("1\n");
        assertThat(ask(log, "-m count --since 10s").out()).isEqualTo("0\n");
        assertThat(CommandResult.with(log, "-m", "count", "--until", "10/Mar/2025:11:00:00 +0100")
                        .out())
                .isEqualTo("1\n");
        assertThat(CommandResult.with(log, "-m", "count", "--until", "10/Mar/2025:10:59:59 +0100")
                        .out())
                .isEqualTo("0\n");
    }

    @Test
    void keysSortAsNumbersAndThenAsText() {
        assertThat(ask("10\nb\n9\n-1.5\na\nb\n", "--sort key").out()).isEqualTo("1 -1.5\n1 9\n1 10\n1 a\n2 b\n");
    }

    @Test
    void aComparisonWarnsOfAnEarlierSpanThatTheLogsLack() {
        String log = at("2025-03-09T00:00:00Z", "2025-03-09T23:59:00Z", "2025-03-10T10:00:00Z");
        String question = "-f k --since 2025-03-10 --until 2025-03-10 --compare ";

        assertThat(ask(log, question + "1d")).isEqualTo(new CommandResult(0, "1 2 -1 a\n", ""));
        assertThat(ask(log, question + "7d").err()).contains("earlier span");
    }

    @Test
    void noGroupLeavesTheDirectoryOrMeetsAnother() throws IOException {
        String log = Stream.of("../x", "..%2Fx", "a=b", "", "-", "A")
                .map(group -> "{\"ts\":\"2025-03-10\",\"g\":\"" + group + "\",\"k\":1}\n")
                .collect(joining());
        Path out = directory.resolve("out");

        assertThat(ask(log, "-f k --by g --per day -o " + out).status()).isZero();
        try (Stream<Path> files = Files.walk(directory)) {
            assertThat(files.map(file -> directory.relativize(file).toString()).filter(name -> name.endsWith(".csv")))
                    .hasSize(6)
                    .allMatch(name -> name.matches("out/g=[^/]+/2025-03-10.csv"))
                    .contains("out/g=..%2Fx/2025-03-10.csv", "out/g=..%252Fx/2025-03-10.csv");
        }
    }

    @Test
    void tooManyFilesOrSetsAreRefusedBeforeAnyIsWritten() {
        String log = IntStream.rangeClosed(0, 100_000)
                .mapToObj(group -> group + " a\n")
                .collect(joining());

        assertThat(ask(log, "-f 2 --by 1 --memory 1m").out().lines())
                .hasSize(100_001)
                .startsWith("0 1 a", "1 1 a", "2 1 a");
        assertThat(ask(log, "-f 2 --by 1 -o " + directory.resolve("out")).err())
                .contains("100001 files", "the limit is 100000");
        assertThat(directory).isEmptyDirectory();
        assertThat(ask(log, "--overlap 2 --by 1").err()).contains("at most 1000");
    }

    @Test
    void theLinesComeUnchangedWithTheirStackTraces() {
        String failure =
                "2025-03-10 10:00:02,300 ERROR [pay-1] shop.Pay: \u001b[2J failed\njava.io.IOException: closed\n\tat shop.Pay.charge(Pay.java:41)\n";
        String log = "2025-03-10 10:00:01,120 INFO [main] shop.Cart: opened\n" + failure
                + "2025-03-11 09:00:00,000 INFO [main] shop.Cart: closed\n";

        assertThat(ask(log, "--lines --where level=ERROR").out()).isEqualTo(failure);
        assertThat(CommandResult.on("1", log, "--lines", "--where", "level=ERROR")
                        .out())
                .doesNotContain("\u001b")
                .hasLineCount(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-f k --compare 1d|say where the span starts",
                "-f k --sort change|add --compare",
                "--per 7m|divides a day",
                "--overlap k|needs several sets",
                "--cohorts k --per hour|needs --per day",
                "-f k --overlap k --per day|has no key",
                "--lines -n 3|do not go together",
                "--lines --engine hadoop|file order",
                "-f k --by k --approx|whole groups"
            })
    void whatMakesNoSenseIsRefusedWithTheReason(String words, String reason) {
        CommandResult result = ask(at("2025-03-10T10:00:00Z"), words);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(reason);
    }

    @Test
    void storedTalliesAnswerAsTheLogsDid() throws IOException {
        Path log = Files.copy(Path.of(CommandResult.EXAMPLE), directory.resolve("access.log"));
        Path config = Files.writeString(directory.resolve("nightly.toml"), """
inputs = ["access.log"]
output = "reports"
[reports.routes]
fields = ["route", "status"]
measure = ["distinct:client", "sum:bytes"]
[reports.grouped]
fields = ["path"]
by = ["status"]
number = 1
""");
        assertThat(ask("", "report " + config).status()).isZero();
        Files.delete(log);
        String measured = " -m distinct:client,sum:bytes";
        String compared = "--since 2025-03-11 --until 2025-03-11 --compare 1d --sort change";
        Map<String, String> ofLogs = Map.of(
                compared,
                compared + " -f route,status" + measured,
                "--by status --per day -n 2",
                "--by status --per day -n 2 -f route" + measured,
                "--overlap client --per day",
                "--overlap client --per day",
                "--overlap client --by status",
                "--overlap client --by status",
                "--cohorts client --per day",
                "--cohorts client --per day");

        ofLogs.forEach((rollup, question) -> assertThat(
                        ask("", "rollup " + config + " routes " + rollup).out())
                .as(rollup)
                .isNotEmpty()
                .isEqualTo(ask("", question + " " + CommandResult.EXAMPLE).out()));
        assertThat(directory.resolve("reports/grouped/status=200/2025-03-10.csv"))
                .content()
                .startsWith("rank,path,count\n1,/,");
    }
}
