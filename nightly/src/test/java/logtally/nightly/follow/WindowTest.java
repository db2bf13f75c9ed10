package logtally.nightly.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import logtally.job.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
    /** Some minutes before midnight on the clock of the lines. */
    private static final long START = Instant.parse("2025-03-10T21:50:00Z").getEpochSecond();

    private final SetClock clock = new SetClock(Instant.parse("2025-06-01T00:00:00Z"));

    @TempDir
    Path directory;

    private String last(Settings settings, long window, String log) throws Exception {
        try (FollowRun run = new FollowRun(settings, window, clock)) {
            run.follow.start(List.of("-"), new ByteArrayInputStream(log.getBytes(UTF_8)));
            return run.last();
        }
    }

    private static String line(long second, String path) {
        return FollowRun.access(START + second, "192.0.2.1", path, 200, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-f path",
                "-f 7 -g 192.0.2.[0-3]",
                "-v /p[1-9]",
                "-m count",
                "-f path,status -m sum:bytes,p95:bytes,max:bytes,distinct:client,uniques:client,rate:status=500",
                "-f path --where status=500 --per day",
                "--per 1m -m count:status=500",
                "-f path --by status --per 12h"
            })
    void aWindowIsTheSameQuestionOverItsLines(String question) throws Exception {
        for (int seed = 0; seed < 5; seed++) {
            Random random = new Random(seed);
            int window = 1 + random.nextInt(900);
            List<Long> seconds = new ArrayList<>();
            List<String> lines = new ArrayList<>();
            for (int number = 0; number < 2000; number++) {
                seconds.add(number / 2L + random.nextInt(20));
                lines.add(FollowRun.access(
                        START + seconds.get(number),
                        "192.0.2." + random.nextInt(9),
                        "/p" + random.nextInt(12) + (random.nextBoolean() ? "" : "0"),
                        random.nextInt(5) == 0 ? 500 : 200,
                        random.nextInt(1000)));
            }
            long newest = Collections.max(seconds);
            StringBuilder inWindow = new StringBuilder();
            for (int number = 0; number < lines.size(); number++) {
                inWindow.append(seconds.get(number) >= newest - window ? lines.get(number) : "");
            }
            Settings settings = FollowRun.settings(question + (seed % 2 == 0 ? " --memory 64k" : ""));
            settings.resources.blockSize = 256 << random.nextInt(9);
            settings.resources.width = 1 + random.nextInt(3);
            assertThat(last(settings, window, String.join("", lines)))
                    .as("seed %d", seed)
                    .isEqualTo(FollowRun.batch(question, Files.writeString(directory.resolve("a.log"), inWindow)));
        }
    }

    @Test
    void linesThatAreFilteredOutMoveTheWindowToo() throws Exception {
        assertThat(last(FollowRun.settings("-f path -g /old"), 300, line(0, "/old") + line(301, "/new")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {40 * 86_400, 74 * 365 * 86_400L})
    void oneLineFromTheFarFutureDoesNotEmptyIt(long ahead) throws Exception {
        Settings settings = FollowRun.settings("-f path");
        assertThat(last(settings, 300, line(0, "/a") + line(ahead, "/stray") + line(9, "/a")))
                .isEqualTo("2 /a\n");
        assertThat(last(settings, 300, line(0, "/a") + line(ahead, "/stray"))).isEqualTo("1 /a\n");
    }

    @Test
    void aStrayLineThatComesFirstAndAloneDoesNotHideTheRest() throws Exception {
        PipedOutputStream writer = new PipedOutputStream();
        try (FollowRun run = new FollowRun(FollowRun.settings("-f path"), 300, clock)) {
            run.follow.start(List.of("-"), new PipedInputStream(writer));
            writer.write(line(74 * 365 * 86_400L, "/stray").getBytes(UTF_8));
            while (run.warnings.isEmpty() && run.now().isEmpty()) {
                Thread.sleep(10);
            }
            writer.write(line(0, "/a").getBytes(UTF_8));
            writer.close();
            assertThat(run.last()).isEqualTo("1 /a\n");
        }
    }

    @Test
    void itMovesOnWithTheClockWhileTheLogIsSilent() throws Exception {
        PipedOutputStream writer = new PipedOutputStream();
        try (FollowRun run = new FollowRun(FollowRun.settings("-f path"), 300, clock)) {
            run.follow.start(List.of("-"), new PipedInputStream(writer));
            writer.write((line(0, "/a") + line(100, "/b")).getBytes(UTF_8));
            run.await("1 /a\n1 /b\n");
            clock.advance(201);
            assertThat(run.now()).isEqualTo("1 /b\n");
            clock.advance(100);
            assertThat(run.now()).isEmpty();
            writer.write(line(402, "/c").getBytes(UTF_8));
            run.await("1 /c\n");
        }
    }

    @Test
    void aPipesLastStackTraceCountsAfterAPause() throws Exception {
        PipedOutputStream writer = new PipedOutputStream();
        try (FollowRun run = new FollowRun(FollowRun.settings("-f exception"), 0, clock)) {
            run.follow.start(List.of("-"), new PipedInputStream(writer));
            writer.write("2025-03-10 10:00:01,120 ERROR shop.Pay - failed\nshop.PayError: no\n\tat a.B.c(B.java:1)\n"
                    .getBytes(UTF_8));
            run.await("1 shop.PayError\n");
            writer.write("\tat a.B.d(B.java:2)\n".getBytes(UTF_8));
            writer.close();
            assertThat(run.last()).isEqualTo("1 shop.PayError\n");
        }
    }
}
