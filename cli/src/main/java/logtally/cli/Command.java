package logtally.cli;

import java.util.Set;
import logtally.job.options.Option;
import logtally.nightly.config.Config;
import logtally.nightly.query.RollupOptions;

/** What the first word of a command line asks for. */
enum Command {
    QUERY("", "[OPTIONS] [INPUT...]", "answer one question (standard input if no INPUT, or -)"),
    DESCRIBE("describe", "[OPTIONS] [INPUT...]", "show the logs' formats, times, fields and errors"),
    WHY("why", "CONDITION [OPTIONS] [INPUT...]", "find what sets apart the records that meet it"),
    EXPORT("export", "[OPTIONS] [INPUT...]", "write the records as JSON Lines, CSV or Parquet"),
    REPORT("report", "CONFIG [OPTIONS]", "bring the per-day reports up to date"),
    ROLLUP("rollup", "CONFIG NAME [OPTIONS]", "answer for a span of days from stored tallies"),
    SERVE("serve", "CONFIG | --logs INPUT...", "explore logs, or the reports, in a browser"),
    FORMATS("formats", "[NAME]", "list the log formats, or print one to copy"),
    MAP("map", "OPTIONS", "print partial tallies of standard input"),
    COMBINE("combine", "OPTIONS", "merge sorted tallies"),
    REDUCE("reduce", "OPTIONS", "print the top N of sorted tallies"),
    HELP("help", "[TOPIC]", "show the options of a topic, with examples");

    final String word;
    final String arguments;
    final String help;

    Command(String word, String arguments, String help) {
        this.word = word;
        this.arguments = arguments;
        this.help = help;
    }

    static Command named(String word) {
        for (Command command : values()) {
            if (command.word.equals(word)) {
                return command;
            }
        }
        return QUERY;
    }

    /** An option that would be ignored is refused. The filters all take the same ones, so one list serves all three. */
    boolean takes(Option option) {
        if (this == HELP) {
            return option.topic == Option.Topic.OTHER;
        }
        if (option.topic == Option.Topic.LIVE) {
            return this == QUERY;
        }
        if (this == EXPORT) {
            return ExportCommand.takes(option);
        }
        if (this == FORMATS) {
            return option == Option.FORMATS || option == Option.DEBUG || option.topic == Option.Topic.OTHER;
        }
        if (this == DESCRIBE || this == WHY) {
            return InsightCommand.takes(option)
                    || (this == WHY && (option == Option.COMPARE || option == Option.NUMBER));
        }
        if (this == REPORT) {
            return !Config.OF_ONE_QUESTION.contains(option) && option != Option.LISTEN && option != Option.LOGS;
        }
        if (this == SERVE) {
            return ServeCommand.takes(option);
        }
        if (this == ROLLUP) {
            return RollupOptions.ASKING.contains(option)
                    || Set.of(Option.OUTPUT, Option.PARTITIONED, Option.OUTPUT_FORMAT, Option.OVERWRITE)
                            .contains(option)
                    || (option.topic == Option.Topic.RUNNING && option != Option.EXPLAIN)
                    || option.topic == Option.Topic.OTHER;
        }
        switch (option) {
            case OUTPUT:
            case OVERWRITE:
            case SAMPLE:
            case LINES:
            case EXPLAIN:
            case ENGINE:
            case LISTEN:
            case CONFIG:
            case CONFIG_REPORT:
                return this == QUERY;
            case PER_DAY_FILES:
                return this != QUERY;
            default:
                return option.topic != Option.Topic.REPORT;
        }
    }

    @Override
    public String toString() {
        return word.isEmpty() ? "logtally" : "logtally " + word;
    }
}
