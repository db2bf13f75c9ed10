package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every {@code $ command} in the README's console blocks, in order, and compares what it prints. */
class ReadmeIT {
    private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");

    @Test
    void theExamplesPrintWhatTheReadmeShows(@TempDir Path directory) throws Exception {
        Shell.run(
                        directory,
                        "ln -s \"$CHECKOUT/scripts\" .; git -C \"$CHECKOUT\" ls-files examples | tar -c -C \"$CHECKOUT\" -T - | tar -x")
                .result();
        List<java.util.regex.MatchResult> examples = BLOCK.matcher(
                        Files.readString(Shell.CHECKOUT.resolve("README.md")))
                .results()
                .flatMap(block -> EXAMPLE.matcher(block.group(1)).results())
                .toList();

        assertThat(examples).hasSizeGreaterThan(5);
        for (var example : examples) {
            assertThat(Shell.run(directory, example.group(1)).result())
                    .as(example.group(1))
                    .isEqualTo(example.group(2));
        }
    }
}
