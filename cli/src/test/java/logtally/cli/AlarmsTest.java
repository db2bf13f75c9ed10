package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlarmsTest {
    @TempDir
    Path directory;

    private static CommandResult ask(String log, String words, String... alarms) {
        List<String> line = new ArrayList<>(List.of(words.split(" ")));
        Stream.of(alarms).forEach(alarm -> line.addAll(List.of("--fail-if", alarm)));
        return CommandResult.with(log, line.toArray(new String[0]));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-w 1", "-w 3 --memory 64k", "--engine hadoop --reducers 3"})
    void everyKeyIsCheckedAndTheWorstAreNamed(String way) throws IOException {
        StringBuilder log = new StringBuilder("top 0\n".repeat(5) + "rare 99999\n");
        IntStream.range(0, 5000).forEach(key -> log.append(("k" + key + " " + key + "\n").repeat(2)));
        Path file = Files.writeString(directory.resolve("a.log"), log);

        assertThat(ask(
                        "",
                        "-f 1 -n 1 -m max:2 --min-count 2 " + way + " " + file,
                        "max:2 >= 4990",
                        "count>5",
                        "count=5"))
                .isEqualTo(new CommandResult(3, "5 0 top\n", """
logtally: alarm: max:2 >= 4990 holds for 10 keys, of which the worst are:
  4999 k4999
  4998 k4998
  4997 k4997
  4996 k4996
  4995 k4995
logtally: alarm: count=5 holds: 5 top
"""));
    }

    @ParameterizedTest
    @CsvSource({
        "count<2,0",
        "count<=2,3",
        "count>2,0",
        "count>=2,3",
        "count!=2,0",
        "count==2,3",
        "rate:1=a > 99.5%,3",
        "sum:2<-.5,0"
    })
    void theStatusSaysWhetherItHolds(String alarm, int status) {
        assertThat(ask("a 1\na 2\n", "-m rate:1=a,sum:2", alarm).status()).isEqualTo(status);
    }

    @Test
    void silenceIsAnAlarmAlsoInATimeline() {
        String log = "ts=2025-03-10T10:00:00Z k=a\nts=2025-03-10T10:02:00Z k=a\n";

        assertThat(ask(log, "-m count --since 10m", "count<1"))
                .isEqualTo(new CommandResult(3, "0\n", "logtally: alarm: count<1 holds: 0\n"));
        assertThat(ask(log, "--per minute", "count<1").err())
                .isEqualTo("logtally: alarm: count<1 holds: 0 2025-03-10T10:01\n");
        assertThat(ask(log, "--per minute --since 10m", "count<1").status()).isEqualTo(3);
    }

    @Test
    void aKeyIsNamedWithItsPeriodAndGroupAndStaysText() {
        String log = "{\"ts\":\"2025-03-10T10:07:00Z\",\"g\":\"x y\",\"k\":\"\\u001b[2J\\n\"}\n";

        assertThat(ask(log, "-f k --by g --per 5m", "count>0").err()).endsWith("1 2025-03-10T10:05 x y \\x1B[2J\\n\n");
        assertThat(ask(log, "-f k --since 2025-03-11 --until 2025-03-11 --compare 1d", "change<0")
                        .err())
                .contains("change<0 holds: -1 ");
    }

    @Test
    void aReaderThatLeavesDoesNotHideTheAlarm() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        Streams streams = new Streams(
                new ByteArrayInputStream("a\n".getBytes(UTF_8)),
                Channels.newOutputStream(pipe.sink()),
                OutputStream.nullOutputStream(),
                "");

        assertThat(Main.run(new String[] {"--fail-if", "count>0"}, streams)).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "-f 1,count,takes a measure",
        "-f 1,p95:2>1,add it to --measure",
        "-f 1,change>1,add --compare",
        "-f 1 --approx,count>1,drops light keys"
    })
    void anAlarmThatCannotBeCheckedIsRefused(String words, String alarm, String reason) {
        CommandResult result = ask("a 1\n", words, alarm);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(reason);
    }

    @Test
    void aNightlyAlarmCoversTheDaysThatTheRunChanged() throws IOException {
        Path log = Files.writeString(
                directory.resolve("a.log"), "ts=2025-03-10T10:00:00Z k=a\nts=2025-03-10T11:00:00Z k=a\n");
        Path config = Files.writeString(directory.resolve("n.toml"), """
inputs = ["a.log"]
output = "r"
[reports.keys]
fields = ["k"]
fail-if = ["count>1"]
[reports.heartbeat]
where = ["k=a"]
measure = ["count"]
fail-if = "count<1"
""");
        CommandResult first = ask("", "report " + config);
        Files.writeString(log, "ts=2025-03-11T10:00:00Z k=a\n", StandardOpenOption.APPEND);
        CommandResult second = ask("", "report " + config);
        Files.writeString(log, "ts=2025-03-12T10:00:00Z k=b\n", StandardOpenOption.APPEND);
        CommandResult third = ask("", "report " + config);

        assertThat(List.of(first.status(), second.status(), third.status())).containsExactly(3, 0, 3);
        assertThat(first.err()).contains("alarm in keys on 2025-03-10: count>1 holds: 2 a");
        assertThat(third.err()).contains("alarm in heartbeat on 2025-03-12: count<1 holds: 0");
        assertThat(directory.resolve("r/2025-03-10.html")).content().contains("count&gt;1 holds");
        assertThat(directory.resolve("r/2025-03-11.html")).content().doesNotContain("count&gt;1 holds");
        assertThat(ask("", "rollup " + config + " keys").status()).isZero();
        assertThat(ask("", "rollup " + config + " keys", "count>2").err()).contains("count>2 holds: 3 a");
    }
}
