package logtally.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineFeedsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 40, 300, 50_000})
    void agreesWithTheNaiveLoop(int meanLine) {
        Random random = new Random(meanLine);
        byte[] bytes = new byte[200_000 + Bytes.SLACK];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte)
                    (random.nextInt(meanLine) == 0 || at == 199_999
                            ? '\n'
                            : "\u000B\t\u008Aa\u00FF".charAt(random.nextInt(5)));
        }
        LineFeeds lineFeeds = new LineFeeds();
        for (int round = 0; round < 200; round++) {
            int from = random.nextInt(200_000);
            int to = from + random.nextInt(200_001 - from);

            int[] found = IntStream.range(0, lineFeeds.find(bytes, from, to))
                    .map(lineFeeds::place)
                    .toArray();

            assertThat(found)
                    .isEqualTo(IntStream.range(from, to)
                            .filter(at -> bytes[at] == '\n')
                            .toArray());
        }
    }
}
