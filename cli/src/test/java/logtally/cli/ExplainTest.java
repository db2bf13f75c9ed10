package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    private static String explained(String property) {
        return CommandResult.with("", "--engine", "hadoop", "--explain", "-D", property, CommandResult.EXAMPLE)
                .out();
    }

    @ParameterizedTest
    @CsvSource({
        "fs.azure.sas.fixed.token=FAKE, <redacted>",
        "fs.s3a.bucket.logs.encryption.key=FAKE, <redacted>",
        "mapreduce.map.env=TOKEN=FAKE, <redacted>",
        "logtally.mine=FAKE, <redacted>",
        "fs.s3a.endpoint=http://u:FAKE@127.0.0.1:1, <redacted>",
        "mapreduce.map.java.opts=-Xmx1g -Dkey=FAKE, -Xmx1g -Dkey=<redacted>",
        "mapreduce.job.queuename=adhoc, adhoc",
        "mapreduce.map.memory.mb=2048, 2048"
    })
    void aValueIsShownOnlyIfItIsKnownToBeHarmless(String property, String shown) {
        assertThat(explained(property))
                .contains(property.substring(0, property.indexOf('=') + 1) + shown)
                .doesNotContain("FAKE");
    }

    @Test
    void whatLogtallySetsIsShown() {
        assertThat(explained("mapred.job.name=mine"))
                .contains("mapreduce.job.name=mine", "logtally.input.slices.0=")
                .doesNotContain("<redacted>");
    }
}
