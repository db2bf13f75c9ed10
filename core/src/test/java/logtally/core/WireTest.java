package logtally.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void valuesComeBackInOrder() {
        Random random = new Random(1);
        List<Long> numbers = new ArrayList<>(List.of(0L, -1L, 63L, 64L, -64L, -65L, Long.MIN_VALUE, Long.MAX_VALUE));
        random.longs(1000).forEach(number -> numbers.add(number >> random.nextInt(Long.SIZE)));
        List<String> texts = List.of("", "${a}\t\n\0", "çğ😀", "x".repeat(70_000));
        String encoded = new Wire.Writer()
                .list(numbers, (number, out) -> out.number(number))
                .texts(texts)
                .optionalText(null)
                .optionalText("")
                .flag(true)
                .toBase64();
        assertThat(encoded).matches("[A-Za-z0-9_-]+");

        Wire.Reader in = Wire.Reader.ofBase64(encoded);
        assertThat(in.list(Wire.Reader::number)).isEqualTo(numbers);
        assertThat(in.texts()).isEqualTo(texts);
        assertThat(in.optionalText()).isNull();
        assertThat(in.optionalText()).isEmpty();
        assertThat(in.flag()).isTrue();
    }
}
