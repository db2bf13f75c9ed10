package logtally.nightly.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.GZIPOutputStream;
import logtally.job.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowFilesTest {
    private static final long START = 1_741_600_000;
    private static final String ERROR = "2025-03-10 10:00:01,120 ERROR shop.Pay - charge failed\n";
    private static final String TRACE = "java.io.IOException: closed\n\tat shop.Card.read(Card.java:9)\n";

    @TempDir
    Path directory;

    private static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static String line(int number) {
        return FollowRun.access(START + number, "192.0.2." + number % 7, "/p" + number % 13, 200, number);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create",
                "create\ncompress",
                "create\ncompress\ndelaycompress\nolddir old",
                "copytruncate\ncompress"
            })
    void eachLineCountsOnceThroughLogrotate(String directives) throws Exception {
        Path logs = Files.createDirectories(directory.resolve("logs/old")).getParent();
        Path log = Files.createFile(logs.resolve("a.log"));
        Path config = Files.writeString(
                directory.resolve("rotate.conf"), log + " {\nrotate 99\nsu root root\n" + directives + "\n}\n");
        if (!System.getProperty("user.name").equals("root")) {
            Files.writeString(config, Files.readString(config).replace("su root root\n", ""));
        }
        String question = "-f path -m sum:bytes,distinct:client";
        AtomicBoolean writing = new AtomicBoolean(true);
        // logrotate itself loses what is written between its copy and its truncation, so the writer waits then.
        Object copying = new Object();
        Path all = directory.resolve("all.log");
        try (FollowRun run = FollowRun.of(question, logs)) {
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
                for (int number = 0; writing.get(); number++) {
                    synchronized (copying) {
                        try {
                            Files.writeString(log, line(number), StandardOpenOption.APPEND);
                            append(all, line(number));
                        } catch (NoSuchFileException betweenRenameAndCreate) {
                            // logrotate fails if the writer makes the new log first, so this line is never written.
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }
                    LockSupport.parkNanos(200_000);
                }
            });
            Random random = new Random(directives.length());
            for (int rotations = 0; rotations < 6; rotations++) {
                Thread.sleep(20 + random.nextInt(250));
                synchronized (
                        directives.contains("delaycompress") || directives.equals("create") ? new Object() : copying) {
                    Process logrotate = new ProcessBuilder(
                                    "logrotate",
                                    "-f",
                                    "-s",
                                    directory.resolve("state").toString(),
                                    config.toString())
                            .redirectErrorStream(true)
                            .start();
                    String said = new String(logrotate.getInputStream().readAllBytes(), UTF_8);
                    assertThat(logrotate.waitFor()).as(said).isZero();
                }
            }
            writing.set(false);
            writer.join();
            String expected = FollowRun.batch(question, logs);
            run.await(expected);
            run.follow.stop();
            assertThat(run.last()).isEqualTo(expected).isEqualTo(FollowRun.batch(question, all));
            assertThat(run.warnings).isEmpty();
        }
    }

    @Test
    void halfALineWaitsAndNewFilesAreNoticed() throws Exception {
        try (FollowRun run = FollowRun.of("-f 1", directory + "/*/*.log")) {
            Path log = Files.createDirectory(directory.resolve("new")).resolve("a.log");
            append(log, "one\ntw");
            run.await("1 one\n");
            append(log, "o\n");
            run.await("1 one\n1 two\n");
        }
    }

    @Test
    void anArchiveThatIsStillBeingWrittenWaits() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            for (int number = 0; number < 5000; number++) {
                out.write(("a " + number + "\n").getBytes(UTF_8));
            }
        }
        Files.write(directory.resolve("a.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() - 100));
        append(directory.resolve("b.log"), "b\n");
        try (FollowRun run = FollowRun.of("-f 1", directory)) {
            run.await("1 b\n");
            Files.write(directory.resolve("a.gz"), packed.toByteArray());
            run.await("5000 a\n1 b\n");
            assertThat(run.warnings).isEmpty();
        }
    }

    @Test
    void piecesOfALongFileKeepItsStackTracesWhole() throws Exception {
        Path log = directory.resolve("a.log");
        append(log, (ERROR + TRACE + "Caused by: shop.Late: " + "x".repeat(70) + "\n").repeat(500));
        Settings settings = FollowRun.settings("-f root_cause --max-line 300");
        try (FollowRun run = new FollowRun(settings, 0, Clock.systemUTC())) {
            run.follow.start(List.of(log.toString()), InputStream.nullInputStream());
            run.await("500 shop.Late\n");
        }
    }

    @Test
    void aStackTraceWaitsForItsNextRecordOrAPause() throws Exception {
        Path log = directory.resolve("a.log");
        append(log, ERROR + ERROR);
        SetClock clock = new SetClock(Files.getLastModifiedTime(log).toInstant());
        try (FollowRun run = new FollowRun(FollowRun.settings("-f exception"), 0, clock)) {
            run.follow.start(List.of(log.toString()), InputStream.nullInputStream());
            run.await("1 -\n");
            append(log, TRACE + ERROR);
            run.await("1 -\n1 java.io.IOException\n");
            clock.advance(1);
            run.await("2 -\n1 java.io.IOException\n");
        }
    }

    @Test
    void aContainersPartOfALineWaitsThroughAnyPause() throws Exception {
        Path log = directory.resolve("0.log");
        String stamp = "2025-03-10T10:00:00Z stdout ";
        append(log, stamp + "F {\"path\":\"/a\"}\n" + stamp + "P {\"path\":\n");
        SetClock clock = new SetClock(Files.getLastModifiedTime(log).toInstant());
        clock.advance(60);
        try (FollowRun run = new FollowRun(FollowRun.settings("-f path"), 0, clock)) {
            run.follow.start(List.of(log.toString()), InputStream.nullInputStream());
            run.await("1 /a\n");
            append(log, stamp + "F \"/b\"}\n");
            clock.advance(600);
            run.await("1 /a\n1 /b\n");
        }
    }

    @Test
    void aTableKeepsItsHeaderAcrossRounds() throws Exception {
        Path table = directory.resolve("a.csv");
        append(table, "name,size\nann,1\n");
        try (FollowRun run = FollowRun.of("-f name -m sum:size", directory)) {
            run.await("1 1 ann\n");
            append(table, "ann,2\n");
            Files.move(table, directory.resolve("a.csv.1"));
            append(table, "name,size\nbob,4\n");
            run.await("2 3 ann\n1 4 bob\n");
        }
    }

    @Test
    void aFileThatCannotBeReadFailsAtTheStartAndIsNamedLater() throws Exception {
        append(directory.resolve("a.log"), line(1));
        try (FollowRun run = FollowRun.of("-f path", directory)) {
            run.await("1 /p1\n");
            append(directory.resolve("b.log"), "no format at all\n".repeat(5000));
            append(directory.resolve("a.log"), line(1));
            run.await("2 /p1\n");
            assertThat(run.warnings).singleElement().asString().contains("b.log", "until it changes");
        }
        try (FollowRun run = FollowRun.of("-f path", directory)) {
            assertThatThrownBy(run::last).hasMessageContaining("cannot tell the format of");
        }
    }

    /** Only the live name is followed. The writer keeps the old file open, as a server does until it is signalled. */
    @ParameterizedTest
    @ValueSource(strings = {"a.log.1", "old/other", "deleted"})
    void aRenamedLogIsReadOnForAsLongAsItIsWritten(String newName) throws Exception {
        Path log = directory.resolve("a.log");
        Files.createDirectory(directory.resolve("old"));
        try (OutputStream writer = Files.newOutputStream(log);
                FollowRun run = FollowRun.of("-f 1", log)) {
            writer.write("a\n".getBytes(UTF_8));
            run.await("1 a\n");
            writer.write("a\nb".getBytes(UTF_8));
            Files.move(log, directory.resolve(newName));
            Files.deleteIfExists(directory.resolve("deleted"));
            append(log, "c\n");
            run.await("2 a\n1 c\n");
            writer.write("\nb\n".getBytes(UTF_8));
            run.await("2 a\n2 b\n1 c\n");
            run.follow.stop();
            assertThat(run.last()).isEqualTo("2 a\n2 b\n1 c\n");
            assertThat(run.warnings).isEmpty();
        }
    }

    @Test
    void aLogThatIsCopiedToAnotherDirectoryAndDeletedCountsOnce() throws Exception {
        Path log = Files.createDirectory(directory.resolve("live")).resolve("a.log");
        append(log, "a\n");
        try (FollowRun run = FollowRun.of("-f 1", directory)) {
            run.await("1 a\n");
            Files.delete(log);
            append(Files.createDirectory(directory.resolve("kept")).resolve("other"), "a\nb\n");
            run.await("1 a\n1 b\n");
        }
    }

    @Test
    void theLastLinesBeforeACopytruncateAreFoundInTheCopy() throws Exception {
        Path log = directory.resolve("a.log");
        Files.setLastModifiedTime(
                Files.writeString(directory.resolve("a.log.2"), "older\n".repeat(9)), FileTime.fromMillis(0));
        append(log, "a\na\n");
        try (FollowRun run = FollowRun.of("-f 1", log)) {
            run.await("2 a\n");
            append(directory.resolve("a.log.1"), "a\na\nb\n");
            Files.writeString(log, "c\n");
            run.await("2 a\n1 b\n1 c\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2025-03-10T10:00:01.12Z stdout F "})
    void aLogOfStartUpLinesIsWaitedFor(String envelope) throws Exception {
        Path log = directory.resolve("a.log");
        append(log, envelope + "Starting the shop\n");
        try (FollowRun run = FollowRun.of("-f route --where status=200", log)) {
            while (run.follow.isCatchingUp() && !run.follow.awaitStop(10)) {
                assertThat(run.now()).isEmpty();
            }
            append(log, (envelope + line(1)).repeat(3));
            run.await("3 /p1\n");
            // Inside an envelope any line is a record, so nothing has to wait.
            assertThat(run.warnings)
                    .hasSize(envelope.isEmpty() ? 1 : 0)
                    .allMatch(text -> text.contains("start-up lines"));
        }
    }

    @Test
    void aMisspeltFieldIsNotWaitedFor() throws Exception {
        append(directory.resolve("a.log"), line(1));
        try (FollowRun run = FollowRun.of("-f stauts", directory)) {
            assertThatThrownBy(run::last).hasMessageContaining("did you mean 'status'");
        }
    }

    @Test
    void aResultIsWholeOnceItHasCaughtUp() throws Exception {
        append(directory.resolve("a.log"), "a\n".repeat(3_000_000));
        try (FollowRun run = FollowRun.of("-f 1", directory)) {
            while (run.follow.isCatchingUp() && !run.follow.awaitStop(1)) {
                assertThat(run.follow.bytesBehind()).isBetween(0L, 6_000_000L);
            }
            assertThat(run.now()).isEqualTo("3000000 a\n");
        }
    }

    @Test
    void keysBeyondTheMemoryGoToDiskAndStayExact() throws Exception {
        Path log = directory.resolve("a.log");
        StringBuilder text = new StringBuilder();
        for (int number = 0; number < 30_000; number++) {
            text.append("key").append(number % 20_000).append('\n');
        }
        append(log, text.toString());
        try (FollowRun run = FollowRun.of("-f 1 --memory 256k", log)) {
            run.await(FollowRun.batch("-f 1", log));
            assertThat(run.warnings).singleElement().asString().contains("outgrown --memory");
        }
    }
}
