package logtally.cli;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.job.options.Option;

/** The text of {@code --help}, {@code logtally help TOPIC} and {@code --version}. */
final class Help {
    static final String PURPOSE = "the exact top N of anything in a pile of logs";

    static final Map<Integer, String> EXIT_STATUSES = new TreeMap<>(Map.of(
            0, "done, also if nothing matched or the reader of a pipe left",
            1, "the run failed",
            2, "the command or config is wrong",
            3, "the result was written, and an alarm holds",
            75, "another report run holds the lock"));

    private static final List<String> EXAMPLES = List.of(
            "logtally describe access.log                   # what a log holds",
            "logtally -f path access.log                    # the ten most requested paths",
            "logtally -f 7 --per day -o out logs/           # word 7, a file for each day",
            "logtally -f route -m p95:duration logs/        # how slow each route is",
            "logtally --per 5m --where 'status>=500' logs/  # when the errors came",
            "logtally why 'status>=500' --since 15m logs/   # what they have in common",
            "logtally report nightly.toml                   # each night, count what is new");

    private static final List<Option> USUAL_OPTIONS = List.of(
            Option.FIELDS,
            Option.NUMBER,
            Option.GREP,
            Option.VGREP,
            Option.SED,
            Option.WHERE,
            Option.SINCE,
            Option.UNTIL,
            Option.PER,
            Option.BY,
            Option.MEASURE,
            Option.SORT,
            Option.OUTPUT,
            Option.SAMPLE);

    private static final String ALL = "all";
    private static final int WIDTH = 80;
    private static final int HELP_COLUMN = 27;

    private Help() {}

    static String version() {
        return "logtally "
                + Objects.requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)") + "\n";
    }

    /** What {@code logtally help} takes, besides the names of commands. */
    static List<String> topics() {
        return Stream.concat(Stream.of(HelpTopic.values()).map(HelpTopic::toString), Stream.of(ALL))
                .collect(toList());
    }

    /** For {@code --help} after a command. */
    static String about(Command command) {
        return command == Command.QUERY || command == Command.HELP ? overview() : about(List.of(command.word));
    }

    /** For the operands of {@code logtally help}. */
    static String about(List<String> words) {
        String word = String.join(" ", words);
        if (word.isEmpty()) {
            return overview();
        }
        if (word.equals(ALL)) {
            return everything();
        }
        HelpTopic topic = HelpTopic.named(word);
        if (topic == null) {
            throw Failure.usage(
                    "there is no help on '" + Printable.of(word) + "'; the topics are " + String.join(", ", topics()));
        }
        return textOf(topic);
    }

    /** At most two screens of 24 lines. */
    private static String overview() {
        StringBuilder out = new StringBuilder("logtally: " + PURPOSE + "\n\nExamples:\n");
        EXAMPLES.forEach(example -> out.append("  " + example + "\n"));
        out.append("\nUsage: logtally [COMMAND] [OPTIONS] [INPUT...]\n");
        for (Command command : Command.values()) {
            if (command != Command.QUERY && !HelpTopic.CLUSTER.commands.contains(command)) {
                entry(
                        command.word + " " + command.arguments.replaceAll(" ?\\[(OPTIONS|INPUT|-).*", ""),
                        command.help,
                        out);
            }
        }
        out.append("\nThe usual options:\n");
        USUAL_OPTIONS.forEach(option -> entry(term(option), option.help.split(";", 2)[0], out));
        out.append('\n');
        paragraph("The other options are in logtally help TOPIC: " + String.join(", ", topics()) + ".", out);
        paragraph("Exit status: 0 done, 1 failed, 2 wrong command, 3 alarm, 75 locked.", out);
        return out.toString();
    }

    private static String textOf(HelpTopic topic) {
        StringBuilder out = new StringBuilder("Examples:\n");
        topic.examples.forEach((task, command) -> out.append("  # " + task + "\n  " + command + "\n"));
        usage(topic.commands, out);
        options("Options", topic.shows, out);
        out.append('\n');
        paragraph(topic.note, out);
        return out + "The manual has more in docs/" + topic.page + ".\n";
    }

    private static String everything() {
        StringBuilder out = new StringBuilder("logtally: " + PURPOSE + "\n");
        usage(List.of(Command.values()), out);
        for (Option.Topic topic : Option.Topic.values()) {
            options(topic.title, option -> option.topic == topic, out);
        }
        out.append("\nExit status:\n");
        EXIT_STATUSES.forEach((status, meaning) -> entry(status.toString(), meaning, out));
        return out.toString();
    }

    private static void usage(List<Command> commands, StringBuilder out) {
        out.append(commands.isEmpty() ? "" : "\nUsage:\n");
        commands.forEach(command -> entry(command + " " + command.arguments, command.help, out));
    }

    private static void options(String heading, Predicate<Option> wanted, StringBuilder out) {
        out.append("\n" + heading + ":\n");
        Stream.of(Option.values()).filter(wanted).forEach(option -> entry(term(option), option.help, out));
    }

    static String term(Option option) {
        return (String.join(", ", option.spellings()) + " " + option.values).strip();
    }

    /** Adds a term with its meaning beside it, or below it if the term is long. */
    static void entry(String term, String help, StringBuilder out) {
        int room = HELP_COLUMN - 2 - term.length();
        out.append("  ").append(term).append(room >= 2 ? " ".repeat(room) : "\n" + " ".repeat(HELP_COLUMN));
        wrap(help, HELP_COLUMN, out);
    }

    private static void paragraph(String text, StringBuilder out) {
        wrap(text, 0, out);
    }

    /** Adds a text to a line that has reached the margin, and starts its further lines there too. */
    private static void wrap(String text, int margin, StringBuilder out) {
        int column = margin;
        for (String word : text.split(" ", -1)) {
            if (column > margin && column + 1 + word.length() > WIDTH) {
                out.append('\n').append(" ".repeat(margin));
                column = margin;
            } else if (column > margin) {
                out.append(' ');
                column++;
            }
            out.append(word);
            column += word.length();
        }
        out.append('\n');
    }
}
