package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import logtally.job.options.Option;
import logtally.parse.catalogue.Catalogue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The man page, the completions and the reference's tables are made from the tables in the code, and checked in so that
 * packaging runs no code. After changing a table, run this test with {@code -Dlogtally.rewrite=true}.
 */
class ManualsTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("logtally.checkout"));
    private static final Path SHARE = CHECKOUT.resolve("cli/src/dist/share");
    private static final Path BASH_COMPLETION = SHARE.resolve("bash-completion/completions/logtally");
    private static final List<Option> OPTIONS = List.of(Option.values());
    private static final String COMMANDS = Stream.of(Command.values())
            .map(command -> command.word)
            .collect(joining(" "))
            .strip();

    @Test
    void theManPageIsCurrent() throws IOException {
        StringBuilder page =
                new StringBuilder(".TH LOGTALLY 1\n.SH NAME\nlogtally \\- " + Help.PURPOSE + "\n.SH SYNOPSIS\n");
        for (Command command : Command.values()) {
            page.append(".TP\n\\fB" + command + "\\fR " + roff(command.arguments) + "\n" + roff(command.help) + "\n");
        }
        page.append(".SH DESCRIPTION\n" + roff(HelpTopic.QUESTIONS.note + "\n" + HelpTopic.INPUTS.note)
                + "\n.SH OPTIONS\n");
        for (Option.Topic topic : Option.Topic.values()) {
            page.append(".SS " + topic.title + "\n");
            OPTIONS.stream()
                    .filter(option -> option.topic == topic)
                    .forEach(option -> page.append(".TP\n\\fB" + roff(String.join(", ", option.spellings()))
                            + "\\fR \\fI" + roff(option.values) + "\\fR\n" + roff(option.help) + "\n"));
        }
        page.append(".SH EXAMPLES\n");
        for (HelpTopic topic : HelpTopic.values()) {
            topic.examples.forEach((task, command) -> page.append(".TP\n" + roff(task) + "\n" + roff(command) + "\n"));
        }
        page.append(".SH EXIT STATUS\n");
        Help.EXIT_STATUSES.forEach((status, meaning) -> page.append(".TP\n" + status + "\n" + meaning + "\n"));
        page.append(".SH SEE ALSO\nThe manual, which starts at docs/guide/first\\-look.md.\n");
        assertCurrent(SHARE.resolve("man/man1/logtally.1"), page.toString());
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("~", "\\(ti");
    }

    @Test
    void bashCompletionIsCurrentAndCompletes() throws IOException, InterruptedException {
        String choices = OPTIONS.stream()
                .filter(option -> !choices(option).isEmpty())
                .map(option ->
                        "    " + String.join(" | ", option.spellings()) + ") words='" + choices(option) + "' ;;\n")
                .collect(joining());
        String all = OPTIONS.stream().map(Option::toString).collect(joining(" "));
        assertCurrent(BASH_COMPLETION, """
                # shellcheck shell=bash
                _logtally() {
                  local current=${COMP_WORDS[COMP_CWORD]} words=
                  case ${COMP_WORDS[COMP_CWORD - 1]} in
                %s    help) words='%s' ;;
                    *)
                      if [[ $current == -* ]]; then
                        words='%s'
                      elif ((COMP_CWORD == 1)); then
                        words='%s'
                      fi
                      ;;
                  esac
                  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
                }
                complete -o default -F _logtally logtally
                """.formatted(choices, String.join(" ", Help.topics()), all, COMMANDS));

        String script =
                "source \"$0\"; COMP_CWORD=2; for w in '--per w' 'x --mem'; do COMP_WORDS=(logtally $w); _logtally; echo $COMPREPLY; done";
        Process bash = new ProcessBuilder("bash", "-c", script, BASH_COMPLETION.toString()).start();
        assertThat(bash.getInputStream()).hasContent("week\n--memory\n");
        assertThat(bash.waitFor()).isZero();
    }

    @Test
    void zshCompletionIsCurrent() throws IOException {
        StringBuilder script = new StringBuilder("#compdef logtally\n\n_arguments -S \\\n");
        for (Option option : OPTIONS) {
            String action = !choices(option).isEmpty()
                    ? "(" + choices(option) + ")"
                    : option.values.equals("FILE") ? "_files" : option.values.equals("DIR") ? "_files -/" : " ";
            String values = Stream.of(option.values.split(" ", -1))
                    .limit(option.arity())
                    .map(value -> ":" + value.replace(":", "\\:") + ":" + action)
                    .collect(joining());
            option.spellings()
                    .forEach(spelling -> script.append(
                            "  '*" + spelling + "[" + option.help.replace("'", "'\\''") + "]" + values + "' \\\n"));
        }
        script.append("  '1: :{_alternative \"commands:command:(" + COMMANDS
                + ")\" files:input:_files}' \\\n  '*:input:_files'\n");
        assertCurrent(SHARE.resolve("zsh/site-functions/_logtally"), script.toString());
    }

    @Test
    void theReferenceIsCurrent(@TempDir Path directory) throws IOException {
        assertGenerated("options.md", ReferenceTables.options());
        assertGenerated("fields.md", ReferenceTables.derivedFields(directory));
        assertGenerated("catalogue.md", CatalogueTables.all() + ReferenceTables.directives());
    }

    private static void assertGenerated(String name, String tables) throws IOException {
        Path page = CHECKOUT.resolve("docs/reference").resolve(name);
        String text = Files.readString(page);
        int start = text.indexOf('\n', text.indexOf("<!-- generated")) + 1;
        assertCurrent(page, text.substring(0, start) + "\n" + tables + "\n" + text.substring(text.indexOf("<!-- end")));
    }

    private static String choices(Option option) {
        if (option == Option.LOG_FORMAT) {
            return Catalogue.BUILT_IN.all().stream()
                    .filter(format -> format.readsFiles() && format.telling == null)
                    .map(format -> format.name)
                    .sorted()
                    .collect(joining(" "));
        }
        if (option == Option.PER) {
            return "minute hour day week month";
        }
        return option.values.contains("|") ? option.values.replace('|', ' ') : "";
    }

    private static void assertCurrent(Path file, String content) throws IOException {
        if (Boolean.getBoolean("logtally.rewrite")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
        }
        assertThat(Files.readString(file))
                .as("run ManualsTest with -Dlogtally.rewrite=true")
                .isEqualTo(content);
    }
}
