package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs every {@code $ command} in a page's console blocks, in order, and compares what it prints on both streams. Those
 * that need a bucket are left to {@code scripts/test-s3}.
 */
class ExamplesIT {
    private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/recipes.md",
                "docs/incident.md",
                "docs/live.md",
                "docs/sources.md",
                "docs/nightly.md",
                "docs/inputs.md",
                "docs/reference.md"
            })
    void theExamplesPrintWhatThePageShows(String page, @TempDir Path directory) throws Exception {
        Shell.run(
                        directory,
                        "ln -s \"$CHECKOUT/scripts\" .; git -C \"$CHECKOUT\" ls-files examples | tar -c -C \"$CHECKOUT\" -T - | tar -x")
                .result();
        List<java.util.regex.MatchResult> examples = BLOCK.matcher(Files.readString(Shell.CHECKOUT.resolve(page)))
                .results()
                .flatMap(block -> EXAMPLE.matcher(block.group(1)).results())
                .filter(example -> !example.group(1).contains("s3://"))
                .toList();

        assertThat(examples).hasSizeGreaterThan(3);
        for (var example : examples) {
            Shell shell = Shell.run(directory, "exec 2>&1; " + example.group(1));
            assertThat(shell.out()).as(example.group(1)).isEqualTo(example.group(2));
            assertThat(shell.status())
                    .as(example.group(1))
                    .isEqualTo(example.group(2).startsWith("logtally: cannot") ? 1 : 0);
        }
    }
}
