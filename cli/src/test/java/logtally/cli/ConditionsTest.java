package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists, durations, and the warnings about conditions that may not ask what was meant. */
class ConditionsTest {
    private static final String VALUES = "200 304 404 500 503 5xx 50 1.5s 40ms a,b x=1 /a/../b 192.0.2.1 192.0.3.1:80"
            + " ::ffff:192.0.2.9 2001:db8::1 -";

    @TempDir
    Path directory;

    private static String log(String values) {
        return Stream.of(values.split(" "))
                .map(value -> "{\"v\":\"" + value + "\"}\n")
                .collect(joining());
    }

    private static CommandResult where(String condition, String values) {
        return CommandResult.with(log(values), "-f", "v", "-n", "0", "--where", condition);
    }

    private static List<String> keys(CommandResult result) {
        assertThat(result.status()).as(result.err()).isZero();
        return result.out().lines().map(row -> row.substring(2)).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5xx,404                     | 404 500 503
            (5XX , 404)                 | 404 500 503
            ['5xx', "a,b"]              | 5xx a,b
            200..304                    | 200 304
            300..450,1..2,400..500,2..9 | 304 404 500 1.5s
            10ms..1s,-                  | 40ms -
            "x=1"                       | x=1
            50,x=1                      | 50 x=1
            /a/../b                     | /a/../b
            192.0.2.0/24                | 192.0.2.1 ::ffff:192.0.2.9
            192.0.3.1,2001:DB8::/32     | 192.0.3.1:80 2001:db8::1
            ::/0                        | 2001:db8::1
            0.0.0.0/0                   | 192.0.2.1 192.0.3.1:80 ::ffff:192.0.2.9
            """)
    void aListAndItsNegationDivideTheLines(String list, String inIt) {
        List<String> others = new ArrayList<>(List.of(VALUES.split(" ")));
        others.removeAll(List.of(inIt.split(" ")));
        assertThat(keys(where("v in " + list, VALUES))).containsExactlyInAnyOrder(inIt.split(" "));
        assertThat(keys(where("v NOT IN " + list, VALUES))).containsExactlyInAnyOrderElementsOf(others);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v in 200..          | '200..' is not a range
            v in 304..200       | the lower first
            v in 10.0.0.0/33    | is not a network
            v in 10.0.*.*       | is not a network
            v in 1,,2           | item 2 is empty
            v in "a,b           | lacks its closing quote
            v in @absent.txt    | cannot read absent.txt
            v in a=b            | put items that hold
            """)
    void aBadListIsRefused(String condition, String cause) {
        CommandResult result = where(condition, VALUES);
        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains(cause);
    }

    @Test
    void aColumnMayStillHaveInInItsName() {
        assertThat(CommandResult.with("k,Time in ms\na,5\nb,500\n", "-f", "k", "--where", "Time in ms>100")
                        .out())
                .isEqualTo("1 b\n");
    }

    @Test
    void aListInAMeasureRunsToTheEndOfItsOption() {
        CommandResult result = CommandResult.with(
                log("200 404 500 min:1"), "-m", "uniques:v,rate:v in 404,min:1,5xx", "-m", "rate:v=200");
        assertThat(result.out()).isEqualTo("4 4 0.75 0.25\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aFileHasAnItemOnEachLine(String end) throws IOException {
        String items = String.join(end, "# crawlers", "", " 192.0.2.0/24 ; SBL1", "a,b", "4xx", "\"5xx\"", "grün");
        Path plain = Files.writeString(directory.resolve("a=1.txt"), "\uFEFF" + items);
        Path wide = Files.writeString(directory.resolve("wide.txt"), items + end, UTF_16);
        for (Path file : List.of(plain, wide)) {
            assertThat(keys(where("v in @" + file + ",200", VALUES + " grün")))
                    .containsExactlyInAnyOrder("192.0.2.1", "::ffff:192.0.2.9", "a,b", "404", "5xx", "200", "grün");
        }
        Files.writeString(plain, "a" + end + "10.0.0.0/40");
        assertThat(where("v in @" + plain, VALUES).err()).contains("a=1.txt line 2: '10.0.0.0/40' is not a network");
    }

    @Test
    void manyNetworksAndRangesAgreeWithTryingEach() throws IOException {
        Random random = new Random(1);
        List<int[]> networks = Stream.generate(() -> new int[] {random.nextInt(1 << 16), 24 + random.nextInt(9)})
                .limit(300)
                .toList();
        List<int[]> ranges = Stream.generate(() -> new int[] {random.nextInt(1 << 16), random.nextInt(400)})
                .limit(300)
                .toList();
        Path file = Files.write(
                directory.resolve("list"),
                Stream.concat(
                                networks.stream().map(each -> address(each[0]) + "/" + each[1]),
                                ranges.stream().map(each -> each[0] + ".." + (each[0] + each[1])))
                        .toList());
        List<String> all = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int n = 0; n < 1 << 16; n += 1 + random.nextInt(9)) {
            int value = n;
            all.addAll(List.of(address(n), "" + n));
            if (networks.stream().anyMatch(each -> (each[0] ^ value) >> (32 - each[1]) == 0)) {
                expected.add(address(n));
            }
            if (ranges.stream().anyMatch(each -> value >= each[0] && value <= each[0] + each[1])) {
                expected.add("" + n);
            }
        }
        assertThat(keys(where("v in @" + file, String.join(" ", all))))
                .hasSizeLessThan(all.size() * 3 / 4)
                .isEqualTo(expected.stream().sorted().toList());
    }

    private static String address(int number) {
        return "10.0." + (number >> 8) + "." + (number & 255);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            v=5xx           # v in 5xx
            v!=192.0.2.0/24 # v not in 192.0.2.0/24
            v=404,500       # v in 404,500
            v=GET|POST      # v in GET,POST
            v=500..599      # v in 500..599
            v=500-599       # v in 500..599
            v=“GET”         # v=GET
            v!='GET         # v!=GET
            v=get           # v=GET
            v=404 or 500    # v in 404,500
            v=200 and x     # v=200
            v=200 || v=GET  # v=200 or v=GET
            v=200 x=1       # v=200 and x=1
            v=200)          # v=200
            v=1kB           # v=1000
            v=/api/*.js     # v~^/api/.*\\.js$
            v=50x           # v~^50.$
            v in 404 500    # v in 404,500
                        v not in /a/*   # v!~^/a/.*$
            v=250ms         # v in 250ms..250ms
            """)
    void aValueThatLooksLikeMoreGetsTheSpellingThatWasMeant(String condition, String meant) {
        CommandResult result = where(condition, "200 GET");
        assertThat(result.status()).isZero();
        assertThat(result.err()).hasLineCount(1).contains("did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v=5xx", "v!=a,b", "v=absent", "v=2025-03", "v in 7xx,1..2,none", "v~^/api/.*"})
    void aValueThatIsPlainOrOccursBringsNoWarning(String condition) {
        assertThat(where(condition, VALUES).err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void textInANumericComparisonIsCountedOnEitherEngine(String engine) throws IOException {
        Path list = Files.writeString(directory.resolve("list.txt"), "2\ntimeout\nunknown\n-\n");
        Path file = Files.writeString(
                directory.resolve("in.log"), log("2 unknown - timeout 7").repeat(30_000));
        CommandResult result = CommandResult.with(
                "", "--engine", engine, "--where", "v in @" + list, "-m", "rate:v>1", file.toString());
        assertThat(result.out()).isEqualTo("120000 0.25\n");
        assertThat(result.err())
                .containsOnlyOnce("warning")
                .contains("'v>1' compares numbers, but 60000 lines had text there, such as 'timeout'");
    }

    @ParameterizedTest
    @CsvSource({
        "850µs, 0.00085",
        "850μs, 0.00085",
        "500us, 0.0005",
        "40ms, 0.04",
        "40 ms, 0.04",
        "1.5s, 1.5",
        "1m30s, 90",
        "-1h2m0.5s, -3720.5",
        "250000ns, 0.00025",
        "99999999999999999h, 359999999999999996400"
    })
    void aDurationIsSecondsButKeepsItsTextAsAKey(String written, String seconds) {
        for (String log : List.of("{\"v\":\"%s\"}\n", "v=\"%s\" n=1\n", "n,v\n1,%s\n")) {
            CommandResult result = CommandResult.with(
                    log.formatted(written),
                    "-f",
                    "v",
                    "-m",
                    "sum:v",
                    "--where",
                    "v>=" + written,
                    "--where",
                    "v<=" + seconds);
            assertThat(result.out()).as(result.err()).isEqualTo("1 " + seconds + " " + written + "\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ms", "5mb", "1m30", "1..5s", "5M", "-s"})
    void otherTextIsNoDuration(String written) {
        assertThat(CommandResult.with(log(written), "-m", "sum:v").err()).contains("needs a number");
    }

    @Test
    void linesThatGrepDropsExcuseNoRejects() {
        String log = "2025-03-10 14:05:09 INFO x\n".repeat(50) + "Caused by: Boom\n";
        CommandResult result = CommandResult.with(log, "-f", "3", "-g", "^Caused", "--per", "day");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("every line that -g and -v let through was rejected", "line 51");
        assertThat(CommandResult.with(log, "-f", "3", "-g", "Boom|x", "--since", "2026-01-01")
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sshd[1]: message repeated 5 times: [ Failed]", "last message repeated 5 times"})
    void aFoldedLineCountsForEachOfItsMessagesUnlessItsRepeatsAreUsed(String rest) {
        String plain = "Mar 10 10:00:01 web sshd[1]: Failed 5 times [preauth]\n".repeat(3);
        String log = plain + "Mar 10 10:00:02 web " + rest + "\n";
        assertThat(CommandResult.with(log, "-f", "4").out()).isEqualTo("4 web\n");
        assertThat(CommandResult.with(log, "-f", "host")).isEqualTo(new CommandResult(0, "8 web\n", ""));
        assertThat(CommandResult.with(log, "-f", "4", "--per", "1s", "-m", "count:time~02")
                        .out()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .endsWith(":02 5 5 web");
        assertThat(CommandResult.with(log.replace("repeated 5", "repeated 99999999999999999999"), "-f", "host")
                        .err())
                .contains("line 4: stands for more than 1000000 messages");
        assertThat(CommandResult.with(log, "-f", "host", "-m", "sum:repeats"))
                .isEqualTo(new CommandResult(0, "4 8 web\n", ""));
    }

    @Test
    void aReportFindsItsListBesideTheConfigAndWarnsByName() throws IOException {
        Files.writeString(directory.resolve("list.txt"), "a\n");
        Path log = Files.writeString(
                directory.resolve("in.log"), "time=2025-03-10T10:00:01Z v=a\ntime=2025-03-10T10:00:01Z v=b\n");
        Path config = Files.writeString(directory.resolve("n.toml"), """
                inputs = ["in.log"]
                output = "out"
                [reports.listed]
                fields = ["v"]
                where = ["v in @list.txt"]
                [reports.slip]
                fields = ["v"]
                where = ["v=a,b"]
                """);
        assertThat(CommandResult.with("", "report", config.toString()).err())
                .containsOnlyOnce("warning")
                .contains("report slip: 'v=a,b'", "'v in a,b'");

        Files.writeString(directory.resolve("list.txt"), "b\n");
        Files.writeString(log, Files.readString(log).repeat(3));
        assertThat(CommandResult.with("", "report", config.toString()).status()).isZero();
        Files.delete(directory.resolve("list.txt"));
        assertThat(Files.readString(directory.resolve("out/listed/2025-03-10.csv")))
                .contains("1,b,2", "2,a,1");
    }
}
