package logtally.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class ChecksumsTest {
    @Test
    void piecesJoinToTheChecksumsOfTheWhole() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            byte[] content = new byte[random.nextInt(1 << random.nextInt(18))];
            random.nextBytes(content);
            Checksums joined = of(content, 0, 0);
            while (joined.to < content.length) {
                int from = (int) joined.to;
                joined = joined.then(of(content, from, from + random.nextInt(content.length - from + 1)));
            }
            CRC32C expected = new CRC32C();
            expected.update(content);
            assertThat(joined.whole).isEqualTo((int) expected.getValue());
            assertThat(joined.atMarks).isEqualTo(of(content, 0, content.length).atMarks);
        }
    }

    @Test
    void aStartAgreesUnlessItDiffersBeforeItsLastEighth() {
        byte[] content = new byte[100_000];
        new Random(2).nextBytes(content);
        Checksums whole = of(content, 0, content.length);
        for (int length = 3000; length < content.length; length += 997) {
            assertThat(whole.agreesWith(of(content, 0, length))).isTrue();
            byte[] edited = content.clone();
            edited[length - length / 8]++;
            assertThat(whole.agreesWith(of(edited, 0, length))).isFalse();
        }
    }

    private static Checksums of(byte[] content, int from, int to) {
        Checksums.Builder builder = new Checksums.Builder(from);
        builder.add(content, from, to);
        return builder.build();
    }
}
