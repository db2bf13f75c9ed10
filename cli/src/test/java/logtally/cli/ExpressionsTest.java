package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joined conditions, {@code --let}, and the measures of combinations and times. */
class ExpressionsTest {
    private static final String TIMED = """
            {"time":"2025-03-10T10:00:59+01:00","k":"a","u":"x","v":"1"}
            {"time":"2025-03-10T09:00:01Z","k":"a","u":"x","v":"2"}
            {"time":"2025-03-10T09:01:00Z","k":"a","u":"x1"}
            {"time":"2025-03-11T04:30:00-05:00","k":"b","u":"x","v":"1"}
            {"time":"2025-03-11T09:00:00Z","k":"b"}
            """;

    @TempDir
    Path directory;

    private static String out(String log, String... arguments) {
        CommandResult result = CommandResult.with(log, arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    private record Made(String text, IntPredicate holds) {}

    /** Over the numbers below 64, whose bits are the fields. */
    private static Made randomCondition(Random random, int depth) {
        if (depth == 0) {
            int bit = random.nextInt(6);
            String form = List.of("=1", "=\"1\"", ">0", " in 1,2", "!~0").get(random.nextInt(5));
            return new Made("b" + bit + form, n -> (n >> bit & 1) == 1);
        }
        Made a = randomCondition(random, depth - 1);
        Made b = randomCondition(random, random.nextInt(depth));
        Made c = randomCondition(random, 0);
        return switch (random.nextInt(3)) {
            case 0 -> new Made("not " + a.text, a.holds.negate());
            case 1 ->
                new Made(
                        "(" + a.text + " AND " + b.text + " or " + c.text + ")",
                        a.holds.and(b.holds).or(c.holds));
            default ->
                new Made("(" + a.text + " or " + b.text + " and " + c.text + ")", a.holds.or(b.holds.and(c.holds)));
        };
    }

    @Test
    void conditionsAgreeWithLogicWhereverTheyStand() {
        String log = IntStream.range(0, 64)
                .mapToObj(n -> IntStream.range(0, 6)
                        .mapToObj(bit -> "\"b" + bit + "\":" + (n >> bit & 1))
                        .collect(joining(",", "{\"n\":" + n + ",", "}\n")))
                .collect(joining());
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            Made made = randomCondition(random, 3);
            int[] meeting = IntStream.range(0, 64).filter(made.holds).toArray();
            String expected = meeting.length + " " + IntStream.of(meeting).sum();
            String let = "x=if(" + made.text.replace("1,2", "(1,2)") + ", n, 0)";
            assertThat(out(log, "--let", let, "-m", "count:" + made.text, "-m", "sum:x"))
                    .as(made.text)
                    .isEqualTo("64 " + expected + "\n");
            assertThat(out(log, "--where", made.text, "-m", "count"))
                    .as(made.text)
                    .isEqualTo(meeting.length + "\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            0.1 + 0.2 * -n              | -1.3
            (n - 1) / 3                 | 2
            n / 3                       | 2.333333
            n / 1GiB                    | 0.000000006519258022308349609375
            21 / 0.00007                | 300000
            big * big                   | 152415787532388367501905199875019052100
            n / 0                       | -
            n + none                    | -
            bucket(took, 100ms)         | 1.2
            bucket(-n, 5)               | -10
            bucket(n, 0)                | -
            round(2.5) + round(took, 1) | 3.2
            round(1250, -2)             | 1200
            size / 1kB                  | 1.536
            length(name)                | 5
            LOWER(name)                 | größe
            coalesce(none, "it's", n)   | it's
            if(n>9 or name=x, 1, `a-b`) | y
            if(name~^G.{1,9}$, n, 0)    | 7
            """)
    void worksOut(String expression, String value) {
        String log =
                "{\"n\":7,\"none\":null,\"big\":12345678901234567890,\"took\":\"1250ms\",\"size\":\"1.5 KiB\",\"name\":\"GRÖßE\",\"a-b\":\"y\"}\n";
        assertThat(out(log, "--let", "x=" + expression, "-f", "x")).isEqualTo("1 " + value + "\n");
    }

    @Test
    void aLetReplacesAFieldFeedsOthersAndReadsWords() {
        String log = "{\"ip\":\"192.0.2.1\",\"n\":4}\n{\"addr\":\"192.0.2.9\",\"n\":4}\n";
        assertThat(out(
                        log,
                        "--let",
                        "m=n+1",
                        "--let",
                        "n=n*2",
                        "--let",
                        "client=coalesce(ip, addr)",
                        "-f",
                        "subnet,n,m"))
                .isEqualTo("2 192.0.2.0/24 8 9\n");
        assertThat(out("a 3\nb 4\n", "--let", "x=$2*2", "-m", "sum:x")).isEqualTo("2 14\n");
    }

    @Test
    void aUnitInAFieldsNameIsHonoured() {
        String log = "{\"took_ms\":30,\"items\":1}\n{\"took_ms\":50,\"items\":2}\n{\"took_ms\":\"2s\",\"items\":3}\n";
        assertThat(out(log, "-m", "count:took_ms>40ms,count:took_ms>40,count:items>1s,count:took_ms in 1ms..1s"))
                .isEqualTo("3 2 1 2 2\n");
        assertThat(out(log, "--alias", "duration=took_ms", "-m", "sum:duration"))
                .isEqualTo("3 2.08\n");
    }

    @Test
    void theLongestChainOfLetsIsWorkedOut() {
        List<String> arguments = new ArrayList<>(List.of("-f", "x50"));
        for (int n = 1; n <= 50; n++) {
            arguments.addAll(List.of("--let", "x" + n + "=x" + (n - 1) + "+1".repeat(9)));
        }
        assertThat(out("{\"x0\":0}\n", arguments.toArray(String[]::new))).isEqualTo("1 450\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --let x=nope+1 -f x          | 2 | no input has the field 'nope'
            --let x=y --let y=x+1 -f x   | 2 | goes round in a circle
            --let x=sqrt(v) -f x         | 2 | there is no such function
            --let x=if(k~(,1,2) -f k     | 2 | expected ','
            -m n=sum:v,n=max:v           | 2 | the name n is taken
            -m peak:7m                   | 2 | divides a day
            -m t=max:time --fail-if t>1  | 2 | is a time
            --lines -f k                 | 2 | do not go together
            --let x=k*2 -m sum:x         | 0 | met text in the place of a number, such as 'a'
            --let x=v/0 -f x             | 0 | no record had a value for 'x'
            --let x=v/0 -m distinct:x    | 0 | no record had a value for 'x'
            --let x=v/0 --where x>1      | 0 | no record had a value for 'x'
            -m count --where k=A         | 0 | did you mean 'k=a'?
            -m count:u!=X1               | 0 | did you mean 'u!=x1'?
            """)
    void tellsOfSlips(String arguments, int status, String message) {
        CommandResult result = CommandResult.with(TIMED, arguments.split(" "));
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void aValueThatSomeRecordHasBringsNoWarning() {
        assertThat(CommandResult.with(TIMED + "{\"k\":\"A\"}\n", "-f", "v", "--where", "k=A")
                        .err())
                .isEmpty();
    }

    @Test
    void measuresHaveNamesCombinationsTimesAndPeaks() {
        String measures = "both=distinct:u+v,uniques:u+v,min:time,last=max:time,peak:1m";
        assertThat(out(TIMED, "-f", "k", "-m", measures, "--sort", "last", "--output-format", "jsonl"))
                .isEqualTo("""
                {"rank":1,"k":"b","count":2,"both":1,"uniques_u+v":1,"min_time":"2025-03-11T09:00:00+00:00","last":"2025-03-11T04:30:00-05:00","peak_1m":1}
                {"rank":2,"k":"a","count":3,"both":3,"uniques_u+v":3,"min_time":"2025-03-10T09:00:01+00:00","last":"2025-03-10T09:01:00+00:00","peak_1m":2}
                """);
        assertThat(out(TIMED, "-m", "max:time", "--output-format", "prometheus"))
                .contains("logtally_max_time 1741685400\n");
        assertThat(out(TIMED, "-m", "peak:1m", "--since", "2025-03-11", "--until", "2025-03-11", "--compare", "1d"))
                .isEqualTo("2 3 -1 1 2\n");
    }

    @Test
    void aPeakIsTheHighestRowOfATimelineAtAnyMemoryAndOnBothEngines() {
        String best = out("", "--per", "5m", "--sort", "count", "-n", "1", CommandResult.EXAMPLE);
        int highest = out("", "--per", "5m", CommandResult.EXAMPLE)
                .lines()
                .mapToInt(row -> Integer.parseInt(row.split(" ", -1)[1]))
                .max()
                .orElseThrow();
        assertThat(best).endsWith(" " + highest + "\n").hasLineCount(1);
        for (String how : List.of("--memory=64k", "--engine=hadoop")) {
            assertThat(out("", "-m", "peak:5m", how, CommandResult.EXAMPLE)).endsWith(" " + highest + "\n");
        }
    }

    @Test
    void nightlyRunsAndRollupsGiveTheDirectAnswer() throws IOException {
        String measures = "n=count:u=x or k=b,distinct:u+w,min:time,max:time,peak:1m";
        String config = Files.writeString(directory.resolve("n.toml"), """
                inputs = ["a.log"]
                output = "out"
                [reports.r]
                fields = "k"
                let = { w = "v*2" }
                sort = "max:time"
                measure = "%s"
                """.formatted(measures))
                .toString();
        for (int end : List.of(TIMED.indexOf('\n') + 1, TIMED.length())) {
            Files.writeString(directory.resolve("a.log"), TIMED.substring(0, end));
            out("", "report", config);
        }
        for (String asked :
                List.of("-n5", "--where=k=b or not k~.", "--since=2025-03-11;--until=2025-03-11;--compare=1d")) {
            String direct = out(TIMED, ("-f;k;--let;w=v*2;--sort;max:time;-m;" + measures + ";" + asked).split(";"));
            assertThat(out("", ("rollup;" + config + ";r;" + asked).split(";")))
                    .isEqualTo(direct)
                    .isNotEmpty();
        }
    }
}
