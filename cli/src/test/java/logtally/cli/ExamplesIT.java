package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every {@code $ command} in the console blocks of each page, in order, and compares what it prints on both streams,
 * where {@code ...} is any text. One that ends in {@code &} is a server, which runs until the page is done. Buckets and
 * URLs are on loopback. The two pages about Hadoop are left to {@code ManualIT}, which has a cluster.
 */
class ExamplesIT {
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");
    private static final Pattern LISTEN = Pattern.compile("--listen (\\d+)");
    private static final Set<String> ON_A_CLUSTER = Set.of("docs/guide/cluster.md", "docs/reference/cluster.md");

    private final BucketServer bucket = new BucketServer();
    private final List<Process> servers = new ArrayList<>();

    @TempDir
    Path directory;

    static Stream<Page> pages() throws IOException {
        return Page.all().stream()
                .filter(page -> page.text().contains("```console") && !ON_A_CLUSTER.contains(page.name()));
    }

    @AfterEach
    void stop() throws IOException, InterruptedException {
        bucket.close();
        Files.deleteIfExists(directory.resolve("scripts")); // JUnit warns of a link that leaves its directory.
        for (Process server : servers) {
            server.descendants().forEach(ProcessHandle::destroyForcibly);
            server.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theExamplesPrintWhatThePageShows(Page page) throws Exception {
        Shell.run(
                        directory,
                        "ln -s \"$CHECKOUT/scripts\" .; git -C \"$CHECKOUT\" ls-files examples | tar -c -C \"$CHECKOUT\" -T - | tar -x")
                .result();
        String log = Files.readString(Path.of(CommandResult.EXAMPLE));
        bucket.objects.putAll(Map.of("logs/night/access.log", log, "logs/2025-03-11.log", log));

        for (Page.Block block : withOurPorts(page).blocks()) {
            if (block.file() != null) {
                Files.writeString(directory.resolve(block.file()), block.text());
            } else if (block.language().equals("console")) {
                assertThat(block.text()).startsWith("$ ");
                for (MatchResult example :
                        EXAMPLE.matcher(block.text()).results().toList()) {
                    check(example.group(1), example.group(2));
                }
            }
        }
    }

    private Page withOurPorts(Page page) throws IOException {
        String text = page.text().replace("http://127.0.0.1:8000", bucket.endpoint());
        for (MatchResult listen : LISTEN.matcher(text).results().toList()) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                text = text.replaceAll("(?<=--listen |:)" + listen.group(1) + "\\b", "" + free.getLocalPort());
            }
        }
        return new Page(page.name(), text);
    }

    private void check(String command, String shown) throws Exception {
        String script = """
                for name in $(compgen -e | grep -iE '^(aws|hadoop)_|_proxy$'); do unset "$name"; done
                export AWS_EC2_METADATA_DISABLED=true AWS_ENDPOINT_URL=%s AWS_REGION=us-east-1
                export AWS_ACCESS_KEY_ID=fake AWS_SECRET_ACCESS_KEY=fake AWS_CONFIG_FILE=/dev/null
                export XDG_CONFIG_HOME=$PWD/.config
                exec 2>&1
                """.formatted(bucket.endpoint()) + command;
        String expected =
                Stream.of(shown.split("\\.\\.\\.", -1)).map(Pattern::quote).collect(joining(".*", "(?s)", ""));
        if (command.endsWith(" &")) {
            awaitServer(script + " wait", Pattern.compile(expected));
            return;
        }
        Shell shell = Shell.run(directory, script);
        if (!shell.out().matches(expected)) {
            assertThat(shell.out()).as(command).isEqualTo(shown);
        }
        assertThat(shell.status()).as(command).isZero();
    }

    private void awaitServer(String script, Pattern opening) throws Exception {
        Path out = Files.createTempFile(directory, ".server", "");
        Process server =
                Shell.builder(directory, script).redirectOutput(out.toFile()).start();
        servers.add(server);
        Instant hung = Instant.now().plusSeconds(120);
        while (!opening.matcher(Files.readString(out)).lookingAt()) {
            assertThat(server.isAlive() && Instant.now().isBefore(hung))
                    .as("%s printed %s", script, Files.readString(out))
                    .isTrue();
            Thread.sleep(50);
        }
    }
}
