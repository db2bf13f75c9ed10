package logtally.web;

import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import logtally.nightly.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedTalliesTest {
    /** The new line is a late one of the damaged day, or one of the next, whose page compares the two. */
    @ParameterizedTest
    @CsvSource({"append, 10", "append, 11", "overwrite, 11", "delete, 10"})
    void theAdviceWorksWhenTheLogIsGone(String damage, int dayOfNewLine, @TempDir Path root) throws IOException {
        WebSite site = new WebSite(root, Site.PAGES);
        site.write("a.log", lines(10, 0, 5));
        site.write("b.log", lines(11, 0, 2));
        site.run();
        String result = site.published().get("pages/2025-03-10.csv");
        Files.delete(site.log("a.log"));
        damage(root.resolve("reports/_state/tallies"), damage);
        site.append("b.log", lines(dayOfNewLine, 7, 8));

        assertThatThrownBy(site::run).hasMessageContainingAll("2025-03-10.pages", "--rebuild", "lost to roll-ups");
        assertThat(site.run("--rebuild").warnings)
                .anyMatch(text -> text.contains("damaged tallies of pages for 2025-03-10"));

        assertThat(site.run().faults).isEmpty();
        assertThat(site.published()).containsEntry("pages/2025-03-10.csv", result);
        assertThat(site.rollup("pages", "--since", "2025-03-11")).isEqualTo((dayOfNewLine == 11 ? 3 : 2) + " /a\n");
        assertThatThrownBy(() -> site.rollup("pages")).hasMessageContainingAll("as damaged", "--since 2025-03-11");

        site.write("a.log", lines(10, 0, 5));
        site.run();
        assertThat(site.rollup("pages")).isEqualTo("8 /a\n");
    }

    private static void damage(Path directory, String how) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            Path file = files.filter(each -> each.toString().contains("2025-03-10.pages"))
                    .findFirst()
                    .orElseThrow();
            switch (how) {
                case "append" -> Files.writeString(file, "x", StandardOpenOption.APPEND);
                case "overwrite" -> Files.writeString(file, "x");
                default -> Files.delete(file);
            }
        }
    }
}
