package logtally.core.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
    private static final String ALL = "sum:x,min:x,max:x,mean:x,uniques:x,p50:x,distinct:x,rate:x>0";
    private static final int SLOTS = 8;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 20, 127, 128, 129, 400, 4095, 4096, 4097, 9000})
    void anyOrderAndGroupingGivesTheSameBytes(int different) {
        List<String> plain = new ArrayList<>();
        List<String> wild = new ArrayList<>();
        for (int i = 0; i < different; i++) {
            plain.addAll(Collections.nCopies(
                    1 + random.nextInt(2), BigDecimal.valueOf(i - 50, 2).toString()));
            wild.add(Tallies.anyNumber(random));
        }
        for (List<String> values : List.of(plain, wild)) {
            String expected = Tallies.encode(Tallies.of(ALL, values));
            assertThat(expected).matches("[ -~]+");
            assertThat(Tallies.encode(Tallies.decode(expected))).isEqualTo(expected);
            for (int round = 0; round < 4; round++) {
                Collections.shuffle(values, random);
                assertThat(Tallies.encode(inRandomGroups(values, round + 1))).isEqualTo(expected);
            }
        }
    }

    private Tally inRandomGroups(List<String> values, int depth) {
        if (depth == 0) {
            return Tallies.of(ALL, values);
        }
        int cut = random.nextInt(values.size() + 1);
        int addedAfter = cut + random.nextInt(values.size() - cut + 1) / 4;
        Tally tally = inRandomGroups(values.subList(0, cut), depth - 1);
        Tally other = inRandomGroups(values.subList(addedAfter, values.size()), depth - 1);
        if (random.nextBoolean()) {
            tally.merge(other);
        } else {
            Span encoded = Span.of(Tallies.encode(other));
            tally.merge(encoded.bytes, encoded.from, encoded.to);
        }
        values.subList(cut, addedAfter).forEach(text -> Tallies.add(tally, SLOTS, text));
        return tally;
    }

    @Test
    void exactMeasuresAgreeWithBigDecimal() {
        for (int round = 0; round < 300; round++) {
            String[] values = Stream.generate(() -> Tallies.anyNumber(random))
                    .limit(1 + random.nextInt(12))
                    .toArray(String[]::new);
            List<BigDecimal> numbers = Stream.of(values).map(BigDecimal::new).toList();
            BigDecimal sum = numbers.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal mean = sum.divide(BigDecimal.valueOf(values.length), 6, RoundingMode.HALF_EVEN);
            assertThat(Tallies.result("sum:x", values)).isEqualTo(Decimal.format(sum));
            assertThat(Tallies.result("mean:x", values)).isEqualTo(Decimal.format(mean));
            assertThat(Tallies.result("min:x", values)).isEqualTo(Decimal.format(Collections.min(numbers)));
            assertThat(Tallies.result("max:x", values)).isEqualTo(Decimal.format(Collections.max(numbers)));
        }
    }

    @ParameterizedTest
    @CsvSource({"sum:x,-", "min:x,-", "max:x,-", "mean:x,-", "p0:x,-", "p50:x,-", "uniques:x,0", "distinct:x,0"})
    void withNoValue(String measure, String expected) {
        assertThat(Tallies.result(measure)).isEqualTo(expected);
    }

    @Test
    void halvesRoundToEven() {
        assertThat(Tallies.result("mean:x", "0.000001", "0")).isEqualTo("0");
        assertThat(Tallies.result("mean:x", "0.000003", "0")).isEqualTo("0.000002");
    }

    /** Nightly reports keep these bytes, so a change here loses their history. */
    @Test
    void storedFormStaysAsItIs() {
        assertThat(Tallies.encode(Tallies.of(ALL, List.of()))).isEqualTo("0 s l h m u p d0 r0");
        assertThat(Tallies.encode(Tallies.of(ALL, "12", "-0.50", "12")))
                .isEqualTo("3 s23.5 l-0.5 h12 m23.5/3 u2=7O86xRdQLC5+zS5XLJSfdA p3=-0.5,12*2 d3 r3");
        assertThat(Tallies.encode(Tallies.of("p50:x", "0", "1", "1.5", "1.501", "-2", "1e100")))
                .isEqualTo("6 p6~524160,524416,524288,64*2,42450");
    }

    @Test
    void countsPassThirtyTwoBits() {
        Tally tally = Tallies.decode("6000000000 p6000000000=1*2999999999,2,3*3000000000");
        assertThat(Tallies.result(tally, "p50:x")).isEqualTo("2");
        assertThat(Tallies.result(Tallies.decode("6000000000 m3000000000/6000000000"), "mean:x"))
                .isEqualTo("0.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "x",
                "-1",
                "9999999999999999999",
                "1 ",
                "1 z1",
                "1 d",
                "1 r-1",
                "1 sx",
                "1 s-",
                "1 s1.",
                "1 s1e9",
                "1 l1.2.3",
                "1 h+1",
                "1 m1",
                "1 m/1",
                "1 m1/",
                "1 m1/0",
                "1 p1",
                "1 p1=",
                "1 p=1",
                "2 p2=1",
                "2 p2=1,",
                "2 p2=2,1",
                "2 p2=1,1",
                "1 p1=1,2*0",
                "1 p1=1*",
                "1 p1=123456789012345678",
                "1 p1~0",
                "1 p1~2097152",
                "2 p2~5,9223372036854775807",
                "1 u1",
                "1 u1=",
                "1 u1=AAAAAAAAAAA",
                "1 u1=AAAA!AAAAAE",
                "2 u2=AAAAAAAAAAE",
                "2 u2=AAAAAAAAAAIAAAAAAAAAAQ",
                "1 u~",
                "1 u~AAAA",
                "1 u536870912="
            })
    void refusesDamage(String encoded) {
        assertThatThrownBy(() -> Tallies.decode(encoded))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void refusesACountThatWouldWrapAndATallyOfOtherMeasures() {
        for (String other : List.of(Long.MAX_VALUE + " s1", "1 l1", "1", "1 s1 s1")) {
            Span encoded = Span.of(other);
            assertThatThrownBy(() -> Tallies.of("sum:x", "1").merge(encoded.bytes, 0, encoded.to))
                    .isInstanceOf(Failure.class);
        }
    }
}
