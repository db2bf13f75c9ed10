package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several threads write the rows of a long result, and no byte may show it. */
class LongResultsTest {
    /** Around the rank from which other threads join in, and well past it. */
    private static final int[] KEYS_BY_DAY = {25_000, 9_999, 10_000, 3, 10_001};

    private static final String LOG = log();
    private static final String QUESTION = "-f key --per day -n 0 ";

    @TempDir
    Path directory;

    private static String log() {
        Random random = new Random(1);
        String[] endings = {"", ",", "\\\"", "\\t", "\\n", "é", " x"};
        StringBuilder log = new StringBuilder();
        for (int day = 0; day < KEYS_BY_DAY.length; day++) {
            for (int key = 0; key < KEYS_BY_DAY[day]; key++) {
                String ending = key == 2 ? "long".repeat(50_000) : endings[random.nextInt(endings.length)];
                log.append("{\"time\":\"2025-03-0%dT12:00:00Z\",\"key\":\"k%d%s\",\"size\":%d}\n"
                        .formatted(day + 1, key, ending, random.nextInt(100))
                        .repeat(key == 2 ? 1 : 1 + random.nextInt(2)));
            }
        }
        return log.toString();
    }

    private static String answer(String options) {
        CommandResult ran = CommandResult.with(LOG, (QUESTION + options).split(" "));
        assertThat(ran.status()).as(ran.err()).isZero();
        return ran.out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "csv", "jsonl", "text -m sum:size", "csv -m max:size", "jsonl -m sum:size"})
    void threadsChangeNoByte(String format) {
        String alone = answer("-w 1 --output-format " + format);

        assertThat(alone.lines().count()).isGreaterThanOrEqualTo(55_003);
        assertThat(answer("-w 3 --output-format " + format).equals(alone)).isTrue();
    }

    @Test
    void norDoTheyInFiles() throws IOException {
        Map<String, Integer> alone = resultFiles(1);

        assertThat(alone).hasSize(KEYS_BY_DAY.length).isEqualTo(resultFiles(3));
    }

    /** A hash of each day's file, by its name. */
    private Map<String, Integer> resultFiles(int threads) throws IOException {
        Path out = directory.resolve("out" + threads);
        answer("--output-format csv -w " + threads + " -o " + out);
        Map<String, Integer> hashes = new TreeMap<>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".csv")).toList()) {
                hashes.put(file.getFileName().toString(), Files.readString(file).hashCode());
            }
        }
        return hashes;
    }

    @Test
    void aReaderThatLeavesHalfWayEndsTheRunQuietly() throws IOException {
        Pipe pipe = Pipe.open();
        int wanted = answer("-w 1").indexOf("\n2025-03-02") * 9 / 10;
        Thread reader = new Thread(() -> {
            try (InputStream in = Channels.newInputStream(pipe.source())) {
                in.skipNBytes(wanted - (64 << 10));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        reader.start();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(
                new ByteArrayInputStream(LOG.getBytes(UTF_8)), Channels.newOutputStream(pipe.sink()), err, "");

        assertThat(Main.run((QUESTION + "-w 3").split(" "), streams)).isZero();
        assertThat(err.toString(UTF_8)).isEmpty();
    }
}
