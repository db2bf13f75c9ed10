package logtally.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void decodingLosesNoByte() {
        Random random = new Random(1);
        List<String> pieces = List.of("61", "c3a9", "c3", "a9", "efbfbd", "f09f9880", "f09f", "eda080", "c080", "ff");
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = HexFormat.of()
                    .parseHex(random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining()));
            Span span = Noise.around(random, bytes);
            String decoded = Printable.decode(span.bytes, span.from, span.to);
            String restored = Pattern.compile("\\\\x(..)")
                    .matcher(Noise.latin1(decoded.getBytes(UTF_8)))
                    .replaceAll(escape -> Character.toString(Integer.parseInt(escape.group(1), 16)));
            assertThat(restored).isEqualTo(Noise.latin1(bytes));
        }
    }

    @Test
    void onlyBytesThatAreNotUtf8AreEscaped() {
        byte[] bytes = HexFormat.of().parseHex("c3a9e9efbfbdf09f9880");
        assertThat(Printable.decode(bytes, 0, bytes.length)).isEqualTo("é\\xE9\uFFFD😀");
    }

    @Test
    void aTerminalGetsNothingToObey() {
        assertThat(Printable.of("a\t\r\n\033[2J\177\u009B\u202Eé😀"))
                .isEqualTo("a\\t\\r\\n\\x1B[2J\\x7F\\u009B\\u202Eé😀");
    }

    @Test
    void anExcerptIsCutBetweenCharacters() {
        assertThat(Printable.excerpt(Span.of("x".repeat(120)))).isEqualTo("x".repeat(120));
        assertThat(Printable.excerpt(Span.of("x".repeat(121)))).isEqualTo("x".repeat(120) + "...");
        assertThat(Printable.excerpt(Span.of("x".repeat(117) + "😀"))).isEqualTo("x".repeat(117) + "...");
    }
}
