package logtally.parse.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import logtally.core.bytes.Span;
import logtally.parse.Trial;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Jackson is the reference, on runs of lines that share a shape and on damaged copies of them. */
class JsonScannerTest {
    private static final JsonFactory JACKSON = new JsonFactory();
    private static final List<String> NAMES = List.of(
            "a", "b", "\\u0061", "0", "", "c.d", "é", "a_name_longer_than_two_words", "a_name_longer_than_two_wordz");
    private static final List<String> PATHS = List.of(
            "a",
            "b",
            "a.a",
            "a.b",
            "a.0",
            "a.1",
            "b.0.a",
            "b.1.0",
            "c.d",
            "a.c.d",
            "c.d.a",
            "é",
            "a.",
            "0",
            "a_name_longer_than_two_words");
    private static final List<String> PIECES = List.of(
            "x",
            "some plain text",
            "\\\"",
            "\\\\",
            "\\/",
            "\\n",
            "\\t",
            "\\u00e9",
            "\\u20AC",
            "\\ud83c\\udf3f",
            "é",
            "€",
            "{",
            "}",
            ",",
            ":",
            " !#");
    private static final List<String> BARE = List.of(
            "0", "-0", "7", "12345678", "-1234567890123456789012", "0.50", "1e3", "2.5E-10", "true", "false", "null");
    private static final String DAMAGE = "{}[]\",:\\ \t\u00010123.-+eEntfu/";

    private final Random random = new Random(1);

    private static String pick(Random from, List<String> choices) {
        return choices.get(from.nextInt(choices.size()));
    }

    /** The first generator decides the structure, so that one seed gives lines of one shape. */
    private String document(Random structure, int depth) {
        int kind = depth == 0 ? 0 : depth > 3 ? 2 : structure.nextInt(5);
        if (kind >= 2) {
            return random.nextBoolean()
                    ? pick(random, BARE)
                    : Stream.generate(() -> pick(random, PIECES))
                            .limit(random.nextInt(5))
                            .collect(joining("", "\"", "\""));
        }
        String space = structure.nextInt(4) == 0 ? " " : "";
        StringJoiner parts =
                new StringJoiner(space + "," + space, (kind == 0 ? "{" : "[") + space, kind == 0 ? "}" : "]");
        for (int left = structure.nextInt(6); left > 0; left--) {
            parts.add((kind == 0 ? "\"" + pick(structure, NAMES) + "\"" + space + ":" + space : "")
                    + document(structure, depth + 1));
        }
        return parts + space;
    }

    private String damaged(String line) {
        int at = random.nextInt(line.length());
        String put = String.valueOf(DAMAGE.charAt(random.nextInt(DAMAGE.length())));
        return switch (random.nextInt(4)) {
            case 0 -> line.substring(0, at);
            case 1 -> line.substring(0, at) + line.substring(at + 1);
            case 2 -> line.substring(0, at) + put + line.substring(at);
            default -> line.substring(0, at) + put + line.substring(at + 1);
        };
    }

    /** Every path's text, or null if the line is not one object. */
    private static @Nullable Map<String, String> byJackson(String line) {
        try (JsonParser parser = JACKSON.createParser(line.toCharArray())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            Map<String, String> paths = flatten(parser, line, "");
            return parser.nextToken() == null ? paths : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static Map<String, String> flatten(JsonParser parser, String line, String prefix) throws IOException {
        Map<String, Map<String, String>> members = new LinkedHashMap<>();
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            String path = prefix + index;
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                path = prefix + parser.currentName();
                parser.nextToken();
            }
            Map<String, String> below = new HashMap<>();
            if (parser.currentToken().isStructStart()) {
                int from = (int) parser.currentTokenLocation().getCharOffset();
                below.putAll(flatten(parser, line, path + "."));
                below.put(path, line.substring(from, (int)
                        parser.currentLocation().getCharOffset()));
            } else {
                below.put(path, parser.currentToken() == JsonToken.VALUE_NULL ? "-" : parser.getText());
            }
            members.put(path, below);
        }
        Map<String, String> all = new HashMap<>();
        members.values().forEach(all::putAll);
        return all;
    }

    @Test
    void agreesWithJacksonWhicheverFieldsAreAskedFor() {
        int valid = 0;
        int invalid = 0;
        for (int round = 0; round < 400; round++) {
            LineScanner scanner = new Trial("json").scanner;
            Map<String, Field> fields = new HashMap<>();
            for (String path : PATHS) {
                if (random.nextInt(4) < round % 5) {
                    fields.put(path, scanner.field(path));
                }
            }
            for (int number = 0; number < 80; number++) {
                String whole = document(new Random(10L * round + random.nextInt(1 + round % 7)), 0);
                String line = number > 5 && random.nextBoolean() ? damaged(whole) : whole;
                if (line.contains("\\x")) {
                    continue; // nginx's escape, which Jackson lacks.
                }
                boolean accepted = check(scanner, fields, line, whole);
                valid += accepted ? 1 : 0;
                invalid += accepted ? 0 : 1;
            }
        }
        assertThat(List.of(valid, invalid)).allMatch(count -> count > 5000);
    }

    /** What follows the line in its buffer is what a cut took off, which would make it valid again. */
    private static boolean check(LineScanner scanner, Map<String, Field> fields, String line, String whole) {
        Span buffer = Span.of("}" + line + whole.substring(Math.min(line.length(), whole.length())));
        int to = 1 + line.getBytes(UTF_8).length;
        Map<String, String> expected = byJackson(line);
        assertThat(scanner.scan(buffer.bytes, 1, to)).as(line).isEqualTo(expected != null);
        if (expected == null) {
            assertThat(scanner.fault()).contains("JSON");
            return false;
        }
        fields.forEach((path, field) -> {
            String text = expected.getOrDefault(path, "-");
            assertThat(field.isHeld()).as("%s in %s", path, line).isEqualTo(expected.containsKey(path));
            if (UTF_8.newEncoder().canEncode(text)) {
                assertThat(field.text().toString()).as("%s in %s", path, line).isEqualTo(text);
            }
        });
        assertThat(expected.keySet())
                .containsAll(scanner.describe(buffer.bytes, 1, to).keySet().stream()
                        .filter(name -> !name.contains("\\x"))
                        .toList());
        return true;
    }
}
