package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^  (?:logtally|hadoop jar logtally.jar) ([^#\n]*)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    @ParameterizedTest
    @ValueSource(strings = {"-h", "-help", "--help", "help"})
    void theHelpOpensWithExamplesAndFitsTwoScreens(String spelling) {
        String help = CommandResult.with("", spelling).out();

        assertThat(help.lines().limit(3)).contains("Examples:");
        assertThat(help.lines()).hasSizeLessThanOrEqualTo(48).allMatch(line -> line.length() <= 80);
        assertThat(help).contains(Help.topics());
        assertExamplesAreValid(help);
    }

    @ParameterizedTest
    @EnumSource
    void aTopicOpensWithExamplesAndNamesItsPage(HelpTopic topic) {
        String help = CommandResult.with("", "help", topic.toString()).out();

        assertThat(help).startsWith("Examples:").contains("docs/" + topic.page);
        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
        assertThat(Shell.CHECKOUT.resolve("docs").resolve(topic.page)).exists();
        assertExamplesAreValid(help);
    }

    @Test
    void everyOptionAndCommandIsInATopic() {
        String all = CommandResult.with("", "help", "all").out();
        for (Option option : Option.values()) {
            assertThat(HelpTopic.values()).as(option.toString()).anyMatch(topic -> topic.shows.test(option));
            assertThat(all).contains(Help.term(option));
        }
        for (Command command : Command.values()) {
            assertThat(HelpTopic.values()).as(command.toString()).anyMatch(topic -> topic.commands.contains(command));
        }
    }

    @Test
    void aCommandLeadsToItsTopic() {
        assertThat(CommandResult.with("", "rollup", "--help"))
                .isEqualTo(CommandResult.with("", "help", "rollup"))
                .isEqualTo(CommandResult.with("", "help", "nightly"));
    }

    @Test
    void anUnknownTopicIsRefusedWithTheList() {
        CommandResult result = CommandResult.with("", "help", "clusters");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("no help on 'clusters'", "cluster, all");
    }

    private static void assertExamplesAreValid(String help) {
        assertThat(EXAMPLE.matcher(help.split("\n(Usage|Options):", 2)[0]).results())
                .isNotEmpty()
                .allSatisfy(example -> {
                    List<String> words = WORD.matcher(example.group(1))
                            .results()
                            .map(word -> Objects.requireNonNullElse(word.group(1), word.group()))
                            .toList();
                    Settings.of(CommandLine.parse(words).options);
                });
    }
}
