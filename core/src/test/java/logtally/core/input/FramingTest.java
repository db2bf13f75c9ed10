package logtally.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import logtally.core.Noise;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest {
    private enum State {
        CELL_START,
        PLAIN,
        QUOTED,
        AFTER_QUOTE
    }

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '|', '\t'})
    void rowsEndWhereAStateMachineEndsThem(char separator) {
        Random random = new Random(separator);
        String alphabet = "\"\"\"\n a,;" + separator;
        for (int round = 0; round < 10_000; round++) {
            String text = random.ints(random.nextInt(24), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(joining());
            Span span = Noise.around(random, text.getBytes(UTF_8));
            assertThat(Framing.rowsOf(separator).endOfRow(span.bytes, span.from, span.to) - span.from)
                    .as(text)
                    .isEqualTo(endOfRow(text, separator));
            assertThat(Framing.LINES.endOfRow(span.bytes, span.from, span.to) - span.from)
                    .isEqualTo((text + "\n").indexOf('\n'));
        }
    }

    private static int endOfRow(String text, char separator) {
        State state = State.CELL_START;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (state == State.QUOTED) {
                state = c == '"' ? State.AFTER_QUOTE : state;
            } else if (c == '\n') {
                return at;
            } else if (c == '"' && state != State.PLAIN) {
                state = State.QUOTED;
            } else {
                state = c == separator || (c == ' ' && state == State.CELL_START) ? State.CELL_START : State.PLAIN;
            }
        }
        return text.length();
    }

    @Test
    void aByteOrderMarkDoesNotHideTheFirstQuote() {
        Span span = Span.of("\uFEFF\"a\nb\"\n");
        assertThat(Framing.COMMA_ROWS.endOfRow(span.bytes, 0, span.to)).isEqualTo(span.to - 1);
    }
}
