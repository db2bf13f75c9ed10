package logtally.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs are rotated a step at a time between any two of a run's reads. No run fails, and each line counts once. */
class RotationTest {
    private static final String LIVE = "host/access.log";

    private enum Mode {
        CREATE,
        COPYTRUNCATE,
        COPY
    }

    private final Queue<Closeable> steps = new ArrayDeque<>();
    private Site site;
    private Random random;
    private Mode mode;
    private String rotated;
    private boolean compress;
    private int rotations;
    private int written;

    /** In the last three, a file is replaced between the reads of its two ends. */
    static IntStream seeds() {
        return IntStream.concat(
                IntStream.range(0, Integer.getInteger("logtally.seeds", 24)), IntStream.of(58, 67, 190));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRunThatMeetsRotationFinishesOrWaits(int seed, @TempDir Path root) throws IOException {
        site = new Site(root, Site.PAGES);
        random = new Random(seed);
        mode = Mode.values()[seed % 3];
        rotated = (seed / 3 % 2 == 0 ? "host/" : "old/") + "access.log.";
        compress = seed / 6 % 2 == 0;
        Files.createDirectories(site.log("old"));
        append();
        for (int night = 0; night < 6; night++) {
            int calm = 2 + random.nextInt(12);
            site.watch((method, arguments) -> maybeStep(calm));
            assertThat(site.run().faults).as("night %d", night).isEmpty();
            if (random.nextBoolean()) {
                finishRotation();
                site.now = site.now.plusSeconds(7200);
            }
        }
        finishRotation();
        site.watch((method, arguments) -> {});
        assertThat(site.run().faults).isEmpty();
        assertThat(site.rollup("pages")).isEqualTo(written + " /a\n");
    }

    private synchronized void maybeStep(int calm) throws IOException {
        for (int left = random.nextInt(calm) == 0 ? 1 + random.nextInt(6) : 0; left > 0; left--) {
            if (steps.isEmpty() && rotations < 12) {
                planRotation();
            }
            if (!steps.isEmpty()) {
                steps.remove().close();
            }
        }
    }

    private void finishRotation() throws IOException {
        while (!steps.isEmpty()) {
            steps.remove().close();
        }
    }

    private void append() throws IOException {
        int from = written;
        written += 1 + random.nextInt(80);
        site.append(LIVE, lines(10, from, written));
    }

    /** In the order of logrotate, which never drops a file here. */
    private void planRotation() {
        String suffix = compress ? ".gz" : "";
        steps.add(this::append);
        for (int number = rotations++; number > 0; number--) {
            Path from = site.log(rotated + number + suffix);
            Path to = site.log(rotated + (number + 1) + suffix);
            steps.add(() -> Files.move(from, to));
        }
        String newest = rotated + 1;
        if (mode == Mode.CREATE) {
            steps.add(() -> Files.move(site.log(LIVE), site.log(newest)));
        } else {
            planCopy(LIVE, newest);
        }
        if (mode != Mode.COPY) {
            steps.add(() -> site.write(LIVE, ""));
        }
        steps.add(this::append);
        if (compress) {
            planCopy(newest, newest + suffix);
            steps.add(() -> {
                FileTime modified = Files.getLastModifiedTime(site.log(newest));
                Files.setLastModifiedTime(site.log(newest + suffix), modified);
                Files.delete(site.log(newest));
            });
        }
    }

    private void planCopy(String from, String to) {
        for (boolean whole : new boolean[] {false, true}) {
            steps.add(() -> {
                String text = Files.readString(site.log(from));
                byte[] bytes = to.endsWith(".gz") ? Site.gzip(text) : text.getBytes(UTF_8);
                int start = whole ? (int) Files.size(site.log(to)) : 0;
                site.write(
                        to,
                        Arrays.copyOfRange(bytes, start, whole ? bytes.length : random.nextInt(bytes.length)),
                        CREATE,
                        APPEND);
            });
        }
    }
}
