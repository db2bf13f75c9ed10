package logtally.core.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import logtally.core.bytes.ByteBuilder;
import org.junit.jupiter.api.Test;

class RankedLineTest {
    private final Random random = new Random(1);

    @Test
    void higherCountsComeFirst() {
        checkOrder(() -> random.nextLong() >>> (1 + random.nextInt(63)), RankedLine::appendRank);
    }

    @Test
    void higherValuesComeFirstAndEqualOnesTie() {
        checkOrder(() -> BigDecimal.valueOf(random.nextInt(261) - 130, random.nextInt(4) - 1), RankedLine::appendRank);
        checkOrder(() -> BigDecimal.valueOf(random.nextLong(), random.nextInt(1600) - 800), RankedLine::appendRank);
    }

    @Test
    void noValueComesLast() {
        ByteBuilder none = new ByteBuilder();
        RankedLine.appendRank(null, none);
        assertThat(none.toString()).isGreaterThan(rank(new BigDecimal("-9e800"), RankedLine::appendRank));
    }

    private static <T extends Comparable<T>> void checkOrder(Supplier<T> values, BiConsumer<T, ByteBuilder> append) {
        List<T> sorted = Stream.generate(values).limit(3000).sorted().toList();
        for (int i = 1; i < sorted.size(); i++) {
            T low = sorted.get(i - 1);
            T high = sorted.get(i);
            assertThat(Integer.signum(rank(high, append).compareTo(rank(low, append))))
                    .as("%s and %s", low, high)
                    .isEqualTo(low.compareTo(high));
        }
    }

    private static <T> String rank(T value, BiConsumer<T, ByteBuilder> append) {
        ByteBuilder out = new ByteBuilder();
        append.accept(value, out);
        return out.appendByte('\t').toString();
    }
}
