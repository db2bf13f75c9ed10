package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each command that plans over files uses the remembered spans, and shows what it shows with {@code --no-cache}. */
class RememberedSpansTest {
    private static final String SPAN = " --since 2025-03-12T10:00 --until 2025-03-12T10:29";
    private static final Pattern PASSED_OVER = Pattern.compile("passed over: (\\d+) of (\\d+) bytes");

    @TempDir
    static Path directory;

    /** Each command has logs of its own, so that it is the first to see them. */
    private static final AtomicInteger LOGS_TAKEN = new AtomicInteger();

    @BeforeAll
    static void writeLogsAndLetThemSettle() throws IOException, InterruptedException {
        for (int copy = 0; copy < commands().size() + 1; copy++) {
            Path logs = Files.createDirectory(directory.resolve("logs" + copy));
            for (int day = 10; day < 14; day++) {
                StringBuilder text = new StringBuilder("\n");
                for (int minute = 10; minute < 60; minute++) {
                    String message = minute % 5 == 0 ? "message repeated 3 times: [ failed]" : "done";
                    text.append("2025-03-" + day + "T10:" + minute + ":00+00:00 web" + minute % 2 + " cron[1]: "
                            + message + "\n");
                }
                Files.writeString(logs.resolve(day + ".log"), text);
            }
        }
        Thread.sleep(2100);
    }

    static List<String> commands() {
        return List.of(
                "-f host --compare 1d",
                "--lines",
                "--lines -g failed",
                "describe",
                "why message=failed",
                "why --compare 1d",
                "export",
                "export --output-format csv -f host,message",
                "export --output-format csv -f host,nothing",
                "export --output-format csv -w 1 -o OUT",
                "export --output-format csv -w 1 -o OUT --engine hadoop");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void learnsAndThenShowsTheSame(String command) throws IOException {
        Path logs = directory.resolve("logs" + LOGS_TAKEN.getAndIncrement());
        String expected = shown(command + SPAN + " --no-cache", logs);
        assertThat(sharePassedOver(logs)).isZero();

        assertThat(shown(command + SPAN, logs)).isEqualTo(expected);
        assertThat(sharePassedOver(logs)).isEqualTo(0.75);
        assertThat(shown(command + SPAN, logs)).isEqualTo(expected);
    }

    @Test
    void aSpanThatNoFileReachesNeedsNoJob() throws IOException {
        Path logs = directory.resolve("logs" + LOGS_TAKEN.getAndIncrement());
        String question = "--per day --since 2026-01-01";
        String expected = shown(question, logs);

        assertThat(shown(question + " --engine hadoop", logs)).isEqualTo(expected);
        assertThat(run(question + " --engine hadoop --explain", logs).out()).contains("map tasks: 0");
        assertThat(run(question + " --explain --no-cache", logs).out()).doesNotContain("passed over");
    }

    private static double sharePassedOver(Path logs) {
        Matcher said = PASSED_OVER.matcher(run("--explain" + SPAN, logs).out());
        assertThat(said.find()).isTrue();
        return Double.parseDouble(said.group(1)) / Double.parseDouble(said.group(2));
    }

    /** The status, both streams, and every file that was written. */
    private static String shown(String words, Path logs) throws IOException {
        Path results = Files.createTempDirectory(directory, "results");
        CommandResult result = run(
                words.replace("OUT", results.resolve("out").toString()) + " --summary " + results.resolve("summary"),
                logs);
        StringBuilder all = new StringBuilder(result.toString());
        try (Stream<Path> files = Files.walk(results)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                all.append(results.relativize(file)).append(Files.readString(file));
            }
        }
        return all.toString();
    }

    private static CommandResult run(String words, Path logs) {
        return CommandResult.with("", (words + " " + logs).split(" ", -1));
    }
}
