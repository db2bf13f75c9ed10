package logtally.formats.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import logtally.core.bytes.Bytes;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;

class ParquetRunsTest {
    @Test
    void readsWhatTheLibraryWritesAtEveryWidth() throws IOException {
        Random random = new Random(1);
        for (int width = 1; width <= Integer.SIZE; width++) {
            int bound = (int) ((1L << Math.min(width, Integer.SIZE - 1)) - 1);
            int[] numbers = IntStream.range(0, 300)
                    .flatMap(run -> {
                        int number = random.nextInt() & bound;
                        return IntStream.range(0, random.nextInt(9) == 0 ? random.nextInt(200) : 1)
                                .map(unused -> number);
                    })
                    .toArray();
            byte[] packed = pack(numbers, width);
            ByteBuffer page = ByteBuffer.wrap(Arrays.copyOf(packed, packed.length + Bytes.SLACK));
            ParquetRuns runs = new ParquetRuns(width, page, packed.length);
            ParquetRuns cut = new ParquetRuns(width, page.rewind(), packed.length / 2);

            assertThat(IntStream.of(numbers).map(unused -> runs.next()).toArray())
                    .isEqualTo(numbers);
            assertThatThrownBy(() -> IntStream.of(numbers).forEach(unused -> cut.next()))
                    .hasMessageContaining("fewer values");
        }
    }

    private static byte[] pack(int[] numbers, int width) throws IOException {
        try (RunLengthBitPackingHybridEncoder encoder =
                new RunLengthBitPackingHybridEncoder(width, 64, 1024, HeapByteBufferAllocator.getInstance())) {
            for (int number : numbers) {
                encoder.writeInt(number);
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            encoder.toBytes().writeAllTo(out);
            return out.toByteArray();
        }
    }
}
