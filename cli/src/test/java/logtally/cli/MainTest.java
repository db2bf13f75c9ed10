package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.query.Query;
import logtally.job.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --feilds 1                  | did you mean --fields?
            -fields 1                   | did you mean --fields?
            -f                          | -f needs LIST
            -s a                        | -s needs RE REPL
            -f 0                        | numbers from 1
            -f 1000000000               | from 1 to 999999999
            --where 99999999999=a       | from 1 to 999999999
            -f 1,,2                     | not '1,,2'
            -n -1                       | --number takes a whole number from 0
            -w 0                        | --width
            --per year                  | day, week, month, hour
            --memory lots               | --memory takes a size
            --max-bad 200               | percentage
            --tz Mars/Olympus           | --tz takes a zone
            --encoding klingon          | --encoding takes a charset
            --since 2025-02-30          | --since takes
            --since today --until yesterday | later than
            --salvage=yes               | takes no value
            -q -p ,                     | cannot be used together
            -g a(b                      | a(b
            -p [                        | [
            -s * x                      | *
            --where 1~(                 | (
            --where status              | FIELD OP VALUE
            --where 1>big               | compares numbers
            -m sum:1 --sort max:1       | add it to --measure
            -m sum:1 --approx           | --approx
            --rebuild                   | does not go with
            map -o out                  | does not go with
            --lookup hdfs:///a.csv      | --lookup takes a local file
            --geoip /dev/null           | --geoip takes a local file
            -o -                        | standard output
            --summary no/such/s.json    | --summary
            --temp-dir no/such          | --temp-dir takes a directory
            """)
    void aWrongCommandIsRefusedInWords(String line, String message) {
        CommandResult ran = CommandResult.with("a\n", line.split(" ", -1));

        // A syntax error adds the text, and a line that points at its place.
        assertThat(ran.err()).contains(message).matches("logtally: .*\n(  .*\n +\\^\n)?");
        assertThat(ran.status()).isEqualTo(2);
        assertThat(ran.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-f 2 -n 1 -g -x -s - _",
                "--fields=2 --number=1 --grep=-x --sed=- _",
                "- -f2 -n1 -s - _ -g -x",
                "-f 1 -f 2 -n 1 -s - _ -g -x -- -"
            })
    void optionsMayBeWrittenInAnyOfTheirWays(String line) {
        assertThat(CommandResult.with("a -x\nb -x\nc -x-\nd y\nd y\nd y\n", line.split(" ", -1)))
                .isEqualTo(new CommandResult(0, "2 _x\n", ""));
    }

    @Test
    void aSpanIncludesAllOfItsLastMinute() {
        String log = Stream.of("14:04:59", "14:05:00", "14:20:59", "14:21:00")
                .map(time -> "2025-03-10T" + time + "\n")
                .collect(joining());

        assertThat(CommandResult.with(log, "--since", "2025-03-10T14:05", "--until", "2025-03-10 14:20")
                        .out())
                .isEqualTo("1 2025-03-10T14:05:00\n1 2025-03-10T14:20:59\n");
    }

    @Test
    void yesterdayIsInTheZoneThatIsAskedFor() {
        Clock clock = Clock.fixed(Instant.parse("2025-03-10T23:30:00Z"), ZoneOffset.UTC);
        Query query = Settings.of(CommandLine.parse(List.of("--since", "yesterday", "--tz", "Asia/Tokyo")).options)
                .query(clock);

        assertThat(Instant.ofEpochSecond(query.since)).hasToString("2025-03-10T00:00:00Z");
    }

    @Test
    void rejectsAreWarnedOfWithTheirLinesAndAccountedFor() throws IOException {
        Path summary = directory.resolve("s.json");

        CommandResult ran =
                CommandResult.with("a x\n\nshort\033[2J\nb y\n", "-f", "2", "-v", "y", "--summary", summary.toString());

        assertThat(ran).isEqualTo(new CommandResult(0, "1 x\n", """
                logtally: warning: 1 of 4 lines was rejected
                  standard input, line 3: has no field 2: short\\x1B[2J
                """));
        assertThat(summary)
                .hasContent(
                        "{\"lines\":4,\"counted\":1,\"filtered\":1,\"rejected\":1,\"skipped\":1,\"files\":1,\"bytes\":19,\"partial\":false}");
    }

    @Test
    void tooManyRejectsFailAndWriteNothing() {
        String log = "2025-03-10T10:00:00\n".repeat(100) + "timeless\n".repeat(11);
        String out = directory.resolve("out").toString();

        assertThat(CommandResult.with(log, "--log-format", "lines", "--per", "day", "-o", out)
                        .err())
                .contains("11 of 111", "--max-bad");
        assertThat(CommandResult.with("a\n", "-f", "2", "-o", out).status()).isEqualTo(1);
        assertThat(directory).isEmptyDirectory();
        assertThat(CommandResult.with(log, "--per", "day", "--max-bad", "10", "-o", out)
                        .status())
                .isZero();
    }

    @Test
    void textWhereANumberIsMeasuredRejectsTheWholeLine() {
        CommandResult ran = CommandResult.with("a 1 2\na 5 oops\na - 3\n", "-f", "1", "-m", "sum:2,sum:3");

        assertThat(ran.out()).isEqualTo("2 1 5 a\n");
        assertThat(ran.err()).contains("line 2: sum:3 needs a number, but found 'oops'");
    }

    @Test
    void aJsonFieldMayAppearLateButMustAppear() {
        String log = "{\"a\":1}\n".repeat(20_000) + "{\"late\":2}\n";

        assertThat(CommandResult.with(log, "-f", "late").out()).isEqualTo("20000 -\n1 2\n");
        assertThat(CommandResult.with(log, "-f", "never"))
                .satisfies(
                        ran -> assertThat(ran.status()).isEqualTo(2),
                        ran -> assertThat(ran.out()).isEmpty());
    }

    @Test
    void sampleShowsFatesKeysAndFields() {
        assertThat(CommandResult.with("x a1\ny b2\nx\n", "--sample", "-g", "x", "-f", "2", "-s", "\\d", "")
                        .out())
                .isEqualTo("""
                   ACCEPT: x a1
                   KEY IN: a1
                 FILTERED: a
                   REJECT: y b2
                   REJECT: x
                   REASON: has no field 2: x
                """);
        assertThat(CommandResult.on("1", "{\"a\":\"\\u001b\"}\n", "--sample", "-f", "a")
                        .out())
                .contains("FORMAT: json", "FIELD: a = \\x1B")
                .doesNotContain("\033");
    }

    @Test
    void theStagesAsFiltersGiveTheSameRows() throws IOException {
        String options = " -f 7 --per day -m sum:10,distinct:1 -n 3";
        String mapped = CommandResult.with(
                        Files.readString(Path.of(CommandResult.EXAMPLE)), ("map" + options).split(" ", -1))
                .out();
        String combined = CommandResult.with(
                        mapped.lines().sorted().collect(joining("\n")), ("combine" + options).split(" ", -1))
                .out();

        assertThat(CommandResult.with(combined, ("reduce" + options).split(" ", -1))
                        .out())
                .hasLineCount(9)
                .isEqualTo(CommandResult.with("", (CommandResult.EXAMPLE + options).split(" ", -1))
                        .out());
    }

    @Test
    void aCountPassesTwoToTheThirtySecondThroughTheStages() {
        String combined = CommandResult.with(
                        "0\tall\ta\t\t4294967295\n0\tall\ta\t\t4294967295\n0\tall\tb\t\t7\n", "combine")
                .out();

        assertThat(CommandResult.with("0\tall\ta\t\t2\n" + combined, "reduce").out())
                .isEqualTo("8589934592 a\n7 b\n");
    }

    @Test
    void reduceRefusesWhatItWouldMiscount() {
        assertThat(CommandResult.with("0\tall\tb\t\t1\n0\tall\ta\t\t1\n", "reduce")
                        .err())
                .contains("LC_ALL=C sort");
        assertThat(CommandResult.with("GET /\n", "reduce").err()).contains("does not come from logtally map");
        assertThat(CommandResult.with("0\tall\ta\t\t1\n", "reduce", "-m", "sum:1")
                        .err())
                .contains("the same options");
    }

    @Test
    void tabSeparatedTextLosesItsQuotesOnlyIfTheyQuoteCells() {
        assertThat(CommandResult.with("site\tn\n\"a \"\"b\"\"\"\t1\nc\t2\n", "-f", "site")
                        .out())
                .isEqualTo("1 a \"b\"\n1 c\n");
        assertThat(CommandResult.with("site\tn\n\"a\" b\t1\nc\t2\n", "-f", "site")
                        .out())
                .isEqualTo("1 \"a\" b\n1 c\n");
    }

    @Test
    void aPatternSeesACsvRowWithItsLineBreaks() {
        String rows = "site,note\na,\"one\ntwo\"\nb,one\nc,two\n";

        assertThat(CommandResult.with(rows, "-f", "site", "-g", "one", "-g", "two")
                        .out())
                .isEqualTo("1 a\n");
    }

    @Test
    void aTerminalGetsATable() {
        assertThat(CommandResult.on("1", "a\na\na\nb\n").out()).contains("count", "75");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-w 1", "-w 2", "--engine hadoop -D logtally.child.reads.files=false"})
    void linesAreNumberedAsInTheFileAfterAnOverlongCsvRow(String engine) throws IOException {
        String overlong = "b,\"" + "many lines\n".repeat(30) + "\"\n";
        Path log = Files.writeString(directory.resolve("log.csv"), "site,note\na,x\n" + overlong + "short\n");

        assertThat(CommandResult.with("", ("-f site --max-line 100 " + engine + " " + log).split(" ", -1))
                        .err())
                .contains("2 of 4 lines", "line 3: ", "line 34: ");
    }

    @Test
    void anEarlierResultAmongTheLogsIsNotCounted() throws IOException {
        Files.writeString(directory.resolve("a.log"), "a\n");
        Path out = directory.resolve("out");

        for (String input : List.of("", "/", "/**/*")) {
            assertThat(CommandResult.with("", "-o", out.toString(), "--overwrite", directory + input)
                            .status())
                    .isZero();
            assertThat(out.resolve("all.csv")).hasContent("rank,key,count\n1,a,1\n");
        }
    }

    @Test
    void aSummaryMayNeitherReplaceALogNorStandAmongTheResults() throws IOException {
        Path log = Files.writeString(directory.resolve("a.log"), "a\n");
        Path out = Files.createDirectory(directory.resolve("out"));

        assertThat(CommandResult.with("", "--summary", log.toString(), directory.toString())
                        .err())
                .contains("among the inputs");
        assertThat(log).hasContent("a\n");
        assertThat(CommandResult.with("a\n", "--summary", out + "/s.json", "-o", out.toString())
                        .err())
                .contains("is inside --output");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aHadoopPropertyMayHaveItsOlderName() {
        String plan = CommandResult.with(
                        "",
                        "--engine",
                        "hadoop",
                        "--explain",
                        "-Dmapred.reduce.tasks=3",
                        "-Dmapred.job.name=mine",
                        CommandResult.EXAMPLE)
                .out();

        assertThat(plan).contains("reduce tasks: 3", "mapreduce.job.name=mine");
    }
}
