package logtally.job.span;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import logtally.core.Parallel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanCacheTest {
    private static final String HOUR = "fields=level since=2025-03-10T05:00 until=2025-03-10T05:59";

    @TempDir
    Path directory;

    private Path log;
    private Path cache;
    private SpanRun run;

    @BeforeEach
    void writeADayOfLog() throws IOException {
        StringBuilder text = new StringBuilder();
        for (int minute = 0; minute < 1440; minute++) {
            text.append(String.format(
                    Locale.ROOT,
                    "{\"time\":\"2025-03-10T%02d:%02d:00Z\",\"level\":\"secret\"}\n",
                    minute / 60,
                    minute % 60));
        }
        log = Files.writeString(directory.resolve("app.log"), text);
        cache = directory.resolve("cache/spans");
        run = new SpanRun(log, cache);
    }

    private boolean readsAll(String question) throws IOException {
        String expected = run.readingAll(question);
        assertThat(run.remembering(question)).isEqualTo(expected).doesNotContain("refused");
        return run.bytesRead >= Files.size(log);
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(cache)) {
            return files.toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"per=day", "per=day grep=T07", "since=2025-03-11 let=x=1 fields=x"})
    void anyDatedQuestionTeachesTheNext(String first) throws IOException {
        assertThat(readsAll(first)).isTrue();
        assertThat(readsAll(HOUR)).isFalse();
        assertThat(run.bytesRead).isLessThan(Files.size(log) / 8);
    }

    @Test
    void anotherReadingOfTheTimesIsKeptApart() throws IOException {
        run.remembering(HOUR);
        assertThat(readsAll(HOUR + " tz=Asia/Kabul")).isTrue();
        assertThat(readsAll(HOUR + " tz=Asia/Kabul")).isFalse();
        assertThat(readsAll(HOUR)).isFalse();
    }

    @Test
    void anEditThatKeepsTheSizeAndTheModificationTimeIsSeen() throws IOException {
        run.remembering(HOUR);
        FileTime modified = Files.getLastModifiedTime(log);
        Object changed = Files.getAttribute(log, "unix:ctime");
        while (changed.equals(Files.getAttribute(log, "unix:ctime"))) {
            Files.writeString(log, Files.readString(log).replace("T23:59", "T05:30"));
            Files.setLastModifiedTime(log, modified);
        }

        assertThat(run.remembering(HOUR)).contains("61 secret");
        assertThat(entries()).hasSize(1);
    }

    @Test
    void nothingIsLearnedFromAFileThatHasJustChanged() throws IOException {
        Files.setLastModifiedTime(log, FileTime.fromMillis(0));
        FileTime changed = (FileTime) Files.getAttribute(log, "unix:ctime");
        run.clock = Clock.fixed(changed.toInstant().plusMillis(1900), ZoneOffset.UTC);
        run.remembering(HOUR);

        assertThat(entries()).isEmpty();
    }

    @Test
    void entriesArePrivateAndHoldNoText() throws IOException {
        run.remembering(HOUR);
        Path entry = entries().get(0);

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
                .isEqualTo("rw-------");
        assertThat(Files.readString(entry, ISO_8859_1)).doesNotContain("secret", "level", "app.log");
    }

    @Test
    void aDamagedEntryIsWrittenAgain() throws IOException {
        run.remembering(HOUR);
        Path entry = entries().get(0);
        byte[] good = Files.readAllBytes(entry);
        byte[] flipped = good.clone();
        flipped[good.length / 2] ^= 1;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(good, good.length - 1), new byte[0])) {
            Files.write(entry, damaged);
            assertThat(readsAll(HOUR)).isTrue();
            assertThat(entry).hasBinaryContent(good);
        }
    }

    @Test
    void aDirectoryThatOthersCanWriteOrThatCannotBeMadeIsNotUsed() throws IOException {
        run.remembering(HOUR);
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(readsAll(HOUR)).isTrue();

        run = new SpanRun(log, log.resolve("below-a-file"));
        run.remembering(HOUR);
        assertThat(readsAll(HOUR)).isTrue();
    }

    @Test
    void theOldestEntriesMakeRoom() throws IOException {
        SpanCache small = new SpanCache(cache, 3 * 4096);
        assertThat(small.open()).isTrue();
        for (byte name = 0; name < 5; name++) {
            for (Path entry : entries()) {
                Files.setLastModifiedTime(
                        entry, FileTime.fromMillis(entry.toFile().lastModified() - 60_000));
            }
            small.put(new byte[] {name}, new byte[0], new byte[] {name});
            small.trim();
        }

        assertThat(entries()).hasSize(3);
        assertThat(small.get(new byte[] {1}, new byte[0])).isNull();
        assertThat(small.get(new byte[] {2}, new byte[0])).containsExactly(2);
    }

    @Test
    void runsAtTheSameTimeAgree() throws IOException {
        String expected = run.readingAll(HOUR);
        Parallel.forEach(12, 4, index -> {
            SpanRun own = new SpanRun(log, cache);
            own.resources.sliceBytes = 1000L * (1 + index);
            assertThat(own.remembering(HOUR)).isEqualTo(expected);
        });

        assertThat(entries()).hasSize(1);
    }
}
