package logtally.mapper.bind;

import static logtally.mapper.bind.Asking.COMBINED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import logtally.core.Failure;
import logtally.parse.spi.Dialect;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DetectorTest {
    private static final String JSON = "{\"status\":200,\"request\":{\"remote_ip\":\"192.0.2.1\"}}";

    private static void assertRefused(ThrowingCallable step, String... words) {
        assertThatThrownBy(step)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.exitStatus()).isEqualTo(2))
                .hasMessageContainingAll(words);
    }

    private static void check(Asking asking, String... lines) {
        asking.detector().checkFields(List.of(asking.dialect(lines)));
    }

    @Test
    void tellsEachFileApart() {
        Asking asking = new Asking("status");
        assertThat(asking.dialect("starting up", COMBINED).format).isEqualTo("combined");
        assertThat(asking.dialect("example.com:443 " + COMBINED).format).isEqualTo("vcombined");
        assertThat(asking.dialect(JSON, JSON).format).isEqualTo("json");
        assertThat(asking.dialect("status,path", "200,/").format).isEqualTo("csv");
        assertThat(asking.dialect("status=200 tags=a,b", "status=404 tags=a,c").format)
                .isEqualTo("logfmt");
    }

    @Test
    void numberedFieldsNeedNoLook() {
        assertThat(new Asking("7").detector().needsHead()).isFalse();
        assertThat(new Asking("7", "file").detector().needsHead()).isTrue();
        assertThat(new Asking("7", "status").detector().needsHead()).isTrue();
    }

    @Test
    void failedDetectionShowsTheLineAndTheWayOut() {
        assertRefused(
                () -> new Asking("status").dialect("", "Dear \u001b[2Jdiary"),
                "in/host=a/x.log",
                "Dear \\x1B[2Jdiary",
                "--log-format");
    }

    @Test
    void textInNoFormatIsLines() {
        assertThat(new Asking("hour").dialect("Dear diary").isLines()).isTrue();
    }

    @Test
    void aFileWithNoTextIsNoError() {
        for (Asking asking : List.of(new Asking("status"), new Asking("status").format("csv"))) {
            check(asking);
            check(asking, "", " \t\r");
            assertThat(asking.fields().column("status").isAlwaysHeld()).isFalse();
            assertThat(asking.detector().has(asking.dialect(), "status")).isFalse();
        }
    }

    @Test
    void refusesABadFormatOrAliasAtOnce() {
        assertRefused(() -> new Asking("a").format("apache").detector(), "'apache'", "combined", "json", "regex:RE");
        assertRefused(() -> new Asking("a").format("regex").detector(), "regex:RE");
        assertRefused(() -> new Asking("a").format("regex:(?P<a>").detector(), "(?P<a>");
        assertRefused(() -> new Asking("a").alias("a", "b").alias("b", "a").detector(), "a = b = a");
        assertRefused(() -> new Asking("a").alias("a", "").detector(), "NAME=FIELD");
        assertRefused(() -> new Asking("a").alias("7", "path").detector(), "NAME=FIELD");
    }

    @Test
    void anUnknownFieldListsTheKnownOnes() {
        assertRefused(() -> check(new Asking("pth"), COMBINED), "'pth'", "did you mean 'path'?", "agent", "route");
        assertRefused(() -> check(new Asking("stauts"), COMBINED), "did you mean 'status'?");
        assertRefused(() -> check(new Asking("client").alias("client", "clinet"), COMBINED), "alias of 'clinet'");
        assertRefused(() -> check(new Asking("country"), COMBINED), "--geoip");
    }

    @Test
    void oneInputWithTheFieldIsEnough() {
        Asking asking = new Asking("request.remote_ip");
        assertRefused(() -> check(asking, COMBINED), "'request.remote_ip'");
        asking.detector().checkFields(List.of(asking.dialect(COMBINED), asking.dialect(JSON)));
    }

    @Test
    void aFieldMayFirstAppearLateInJson() {
        Asking asking = new Asking("remote_ip");
        check(asking, JSON);
        List<Dialect> dialects = List.of(asking.dialect(JSON));
        assertThat(asking.detector().unknownField("remote_ip", dialects))
                .hasMessageContaining("did you mean 'request.remote_ip'?");
        assertThat(asking.detector().unknownField("subnet", dialects)).hasMessageContaining("--alias client=FIELD");
        assertThat(asking.detector().unknownField("dir.host", dialects)).hasMessageContaining("host=VALUE");
    }

    @Test
    void theDataMayHaveACountryWithNoDatabase() {
        Asking asking = new Asking("country");
        check(asking, "Country,n", "NZ,1");
        assertThat(asking.keys("Country,n", "NZ,1")).containsExactly("NZ");
    }

    @Test
    void tellsWhatTheFirstLinesCanGive() {
        Asking asking = new Asking("status").alias("client", "request.remote_ip");
        Detector detector = asking.detector();
        List<String> names = List.of("status_class", "subnet", "route", "bot", "duration", "country", "hour");
        assertThat(names.stream().filter(name -> detector.has(asking.dialect(JSON), name)))
                .containsExactly("status_class", "subnet", "hour");
        assertThat(names.stream().filter(name -> detector.has(asking.dialect(COMBINED), name)))
                .containsExactly("status_class", "route", "bot", "hour");
    }
}
