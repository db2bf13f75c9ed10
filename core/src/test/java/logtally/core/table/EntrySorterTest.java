package logtally.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import logtally.core.bytes.Span;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntrySorterTest {
    /** From sorted, through nearly sorted but for the end, to shuffled. A text's first digit is its leading number. */
    @ParameterizedTest
    @CsvSource({"0,0", "1,1", "5000,0", "5000,20", "5000,1000", "5000,5000"})
    void agreesWithSortingTexts(int count, int shuffledAtEnd) {
        Random random = new Random(count + shuffledAtEnd);
        List<String> sorted = random.ints(count, 0, 2000)
                .mapToObj(i -> i % 3 + "/".repeat(i % 4 * 7) + i)
                .sorted()
                .toList();
        List<String> texts = new ArrayList<>(sorted);
        Collections.shuffle(texts.subList(count - shuffledAtEnd, count), random);

        Entries entries = new Entries();
        long[] items = new long[2 * count];
        for (int i = 0; i < count; i++) {
            Span text = Span.of(texts.get(i));
            int leading = text.bytes[0] - '0';
            items[i] = entries.append(leading, text.bytes, 1, text.to);
            items[count + i] = leading;
        }
        EntrySorter.sort(entries, items, count);

        assertThat(LongStream.of(items)
                        .limit(count)
                        .mapToObj(item -> textOf(entries, (int) item))
                        .toList())
                .isEqualTo(sorted);
    }

    private static String textOf(Entries entries, int address) {
        return entries.period(address) + entries.key(address, new Span()).toString();
    }
}
