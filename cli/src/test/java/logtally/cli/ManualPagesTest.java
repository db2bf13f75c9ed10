package logtally.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual's links, class names and commands from going stale. */
class ManualPagesTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
    private static final Pattern CLASS = Pattern.compile("`([A-Z][a-z]\\w*)[`.]");

    static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>(Page.all());
        pages.add(Page.at(Shell.CHECKOUT.resolve("CHANGELOG.md")));
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Page page) throws IOException {
        for (MatchResult link : LINK.matcher(page.prose()).results().toList()) {
            Path target = targetOf(link, page);
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(HEADING.matcher(Page.at(target).prose()).results().map(ManualPagesTest::anchorOf))
                        .as(link.group())
                        .contains(link.group(2));
            }
        }
    }

    @Test
    void everyPageIsListedInTheReadmeOrTheArchitecture() throws IOException {
        Set<Path> listed = Page.all().stream()
                .filter(page -> page.name().equals("README.md") || page.name().equals("docs/architecture.md"))
                .flatMap(page -> LINK.matcher(page.prose()).results().map(link -> targetOf(link, page)))
                .collect(toSet());

        assertThat(Page.all().stream().skip(1)).allMatch(page -> listed.contains(Shell.CHECKOUT.resolve(page.name())));
    }

    /** Only {@code console} blocks are run, so no question may hide in another kind. */
    @ParameterizedTest
    @MethodSource("pages")
    void everyCommandOfLogtallyIsInAConsoleBlock(Page page) {
        assertThat(page.blocks())
                .filteredOn(block -> !block.language().equals("console"))
                .allSatisfy(block ->
                        assertThat(block.text()).doesNotContainPattern("(?m)(^|[$|] |scripts/)(logtally|hadoop jar) "));
    }

    @Test
    void everyClassInTheInternalsExists() throws Exception {
        String files = Shell.run(Shell.CHECKOUT, "find */src -name '*.java'").result();
        Stream<String> named = Page.all().stream()
                .filter(page -> page.name().matches("docs/(internals/|architecture).*"))
                .flatMap(page -> CLASS.matcher(page.prose()).results())
                .map(name -> name.group(1));

        assertThat(named)
                .isNotEmpty()
                .filteredOn(name -> !files.contains("/" + name + ".java"))
                .isEmpty();
    }

    private static Path targetOf(MatchResult link, Page page) {
        Path file = Shell.CHECKOUT.resolve(page.name());
        return link.group(1).isEmpty()
                ? file
                : file.resolveSibling(link.group(1)).normalize();
    }

    private static String anchorOf(MatchResult heading) {
        return heading.group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }
}
