package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What a bash script left, run as a real process with {@code logtally} on its path. */
record Shell(int status, String out, String err) {
    static final Path CHECKOUT = Path.of(System.getProperty("logtally.checkout"));

    /** In the script, {@code $CHECKOUT} is the checkout and {@code $EXAMPLE} the example log. */
    static Shell run(Path directory, String script) throws IOException, InterruptedException {
        Path out = Files.createTempFile("out", "");
        Path err = Files.createTempFile("err", "");
        Process bash = builder(directory, script)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(bash.waitFor(10, TimeUnit.MINUTES)).as("ends: " + script).isTrue();
            return new Shell(bash.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            bash.descendants().forEach(ProcessHandle::destroyForcibly);
            bash.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    static ProcessBuilder builder(Path directory, String script) {
        ProcessBuilder builder =
                new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script).directory(directory.toFile());
        builder.environment().merge("PATH", CHECKOUT + "/scripts", (path, ours) -> ours + ":" + path);
        builder.environment().putAll(Map.of("CHECKOUT", CHECKOUT.toString(), "EXAMPLE", CommandResult.EXAMPLE));
        return builder.redirectInput(new File("/dev/null"));
    }

    /** Standard output, of a script that must have succeeded. */
    String result() {
        assertThat(status).as(err).isZero();
        return out;
    }

    /** A test that needs another program is skipped without it, except in CI. */
    static void assumeInstalled(String program) throws IOException, InterruptedException {
        boolean found = run(CHECKOUT, "command -v " + program).status == 0;
        assumeTrue(found || "true".equals(System.getenv("CI")), program + " is not installed");
    }
}
