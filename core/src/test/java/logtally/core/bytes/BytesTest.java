package logtally.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import logtally.core.Noise;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
    private final Random random = new Random(1);

    @Test
    void searchesAgreeWithStrings() {
        for (int round = 0; round < 20_000; round++) {
            byte[] content = Noise.bytes(random, random.nextInt(40));
            Span span = Noise.around(random, content);
            String text = Noise.latin1(content);
            byte wanted = Noise.bytes(random, 1)[0];
            int first = text.indexOf(wanted & 0xFF);
            assertThat(Bytes.indexOf(span.bytes, span.from, span.to, wanted))
                    .isEqualTo(first < 0 ? span.to : span.from + first);
            assertThat(Bytes.lastIndexOf(span.bytes, span.from, span.to, wanted))
                    .isEqualTo(span.from + text.lastIndexOf(wanted & 0xFF));
            assertThat((long) Bytes.count(span.bytes, span.from, span.to, wanted))
                    .isEqualTo(text.chars().filter(c -> c == (wanted & 0xFF)).count());
        }
    }

    @Test
    void equalSeesEveryByteOfEveryLengthAndNoOther() {
        for (int length = 0; length <= 70; length++) {
            byte[] content = Noise.bytes(random, length);
            Span a = Noise.around(random, content);
            Span b = Noise.around(random, content);
            for (int at = b.from; at < b.to + Long.BYTES; at++) {
                b.bytes[at] ^= 1;
                assertThat(Bytes.equal(a.bytes, a.from, b.bytes, b.from, length))
                        .isEqualTo(at >= b.to);
                b.bytes[at] ^= 1;
            }
        }
    }

    @Test
    void comparingAgreesWithTheJdk() {
        for (int round = 0; round < 20_000; round++) {
            byte[] left = Noise.bytes(random, random.nextInt(40));
            byte[] right = Arrays.copyOf(left, random.nextBoolean() ? left.length : random.nextInt(40));
            if (right.length > 0 && random.nextBoolean()) {
                right[random.nextInt(right.length)] = (byte) random.nextInt();
            }
            Span a = Noise.around(random, left);
            Span b = Noise.around(random, right);
            assertThat(Integer.signum(Bytes.compareNear(a.bytes, a.from, a.to, b.bytes, b.from, b.to)))
                    .isEqualTo(Integer.signum(Arrays.compareUnsigned(left, right)));
        }
    }

    @Test
    void builderAgreesWithStringBuilderAndKeepsItsSlack() {
        ByteBuilder builder = new ByteBuilder(0);
        StringBuilder expected = new StringBuilder();
        for (int round = 0; round < 3000; round++) {
            byte[] content = Noise.bytes(random, random.nextInt(200));
            long number = random.nextLong() >> random.nextInt(Long.SIZE);
            builder.append(Noise.around(random, content)).appendDecimal(number).appendByte(0xE9);
            expected.append(Noise.latin1(content)).append(number).append('é');
            assertThat(builder.bytes().length - builder.length()).isGreaterThanOrEqualTo(Bytes.SLACK);
            if (random.nextInt(10) == 0) {
                assertThat(Noise.latin1(builder.toArray())).isEqualTo(expected.toString());
                builder.clear();
                expected.setLength(0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            longs = {0, 9, 10, 999_999_999_999_999_999L, 1_000_000_000_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE})
    void builderWritesNumbersAtTheEdges(long number) {
        assertThat(new ByteBuilder().appendDecimal(number)).hasToString(Long.toString(number));
    }

    @Test
    void hashDependsOnContentSaltAndSeedAlone() {
        Hash hash = new Hash(1);
        Map<Long, String> seen = new HashMap<>();
        for (int round = 0; round < 20_000; round++) {
            byte[] content = Noise.bytes(random, random.nextInt(20));
            int salt = random.nextInt(3) - 1;
            long value = hashOf(hash, salt, Span.of(content));
            assertThat(hashOf(hash, salt, Noise.around(random, content))).isEqualTo(value);
            assertThat(hashOf(new Hash(2), salt, Span.of(content))).isNotEqualTo(value);
            String key = salt + " " + Noise.latin1(content);
            assertThat(seen.computeIfAbsent(value, unused -> key)).isEqualTo(key);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d", "%8d", "%-16d", "/a/long/common/start/%d.html"})
    void hashSpreadsSimilarKeysOverHighAndLowBits(String form) {
        int slots = 1 << 12;
        List<Span> keys = IntStream.range(0, slots)
                .mapToObj(i -> Span.of(String.format(Locale.ROOT, form, i)))
                .toList();
        for (int seed = 0; seed < 50; seed++) {
            Hash hash = new Hash(seed);
            BitSet high = new BitSet();
            BitSet low = new BitSet();
            for (Span key : keys) {
                high.set((int) (hashOf(hash, 0, key) >>> 52));
                low.set((int) hashOf(hash, 0, key) & (slots - 1));
            }
            // Chance fills 63% of the slots.
            assertThat(Math.min(high.cardinality(), low.cardinality())).isGreaterThan(slots * 60 / 100);
        }
    }

    private static long hashOf(Hash hash, int salt, Span span) {
        return hash.of(salt, span.bytes, span.from, span.to);
    }
}
