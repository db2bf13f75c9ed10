package logtally.parse.json;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import logtally.core.bytes.Span;
import logtally.parse.Tables;
import logtally.parse.Trial;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import org.junit.jupiter.api.Test;

class JsonFormatTest {
    private final Tables json = new Tables("json");

    @Test
    void reachesNestedAndDottedNamesAndItems() {
        String log = """
                {"a":{"b":"nested","c":[1, {"d":4e1}]}}
                {"x":{"a":{"b":"elsewhere"}},"a.b":"dotted","a":{"c":[]}}
                {"a":{"b":1},"a":{"c":null}}
                """;
        assertThat(json.read(log, "a.b", "a.c.1.d", "a.c"))
                .containsExactly("nested|4e1|[1, {\"d\":4e1}]", "dotted|-|[]", "-|-|-");
        assertThat(requireNonNull(json.dialect(log)).names).contains("a", "a.b", "a.c.1.d");
    }

    @Test
    void decodesNginxEscapesAndKeepsEmptyStrings() {
        assertThat(json.read("{\"a\":\"Bj\\xC3\\xB6rk \\x22\"}\n{\"a\":\"\"}\n", "a"))
                .containsExactly("Björk \"", "");
    }

    @Test
    void tellsANullFromAnAbsentName() {
        LineScanner scanner = new Trial("json").scanner;
        Field present = requireNonNull(scanner.field("a"));
        Field absent = requireNonNull(scanner.field("b"));
        Span line = Span.of("{\"a\":null,\"c\":{\"d\":[true],\"e\":{}}}");
        assertThat(scanner.scan(line.bytes, 0, line.to)).isTrue();
        assertThat(present.isHeld()).isTrue();
        assertThat(absent.isHeld()).isFalse();
        assertThat(scanner.describe(line.bytes, 0, line.to)).isEqualTo(Map.of("a", "-", "c.d.0", "true", "c.e", "{}"));
    }

    @Test
    void saysWhyALineIsRejected() {
        json.given = true;
        String deepest = "{\"a\":" + "[".repeat(255) + "]".repeat(255) + "}";
        assertThat(json.read("{\"b\":\"cut\n{\"b\":NaN}\n{}{}\n[1]\n{\"a\":" + deepest + "}\n" + deepest + "\n", "b"))
                .containsExactly(
                        "!the JSON needs the rest of a string at byte 10, but the line ends",
                        "!the JSON needs a value at byte 6, but found 'NaN}'",
                        "!'{}' follows the JSON object; logtally reads one object a line",
                        "!not a JSON object: '[1]'",
                        "!the JSON is nested more than 256 deep",
                        "-");
    }

    @Test
    void takesTheFirstUsualNameThatHoldsATime() {
        String log = """
                {"ts":1741615509.5}
                {"time":0.25,"@timestamp":"2025-03-10T01:00:00Z"}
                {"date":"13/03/2025","time":"14:05"}
                {"date":"01/03/2025"}
                {"when":"2025-03-10"}
                """;
        assertThat(json.read(log, "@time"))
                .containsExactly(
                        "2025-03-10T14:05:09",
                        "2025-03-10T01:00",
                        "2025-03-13T14:05",
                        "2025-03-01T00:00",
                        "!no field with a usual name, such as time or timestamp; give --time-field");
        json.parsing.timeField = "when";
        assertThat(json.read(log, "@time")).endsWith("2025-03-10T00:00");
    }

    @Test
    void isDetectedByHalfOfTheFirstLines() {
        assertThat(json.dialect("starting\n\n{\"a\":1}\n")).isNotNull();
        assertThat(json.dialect("{\"a\":\n{\"a\":1}\n")).isNotNull();
        assertThat(json.dialect("starting\n[info] up\n{\"a\":1}\n")).isNull();
        assertThat(json.dialect("[] started\n[] stopped\n")).isNull();
    }
}
