package logtally.parse.logfmt;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogfmtFormatTest {
    private final Trial logfmt = new Trial("logfmt");

    @Test
    void readsPairs() {
        assertThat(logfmt.read(
                        "level,msg,path,dir,2",
                        "level=warn  msg=\"a \\\"b\\\" level=x\\\\\"\tpath=/a?b=\"c dir=C:\\new"))
                .isEqualTo("warn|a \"b\" level=x\\|/a?b=\"c|C:\\new|a \"b\" level=x\\");
    }

    @Test
    void emptyAbsentAndNullHaveNoValue() {
        assertThat(logfmt.read("a,b,c,d,e,f", "a=1 b=2 c=3 d=4 e=5 f=6")).isEqualTo("1|2|3|4|5|6");
        assertThat(logfmt.read("a,b,c,d,e,f", "a= b=\"\" c=null d f=\"null\"")).isEqualTo("-|-|-|-|-|null");
        assertThat(logfmt.field("a").isHeld()).isTrue();
        assertThat(logfmt.field("e").isHeld()).isFalse();
    }

    @Test
    void theLastOfARepeatedNameCounts() {
        assertThat(logfmt.read("a", "a=1 word \"a=2 x\" a=3 \"a=4\"")).isEqualTo("3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ts=2025-03-10T10:00:01Z",
                "time=\"2025-03-10 10:00:01\" date=x",
                "date=2025-03-10 time=10:00:01",
                "timestamp=1741600801",
                "<189>date=2025-03-10 time=10:00:01",
                "type=USER_END msg=audit(1741600801.178:42): pid=7 msg='op=close'"
            })
    void findsTheTime(String line) {
        assertThat(logfmt.time(line)).isEqualTo("2025-03-10T10:00:01");
    }

    @Test
    void rejectsProseAndCutLines() {
        assertThat(logfmt.fault("panic: out of range")).contains("no name=value");
        assertThat(logfmt.fault("a=1 msg=\"cut her")).contains("quote", "'msg=\"cut her'");
        assertThat(logfmt.fault("msg=\"cut a=1 msg=\"next\"")).contains("quote");
    }

    @Test
    void isDetectedWhereLinesAreMostlyPairs() {
        assertThat(requireNonNull(Trial.detect("a=1 b=2\nc=3 a=4")).names).containsExactly("a", "b", "c");
        assertThat(Trial.formatOf("set x=1 and go on")).isNotEqualTo("logfmt");
        assertThat(Trial.formatOf("/search?q=1")).isNotEqualTo("logfmt");
    }

    @Test
    void aLonePairWithSeparatorsIsARowOfATable() {
        assertThat(Trial.formatOf("query,hits\nq=a,1\nq=b,2")).isNotEqualTo("logfmt");
        assertThat(Trial.formatOf("a=1;b=2")).isEqualTo("none");
        assertThat(Trial.formatOf("tags=a,b n=1")).isEqualTo("logfmt");
        assertThat(Trial.formatOf("msg=\"a, b\"")).isEqualTo("logfmt");
    }

    @Test
    void decodesCharactersBeyondSixteenBits() {
        assertThat(new Trial("logfmt")
                        .read("a,b,c", "a=\"\\ud83c\\udf3f\" b=\"\\U0001f33f\" c=\"\\ud83c \\UFFFFFFFF \\U00110000\""))
                .isEqualTo("🌿|🌿|\\ud83c \\UFFFFFFFF \\U00110000");
    }

    @Test
    void herokusRouterGivesTheClientAndTheDuration() {
        Trial router = new Trial("logfmt");
        String line = "at=info fwd=\"192.0.2.1,10.0.0.1\" dyno=web.1 connect=1ms service=250ms";
        assertThat(router.read("client,duration", line)).isEqualTo("192.0.2.1|0.25");
        assertThat(router.read("duration,raw.duration", line + " duration=7")).isEqualTo("0.25|7");
        assertThat(router.read("client,duration", "fwd=yes service=sms")).isEqualTo("-|-");
    }
}
