package logtally.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the console blocks of the manual's pages about Hadoop, and compares what they print, where {@code ...} is any text. */
@ExtendWith(Cluster.Shared.class)
class ManualIT {
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ |```).*\n)*)");

    @ParameterizedTest
    @ValueSource(strings = {"docs/guide/cluster.md", "docs/reference/cluster.md"})
    void theExamplesPrintWhatThePageShows(String page, Cluster cluster) throws Exception {
        Files.copy(
                Cluster.CHECKOUT.resolve("examples/access.log"),
                Files.createDirectories(cluster.local.resolve("examples")).resolve("access.log"),
                StandardCopyOption.REPLACE_EXISTING);
        List<MatchResult> examples = EXAMPLE.matcher(Files.readString(Cluster.CHECKOUT.resolve(page)))
                .results()
                .toList();

        assertThat(examples).isNotEmpty();
        for (MatchResult example : examples) {
            String shown = Stream.of(example.group(2).split("\\.\\.\\.", -1))
                    .map(Pattern::quote)
                    .collect(joining(".*"));
            assertThat(cluster.shell("exec 2>&1; " + example.group(1)).out())
                    .as(example.group(1))
                    .matches(shown);
        }
    }
}
