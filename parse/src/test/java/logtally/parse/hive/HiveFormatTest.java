package logtally.parse.hive;

import static org.assertj.core.api.Assertions.assertThat;

import logtally.parse.Trial;
import org.junit.jupiter.api.Test;

class HiveFormatTest {
    @Test
    void cellsGoByNumberAndMayHaveNoValue() {
        assertThat(new Trial("hive").read("1,2,3,4", "a b,\"c\1\\N\1\\Nx")).isEqualTo("a b,\"c|-|\\Nx|-");
        assertThat(new Trial("hive").read("1", "alone")).isEqualTo("alone");
        assertThat(new Trial("hive").scanner.field("path")).isNull();
    }

    @Test
    void textWithOtherSeparatorsIsRejected() {
        Trial trial = new Trial("hive");
        trial.field("2");
        assertThat(trial.fault("a\tb")).contains("no \\001");
    }

    @Test
    void theTimeIsInACellOrElseTheFirstStamp() {
        String row = "ann\0012025-03-10 10:00:01\0012025-03-11";
        assertThat(new Trial("hive").time(row)).isEqualTo("2025-03-10T10:00:01");
        assertThat(new Trial("hive", parsing -> parsing.timeField = "3").time(row))
                .startsWith("2025-03-11T00:00");
    }
}
