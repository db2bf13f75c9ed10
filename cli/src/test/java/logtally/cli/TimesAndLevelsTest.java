package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesAndLevelsTest {
    private static String out(String log, String words) {
        CommandResult result = CommandResult.with(log + "\n", words.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out().strip().replace('\n', '|');
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            2025-03-10 23:30:00 INFO a                                       => --input-tz UTC --tz Europe/Berlin  => 2025-03-11 00:30
            2025-03-10 23:30:00 INFO a                                       => --input-tz Asia/Tokyo              => 2025-03-10 23:30
            2025-07-10 01:30:00 INFO a                                       => --input-tz Europe/Berlin --tz UTC  => 2025-07-09 23:30
            2025-03-30 03:30:00 INFO a                                       => --input-tz Europe/Berlin --tz UTC  => 2025-03-30 01:30
            2025-10-26 02:30:00 INFO a                                       => --input-tz Europe/Berlin --tz UTC  => 2025-10-26 00:30
            2025-03-10 23:30:00 +0100 INFO a                                 => --input-tz Asia/Tokyo --tz UTC     => 2025-03-10 22:30
            2025-03-10 23:30:00 CST INFO a                                   => --input-tz Asia/Shanghai --tz UTC  => 2025-03-10 15:30
            {"CreationTime":"2025-03-10T23:30:00"}                           => --input-tz Asia/Tokyo --tz UTC     => 2025-03-10 23:30
            2025-03-10T23:30:00Z stdout F 2025-03-10 23:30:00,120 INFO a     => --tz Europe/Berlin                 => 2025-03-11 00:30
            2025-03-10T23:30:02Z stdout F 2025-03-11 05:15:00,120 INFO a     => --tz UTC                           => 2025-03-10 23:30
            2025-03-10T23:30:02Z stdout F 2025-03-11 05:15:00,120 INFO a     => -n 1                               => 2025-03-11 05:15
            2025-03-20T10:00:00Z stdout F 2025-03-10 23:30:00,120 INFO a     => --tz Europe/Berlin                 => 2025-03-11 00:30
            2025-03-20T10:00:00Z stdout F 2025-03-10 23:30:00,120 INFO a     => --input-tz Asia/Tokyo --tz UTC     => 2025-03-10 14:30
            2022-01-01T00:00:01Z stderr F I1231 23:59:59.000000 7 a.go:1] a  => -n 1                               => 2021-12-31 23:59
            Mar 10 14:05:09 web shop: 2022-03-10 14:05:07,120 INFO a         => -n 1                               => 2022-03-10 14:05
            {"id":1741600801,"started":"2025-03-10T23:30:00Z","time":0.25}   => -n 1                               => 2025-03-10 23:30
            took=3 began="2025-03-10 23:30:00"                               => -n 1                               => 2025-03-10 23:30
            """)
    void aStampTakesWhatItLacksFromItsFormatItsEnvelopeOrTheOption(String line, String options, String expected) {
        assertThat(out(line, "-f day,minute " + options)).isEqualTo("1 " + expected);
    }

    @Test
    void severalFieldsWithStampsAreNamed() {
        for (String log : List.of(
                "{\"opened\":\"2025-03-10T10:00:00Z\",\"closed\":\"2025-03-11 10:00\"}\n",
                "opened,closed\n2025-03-10 10:00,2025-03-11 10:00\n")) {
            CommandResult result = CommandResult.with(log, "-f", "day");
            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains("opened, closed", "--time-field");
            assertThat(out(log, "-f day --time-field closed")).isEqualTo("1 2025-03-11");
            assertThat(out(log, "-m count")).isEqualTo("1");
        }
    }

    @Test
    void anExpiryNeverStandsInForATimeOfAnUnknownForm() {
        CommandResult result =
                CommandResult.with("{\"time\":\"day 69 of 2025\",\"expires\":\"2031-01-01T00:00:00Z\"}\n", "-f", "day");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("day 69 of 2025");
    }

    @Test
    void stampsWithNoZoneAreWarnedOfWhereAZoneMatters() {
        String zoneless = "2025-03-10 23:30:00 INFO a\n";
        assertThat(CommandResult.with(zoneless, "-f", "day", "--tz", "Asia/Tokyo")
                        .err())
                .contains("Asia/Tokyo already", "--input-tz");
        assertThat(CommandResult.with(zoneless, "-m", "count", "--since", "15m").err())
                .contains("in UTC;", "--input-tz");
        assertThat(CommandResult.with(zoneless, "-f", "day").err()).isEmpty();
        assertThat(CommandResult.with(zoneless, "-f", "day", "--tz", "UTC", "--input-tz", "UTC")
                        .err())
                .isEmpty();
        assertThat(CommandResult.with(zoneless + "2025-03-10 23:30:00Z INFO a\n", "-f", "day", "--tz", "UTC")
                        .err())
                .isEmpty();
    }

    @Test
    void aLengthBeforeNowGoesByTheZoneOfTheLogs() {
        String inTokyo = LocalDateTime.now(ZoneId.of("Asia/Tokyo"))
                        .minusMinutes(5)
                        .withNano(0)
                        .withSecond(1) + " INFO a";
        assertThat(out(inTokyo, "-m count --since 15m --until 0s --input-tz Asia/Tokyo"))
                .isEqualTo("1");
        assertThat(out(inTokyo, "-m count --since 15m --until 0s")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            level=error           => 3|50|E|SEVERE|error
            level=50              => 3|50|E|SEVERE|error
            raw.level=error       => error
            level>=error          => 3|50|CRITICAL|E|SEVERE|error
            level_class>error     => CRITICAL
            level<info            => debug2
            level!=error          => 30|CRITICAL|DETAIL|Warning|debug2
            level=DETAIL          => DETAIL
            level in warn,DETAIL  => DETAIL|Warning
            level in "warn",fatal => CRITICAL
            level~^E              => E
            level>=40             => 50
            """)
    void aConditionOnTheLevelHoldsForItsTextOrItsClass(String condition, String levels) {
        String log = Stream.of("debug2 30 Warning 3 50 E SEVERE error CRITICAL DETAIL".split(" "))
                .map(level -> "{\"level\":\"" + level + "\"}\n")
                .collect(joining());
        assertThat(CommandResult.with(log, "-f", "level", "--where", condition)
                        .out()
                        .replace("1 ", "")
                        .lines())
                .containsExactly(levels.split("\\|"));
    }

    @Test
    void anUnknownLevelHasNoRank() {
        assertThat(CommandResult.with("", "--where", "level>=loud").err()).contains("numbers and levels");
    }
}
