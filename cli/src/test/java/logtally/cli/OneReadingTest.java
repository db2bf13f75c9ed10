package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The file decides its records and their times. No question does, and no other question in the same pass. */
class OneReadingTest {
    private static final String STAMP = "2025-03-10T10:00:01.12Z";
    private static final String TRACE = "\njava.io.IOException: expires 2031-01-01T00:00:00\n\tat a.B.c(B.java:1)";

    private static final List<UnaryOperator<String>> ENVELOPES = List.of(
            line -> STAMP + " stdout F " + line,
            line -> "{\"log\":" + quoted(line + "\n") + ",\"stream\":\"stdout\",\"time\":\"" + STAMP + "\"}",
            line -> "2025-03-10T10:00:01+00:00 h1 shop[1]: " + line,
            line -> "[pod/web-0/shop] " + line,
            line -> "web-1  | " + line,
            line -> "logs/a.log:" + line,
            line -> "{\"__REALTIME_TIMESTAMP\":\"1741600801000000\",\"MESSAGE\":" + quoted(line) + "}");

    @TempDir
    Path directory;

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\t", "\\t")
                + '"';
    }

    static List<String> formats() {
        return Catalogue.BUILT_IN.all().stream()
                .map(spec -> spec.name)
                .filter(name -> !List.of("hive", "lines").contains(name))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void allQuestionsAgreeOnTheRecordsOfEachDay(String name) throws IOException {
        FormatSpec spec = Catalogue.fileOf(name);
        Random random = new Random(name.hashCode());
        List<Sample> dated = spec.samples().stream()
                .filter(sample -> sample.expect.has("day"))
                .toList();
        for (Sample sample : dated) {
            boolean hasHeader =
                    (spec.engine().needsHeader() && spec.columns.isEmpty()) || sample.text.startsWith("_time,");
            int records = 3 + random.nextInt(30);
            String log = logOf(sample.text, records, hasHeader, spec.engine() == FormatEngine.LAYOUT, random);
            String key = sample.expect.keys().stream()
                    .filter(field -> !sample.expect.text(field).equals("-"))
                    .findFirst()
                    .orElseThrow();
            boolean isFirst = sample.equals(dated.get(0));
            check(log, records, key, isFirst, random);
            boolean isWholeFile =
                    hasHeader || !spec.exports.isEmpty() || sample.text.matches("(?s).*(#fields|\"items\":\\[).*");
            if (!isWholeFile && !spec.isEnvelope() && spec.columns.isEmpty()) {
                UnaryOperator<String> envelope = ENVELOPES.get(random.nextInt(ENVELOPES.size()));
                check(log.lines().map(envelope).collect(joining("\n", "", "\n")), records, key, isFirst, random);
            }
        }
    }

    /** The sample again and again, some of them a day later or with a stack trace. */
    private static String logOf(String sample, int records, boolean hasHeader, boolean hasTraces, Random random) {
        int start = hasHeader ? sample.indexOf('\n') + 1 : 0;
        StringBuilder log = new StringBuilder(sample.substring(0, start));
        for (int count = 0; count < records; count++) {
            String record = sample.substring(start);
            log.append(
                    random.nextBoolean()
                            ? record
                            : record.replace("03-10", "03-11")
                                    .replace("10/Mar", "11/Mar")
                                    .replace("17416008", "17416872"));
            log.append(hasTraces && random.nextInt(3) == 0 ? TRACE : "").append('\n');
        }
        return log.toString();
    }

    private void check(String log, int records, String key, boolean nightlyToo, Random random) throws IOException {
        Path site = Files.createTempDirectory(directory, "site");
        Path file = Files.writeString(site.resolve("a.log"), log);
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2025-06-01T00:00:00Z")));
        String width = "-w " + (1 + random.nextInt(3)) + " -n 0 ";
        Map<String, Long> days = byDay(run(width + "-m count --per day", file));

        assertThat(days.values().stream().mapToLong(count -> count).sum())
                .as(log)
                .isEqualTo(records);
        assertThat(run(width + "-m count", file)).as(log).isEqualTo(records + "\n");
        assertThat(run(width + "-f file", file)).as(log).isEqualTo(records + " " + file + "\n");
        assertThat(byDay(run(width + "-f day", file).replaceAll("(?m)^(\\d+) (.*)$", "$2 $1")))
                .as(log)
                .isEqualTo(days);
        for (String field : List.of("file", "1", key)) {
            assertThat(byDay(run(width + "--per day -f " + field, file)))
                    .as("%s of %s", field, log)
                    .isEqualTo(days);
        }
        if (nightlyToo) {
            Path config = Files.writeString(site.resolve("n.toml"), """
                    inputs = ["a.log"]
                    output = "out"
                    reports.total.measure = "count"
                    reports.word.fields = ["1"]
                    reports.named.fields = ["%s"]
                    """.formatted(key));
            run("report", config);
            for (String report : List.of("total", "word", "named")) {
                assertThat(byDay(run("rollup -n 0 --per day " + config, report)))
                        .as("%s of %s", report, log)
                        .isEqualTo(days);
            }
        }
    }

    private static String run(String words, Object last) {
        List<String> line = new ArrayList<>(List.of(words.split(" ")));
        line.add(last.toString());
        CommandResult result = CommandResult.with("", line.toArray(new String[0]));
        assertThat(result.status()).as("%s: %s", line, result.err()).isZero();
        return result.out();
    }

    /** Of rows that start with a day and a count. */
    private static Map<String, Long> byDay(String rows) {
        Map<String, Long> days = new TreeMap<>();
        rows.lines()
                .map(row -> row.split(" ", -1))
                .forEach(row -> days.merge(row[0], Long.parseLong(row[1]), Long::sum));
        return days;
    }

    @Test
    void aRecordThatDoesNotFitIsRejectedOnlyWhereANameIsReadFromIt() {
        String access = "192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"Fern/1.0\"\n";
        String json = "{\"expires\":\"2031-01-01T00:00:00Z\",\"time\":\"2025-03-10T10:00:01Z\",\"status\":200}\n";
        for (String line : List.of(access, json)) {
            String log = line + line + line.substring(0, line.length() - 4) + "\n";
            assertThat(CommandResult.with(log, "-f", "day")).isEqualTo(new CommandResult(0, "3 2025-03-10\n", ""));
            CommandResult named = CommandResult.with(log, "-f", "status");
            assertThat(named.out()).isEqualTo("2 200\n");
            assertThat(named.err()).contains("1 of 3 lines was rejected");
        }
        String cutBeforeItsTime = json + json + json.substring(0, json.indexOf("\"time")) + "\n";
        assertThat(CommandResult.with(cutBeforeItsTime, "-f", "day").out()).isEqualTo("2 2025-03-10\n");
    }

    @Test
    void topfewsQuestionsAndTheFormatLinesAreAboutLines() {
        String log = ("2025-03-10 10:00:01,120 ERROR [main] shop.Pay: failed" + TRACE + "\n").repeat(2);
        assertThat(CommandResult.with(log, "-f", "1").out().lines()).hasSize(3);
        assertThat(CommandResult.with(log, "--alias", "first=1", "-f", "first")
                        .out()
                        .lines())
                .hasSize(3);
        assertThat(CommandResult.with(log, "-f", "3", "--per", "day").out()).isEqualTo("2025-03-10 2 ERROR\n");
        assertThat(CommandResult.with(log, "-m", "count", "--log-format", "lines")
                        .out())
                .isEqualTo("6\n");
    }

    @Test
    void anApplicationsOwnMessagesAreNeverJoined() {
        String log =
                "{\"level\":\"info\",\"message\":\"2025-03-10 10:00:01 INFO started\"}\n{\"level\":\"info\",\"message\":\"done\"}\n";
        assertThat(CommandResult.with(log.repeat(3), "-f", "raw.level").out()).isEqualTo("6 info\n");
    }

    @Test
    void aStrayLineAmongStampsOfNoLayoutIsNotSwallowed() {
        String stamped = "2025-03-10 10:00:01 install shop\n".repeat(40);
        assertThat(CommandResult.with(stamped + "torn line\n", "-f", "day").err())
                .contains("line 41");
        assertThat(CommandResult.with(stamped + "a message\n  that goes on\n", "-f", "day"))
                .isEqualTo(new CommandResult(0, "40 2025-03-10\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            user;state|ann;CA|bob;CA                              => 2
            ann;CA|bob;CA                                         => 2
            Export of March||Site;Cost|a;1.234,5|b;0,25|a;2,5     => 3
            Sales, March|Site;Cost|a;1,5|b;0,25|a;2,5             => 3
            Exported,2025-03-10|site,cost|a,1|b,2                 => 2
            ,site|0,a|1,b                                         => 2
            site,2xx|a,1|b,2                                      => 2
            1,2|3,4                                               => 2
            Hello, world|Goodbye, moon                            => 2
            """)
    void aTablesHeaderIsFoundFromTheFile(String rows, int records) {
        assertThat(CommandResult.with(rows.replace('|', '\n') + "\n", "-m", "count")
                        .out())
                .isEqualTo(records + "\n");
    }

    @Test
    void onePassCannotReadADocumentBothWays() throws IOException {
        Files.writeString(directory.resolve("a.json"), "[{\"time\":\"2025-03-10T10:00:01Z\",\"a\":1}]\n");
        Path config = Files.writeString(directory.resolve("n.toml"), """
                inputs = ["a.json"]
                output = "out"
                reports.named.fields = ["a"]
                reports.raw.log-format = "lines"
                """);
        CommandResult result = CommandResult.with("", "report", config.toString());
        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains("is a JSON document");
    }
}
