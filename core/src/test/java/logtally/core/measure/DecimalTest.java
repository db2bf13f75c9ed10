package logtally.core.measure;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalTest {
    private final Random random = new Random(3);

    private static Decimal of(String text) {
        Decimal number = new Decimal();
        assertThat(number.parse(Span.of(text))).as(text).isTrue();
        return number;
    }

    @Test
    void arithmeticAgreesWithBigDecimal() {
        for (int round = 0; round < 20_000; round++) {
            String left = Tallies.anyNumber(random);
            String right = Tallies.anyNumber(random);
            int places = random.nextInt(4) * 3;
            BigDecimal expected = new BigDecimal(left).movePointLeft(places);
            Decimal number = of(left);
            number.movePointLeft(places);
            assertThat(Integer.signum(number.compareWith(of(right))))
                    .isEqualTo(expected.compareTo(new BigDecimal(right)));
            number.add(of(right));
            assertThat(number.toBigDecimal()).isEqualByComparingTo(expected.add(new BigDecimal(right)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"999999999999999999", "-999999999999999999", "-576460752303423488", "0.999999999999999999"})
    void sumsNeverWrap(String text) {
        Decimal sum = new Decimal();
        for (int times = 1; times < 40; times++) {
            sum.add(of(text));
            assertThat(sum.toBigDecimal())
                    .isEqualByComparingTo(new BigDecimal(text).multiply(BigDecimal.valueOf(times)));
        }
    }

    @Test
    void readsWhatBigDecimalReads() {
        String alphabet = "0011229+-..eE x";
        for (int round = 0; round < 20_000; round++) {
            String text = random.ints(random.nextInt(6), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(joining());
            Decimal number = new Decimal();
            assertThat(number.parse(Span.of(text)) ? number.toString() : "text")
                    .as(text)
                    .isEqualTo(reference(text));
        }
    }

    private static String reference(String text) {
        try {
            BigDecimal value = new BigDecimal(text);
            return Math.abs(value.scale()) > Decimal.MAX_DIGITS ? "text" : Decimal.format(value);
        } catch (NumberFormatException e) {
            return "text";
        }
    }

    @Test
    void hugeNumbersAreText() {
        for (String text : List.of("1e401", "1e-401", "1e99999999999", "1".repeat(401), "NaN", "Infinity", "0x10")) {
            assertThat(new Decimal().parse(Span.of(text))).as(text).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"-1,50|-1.5", "1,5e3|1500", "0,12345678901234567890|0.1234567890123456789"})
    void readsADecimalComma(String text, String expected) {
        Span span = Span.of(text);
        Decimal number = new Decimal();
        assertThat(number.parse(span.bytes, span.from, span.to, ',')).isTrue();
        assertThat(number).hasToString(expected);
    }
}
