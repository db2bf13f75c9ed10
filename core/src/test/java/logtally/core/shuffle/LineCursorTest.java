package logtally.core.shuffle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logtally.core.Noise;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineCursorTest {
    private final Random random = new Random(1);

    private List<String> lines(int count, int longest) {
        return Stream.generate(() -> Noise.latin1(Noise.bytes(random, random.nextInt(longest)))
                        .replace('\n', 'n'))
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static byte[] write(List<String> lines) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        LineOutput out = new LineOutput(bytes);
        for (String line : lines) {
            out.accept(Span.of(line.getBytes(ISO_8859_1)));
        }
        out.flush();
        return bytes.toByteArray();
    }

    private static List<String> read(LineCursor cursor) throws IOException {
        List<String> lines = new ArrayList<>();
        cursor.drainTo(line -> lines.add(Noise.latin1(line.toArray())));
        assertThat(cursor.next()).isNull();
        return lines;
    }

    /** As a pipe, it gives any part of what was asked for. */
    private LineCursor input(byte[] bytes, int mostAtOnce) {
        return new LineInput(new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int from, int length) {
                return super.read(into, from, Math.min(length, 1 + random.nextInt(mostAtOnce)));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"0,1,1", "500,3,1", "5000,100,50", "5000,100,1000000", "8,300000,1000000"})
    void linesComeBackWhateverTheReads(int count, int longest, int mostAtOnce) throws IOException {
        List<String> lines = lines(count, longest);
        assertThat(read(input(write(lines), mostAtOnce))).isEqualTo(lines);

        lines.add("no line feed");
        byte[] bytes = write(lines);
        assertThat(read(input(Arrays.copyOf(bytes, bytes.length - 1), mostAtOnce)))
                .isEqualTo(lines);
    }

    /** Lines differ before, within and after the sixteen bytes that are compared as numbers. */
    @ParameterizedTest
    @CsvSource({"0,0", "0,6", "0,14", "97,7", "97,15", "255,6", "255,14", "255,30"})
    void mergingAgreesWithSorting(int sharedByte, int sharedLength) throws IOException {
        String shared = Character.toString(sharedByte).repeat(sharedLength);
        for (int round = 0; round < 200; round++) {
            List<String> all = new ArrayList<>();
            List<LineCursor> runs = new ArrayList<>();
            for (int run = 0; run < round % 20; run++) {
                List<String> lines = lines(random.nextInt(10), 4);
                lines.replaceAll(line -> shared + line);
                Collections.sort(lines);
                all.addAll(lines);
                runs.add(input(write(lines), 10));
            }
            Collections.sort(all);
            assertThat(read(MergedLines.of(runs))).isEqualTo(all);
        }
    }

    @Test
    void mergingClosesEveryRunEvenIfOneFails() {
        AtomicInteger closed = new AtomicInteger();
        LineCursor failing = new LineInput(new ByteArrayInputStream(new byte[0]) {
            @Override
            public void close() throws IOException {
                throw new IOException("run " + closed.incrementAndGet());
            }
        });
        assertThatThrownBy(MergedLines.of(List.of(failing, failing, failing))::close)
                .hasMessage("run 1");
        assertThat(closed).hasValue(3);
    }
}
