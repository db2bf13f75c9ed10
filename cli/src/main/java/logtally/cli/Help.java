package logtally.cli;

import java.util.List;
import java.util.Objects;
import logtally.job.options.Option;

/** The text of {@code --help} and {@code --version}. */
final class Help {
    static final String PURPOSE = "the exact top N of anything in a pile of logs";

    /** Each a task and its command. */
    static final List<List<String>> EXAMPLES = List.of(
            List.of("what a log holds", "logtally describe access.log"),
            List.of("what the failed requests have in common", "logtally why 'status>=500' --since 15m logs/"),
            List.of("the ten most requested paths", "logtally -f 7 access.log"),
            List.of("the same for each day, as out/2025-03-10.csv and so on", "logtally -f 7 --per day -o out logs/"),
            List.of("when the errors began", "logtally --per 5m -m 'count:status>=500' --since 6h logs/"),
            List.of("what changed", "logtally -f route --since 15m --compare 1d --sort change logs/"),
            List.of(
                    "what failed in an incident, by field name",
                    "logtally -f route,status --where 'status>=500' --since 2025-03-10T14:05 logs/"),
            List.of(
                    "the slowest routes",
                    "logtally -f route -m p95:duration --sort p95:duration --min-count 100 logs/"),
            List.of("how each line is read", "logtally --sample access.log | head -n 30"),
            List.of("each night, count what is new and write the day's files and page", "logtally report nightly.toml"),
            List.of("on a cluster", "hadoop jar logtally.jar -f 7 --per day -o /reports/top '/logs/**/access.log*'"));

    static final String NOTES =
            "Patterns have RE2 syntax. Inputs may be files, directories, globs, archives, URLs and Hadoop URIs.";
    static final String EXIT_STATUS =
            "0 done, 1 the run failed, 2 the command or config is wrong, 3 an alarm holds, 75 another report run holds the lock";

    private static final int WIDTH = 100;
    private static final int HELP_COLUMN = 32;

    private Help() {}

    static String version() {
        return "logtally "
                + Objects.requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(unpackaged)") + "\n";
    }

    static String text() {
        StringBuilder out = new StringBuilder("logtally: " + PURPOSE + "\n\nExamples:\n");
        for (List<String> example : EXAMPLES) {
            out.append("  # " + example.get(0) + "\n  " + example.get(1) + "\n");
        }
        out.append("\nUsage:\n");
        for (Command command : Command.values()) {
            entry(command + " " + command.arguments, command.help, out);
        }
        Option.Topic topic = null;
        for (Option option : Option.values()) {
            if (option.topic != topic) {
                topic = option.topic;
                out.append('\n').append(topic.title).append(":\n");
            }
            entry((String.join(", ", option.spellings()) + " " + option.values).strip(), option.help, out);
        }
        out.append('\n');
        entry("exit status", EXIT_STATUS, out);
        return out + "\n" + NOTES + "\n";
    }

    static void entry(String term, String help, StringBuilder out) {
        out.append("  ").append(term);
        int column = 2 + term.length();
        boolean first = true;
        for (String word : help.split(" ", -1)) {
            if (column + 1 + word.length() > WIDTH || (first && column >= HELP_COLUMN)) {
                out.append('\n');
                column = 0;
            }
            int gap = Math.max(1, HELP_COLUMN + 1 - column);
            out.append(" ".repeat(gap)).append(word);
            column += gap + word.length();
            first = false;
        }
        out.append('\n');
    }
}
