package logtally.parse.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.spi.LineScanner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds for every row. All samples tell of one request, so that the common names must agree. */
class ProxyFormatsTest {
    private static final Map<String, String> COMMON_VALUES = Map.of(
            "client", "192.0.2.1",
            "host", "example.com",
            "method", "GET",
            "path", "/a",
            "query", "x=1",
            "status", "200",
            "bytes", "512",
            "agent", "Fern/1.0");
    /** Whose lines are these formats' too, with the same answers. */
    private static final List<String> CLASSIC = List.of("combined", "common");

    private static final List<String> EXTEND_COMBINED = List.of("ingress-nginx", "traefik");

    static List<String> rows() {
        return List.of(
                "alb",
                "elb",
                "nlb",
                "s3",
                "vpc-flow",
                "haproxy",
                "ingress-nginx",
                "traefik",
                "envoy",
                "squid",
                "ssl-request");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void aSampleIsDetectedAsItsRowAndNoOther(String name) {
        String sample = Trial.sampleOf(name);
        assertThat(Trial.formatOf(sample)).isEqualTo(name);
        for (String other : rows()) {
            if (!other.equals(name)) {
                assertThat(Trial.formats(new Parsing.Builder()).named(other).detect(Trial.SOURCE, Trial.head(sample)))
                        .as(other)
                        .isNull();
                assertThat(new Trial(other).scan(sample))
                        .as(other)
                        .isEqualTo(EXTEND_COMBINED.containsAll(List.of(name, other)));
            }
        }
        for (String classic : CLASSIC) {
            assertThat(new Trial(classic).scan(sample)).as(classic).isEqualTo(EXTEND_COMBINED.contains(name));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void aSampleGivesTheCommonNames(String name) {
        String sample = Trial.sampleOf(name);
        Trial trial = new Trial(name);
        assertThat(trial.time(sample)).isEqualTo("2025-03-10T10:00:01");
        assertThat(trial.read("client,bytes", sample)).isEqualTo("192.0.2.1|512");
        if (!name.equals("ssl-request")) {
            assertThat(trial.read("duration", sample)).isEqualTo(name.equals("vpc-flow") ? "60" : "0.25");
        }
        COMMON_VALUES.forEach((common, value) -> {
            if (trial.scanner.field(common) != null) {
                assertThat(trial.read(common, sample)).as(common).isEqualTo(value);
            }
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void aLineAfterAPrefixIsNotDetected(String name) {
        String sample = Trial.sampleOf(name);
        for (String prefix : List.of("web_1 | ", "2025-03-10T10:00:01Z ", "Mar 10 10:00:01 lb proxy[7]: ")) {
            assertThat(Trial.formatOf(prefix + sample)).as(prefix).isNotEqualTo(name);
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void aDamagedLineIsReadOrRejectedWithAReason(String name) {
        String sample = Trial.sampleOf(name);
        LineScanner scanner = new Trial(name).scanner;
        Random random = new Random(13);
        String marks = " \"-+:/{}[]0";
        for (int round = 0; round < 2_000; round++) {
            StringBuilder damaged = new StringBuilder(sample);
            damaged.setCharAt(random.nextInt(damaged.length()), marks.charAt(random.nextInt(marks.length())));
            damaged.setLength(round % 2 == 0 ? damaged.length() : 1 + random.nextInt(damaged.length()));
            Span line = Span.of(damaged + "^\" } ^");
            int to = damaged.length();
            if (scanner.scan(line.bytes, 0, to)) {
                assertThat(String.join("", scanner.describe(line.bytes, 0, to).values()))
                        .as(damaged::toString)
                        .doesNotContain("^");
            } else {
                assertThat(scanner.fault()).isNotBlank();
            }
        }
    }
}
