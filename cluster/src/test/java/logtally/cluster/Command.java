package logtally.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test has started, with its output in files. */
final class Command implements AutoCloseable {
    /** Only against a hang: a job takes a small part of this even on a busy machine. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private static final int POLL_MILLIS = 50;

    final Process process;
    private final Path out;
    private final Path err;

    Command(ProcessBuilder builder, Path scratch) throws IOException {
        out = Files.createTempFile(scratch, "out", "");
        err = Files.createTempFile(scratch, "err", "");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** Ends its input, and waits for it. */
    int status() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as(err())
                .isTrue();
        return process.exitValue();
    }

    /** Waits for it to succeed, and returns what it printed, with a char for each byte. */
    String out() throws IOException, InterruptedException {
        assertThat(status()).as(err()).isZero();
        return outSoFar();
    }

    String outSoFar() throws IOException {
        return Files.readString(out, ISO_8859_1);
    }

    /** So far. */
    String err() throws IOException {
        return new String(Files.readAllBytes(err), UTF_8);
    }

    /** Polls for something that must happen while this command runs. */
    <T> T await(Callable<Optional<T>> probe) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (Optional<T> found = probe.call(); ; found = probe.call()) {
            if (found.isPresent()) {
                return found.get();
            }
            assertThat(process.isAlive() && Instant.now().isBefore(deadline))
                    .as(err())
                    .isTrue();
            Thread.sleep(POLL_MILLIS);
        }
    }

    @Override
    public void close() {
        process.destroy();
    }
}
