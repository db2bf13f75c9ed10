package logtally.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import logtally.job.options.Option;
import org.jspecify.annotations.Nullable;

/** What {@code logtally help TOPIC} shows. Every command and option is in some topic. */
@SuppressWarnings("ImmutableEnumChecker") // The lists, the map and the predicate never change.
enum HelpTopic {
    QUESTIONS(
            "reference/questions.md",
            "Every line is counted, filtered, rejected or skipped. Patterns have RE2 syntax.",
            List.of(Command.QUERY),
            option -> option.topic == Option.Topic.ASKING,
            "the clients that are no crawlers, by word 1: logtally -f 1 -v '(?i)bot' access.log",
            "when the errors began: logtally --per 5m -m 'count:status>=500' --since 6h logs/",
            "what changed: logtally -f route --since 15m --compare 1d --sort change logs/",
            "the slowest routes: logtally -f route -m p95:duration --sort p95:duration logs/"),
    FIELDS(
            "reference/fields.md",
            "Besides its own fields, a log has common ones such as client, path, status and level, and derived ones"
                    + " such as route, subnet, browser and shape.",
            List.of(Command.FORMATS),
            option -> option.topic == Option.Topic.FIELDS || option == Option.FORMATS,
            "the fields of each line: logtally --sample access.log",
            "a histogram: logtally --let 'band=bucket(duration, 100ms)' -f band --sort key logs/",
            "a part of a message: logtally -f who --extract 'message~user (?P<who>\\w+)' auth.log"),
    INPUTS(
            "reference/inputs.md",
            "An input is a file, directory, glob, pipe, archive, URL or Hadoop URI. With none, standard input is read.",
            List.of(),
            option -> option.topic == Option.Topic.READING,
            "rotated logs, at any depth: logtally -f path 'logs/**/access.log*'",
            "a bucket: logtally -f path --per day 's3://logs/2025/*.gz'"),
    OUTPUT(
            "reference/output.md",
            "Results go to standard output, and all else to standard error. The files of -o appear when all are whole.",
            List.of(),
            option -> option.topic == Option.Topic.WRITING,
            "a file for each day: logtally -f path --per day -o out logs/",
            "the lines behind a number: logtally --lines --where status=502 logs/"),
    DESCRIBE(
            "guide/incident.md",
            "Both take the options of the topics fields, inputs and running too. -f names the fields to look at.",
            List.of(Command.DESCRIBE, Command.WHY),
            option -> Command.WHY.takes(option) && isAskingOrWriting(option),
            "what a log holds: logtally describe access.log",
            "what the slow requests have in common: logtally why 'duration>1s' --since 15m logs/",
            "what is more common than yesterday: logtally why --since 15m --compare 1d logs/"),
    EXPORT(
            "guide/tables.md",
            "It takes the options of the topics fields, inputs and running too. -f names the columns.",
            List.of(Command.EXPORT),
            option -> Command.EXPORT.takes(option) && isAskingOrWriting(option),
            "a Parquet table, with a directory for each day: logtally export -o table logs/",
            "the failed requests as JSON Lines: logtally export -f time,path --where 'status>=500' logs/"),
    FOLLOW(
            "reference/live.md",
            "Logs are followed through rotation, and each line counts once. --listen serves /metrics for Prometheus.",
            List.of(),
            option -> option.topic == Option.Topic.LIVE || option == Option.LISTEN || option == Option.FAIL_IF,
            "the top routes of the last five minutes: logtally --follow --window 5m -f route logs/",
            "an alarm on silence: logtally -m count --since 10m --fail-if 'count<1' logs/"),
    NIGHTLY(
            "guide/nightly.md",
            "A config is TOML with inputs, output and a table [reports.NAME] for each report. Its other keys are the"
                    + " long options. With no reports, it gets the built-in ones.",
            List.of(Command.REPORT, Command.ROLLUP),
            Set.of(
                    Option.REBUILD,
                    Option.FORCE,
                    Option.PRINT_DEFAULTS,
                    Option.EXPLAIN,
                    Option.CONFIG,
                    Option.CONFIG_REPORT)::contains,
            "count what is new, and write each day's files and page: logtally report nightly.toml",
            "a report for each month, without the logs: logtally rollup nightly.toml pages --per month"),
    SERVE(
            "guide/explore.md",
            "The server only reads, and prints the address to open.",
            List.of(Command.SERVE),
            Set.of(Option.LOGS, Option.LISTEN)::contains,
            "any logs, with a timeline, top values and lines: logtally serve --logs logs/",
            "the nightly pages, with a search and any key's history: logtally serve nightly.toml"),
    RUNNING(
            "reference/options.md",
            "No result depends on these. The launcher also reads JAVA_HOME, LOGTALLY_JAVA_OPTS and LOGTALLY_CACHE.",
            List.of(Command.HELP),
            option ->
                    (option.topic == Option.Topic.RUNNING && !option.isHadoops()) || option.topic == Option.Topic.OTHER,
            "all keys, in little memory: logtally -f client -n 0 --memory 64m --temp-dir /var/tmp logs/"),
    CLUSTER(
            "guide/cluster.md",
            "Every question runs as a Hadoop Streaming job, with the same result. The launcher submits to the cluster"
                    + " of HADOOP_CONF_DIR, or else runs in local mode. map, combine and reduce are for jobs of your own.",
            List.of(Command.MAP, Command.COMBINE, Command.REDUCE),
            option -> option.isHadoops()
                    || Set.of(Option.ENGINE, Option.REDUCERS, Option.EXPLAIN, Option.DEBUG, Option.PER_DAY_FILES)
                            .contains(option),
            "on an edge node: hadoop jar logtally.jar -f path --per day -o /top '/logs/**/access.log*'",
            "the tasks that a job would have: logtally --engine hadoop --explain -f path logs/");

    /** The page of the manual that says more, under {@code docs/}. */
    final String page;

    final String note;
    final List<Command> commands;
    final Predicate<Option> shows;
    /** Commands, by the task that each does. */
    final Map<String, String> examples = new LinkedHashMap<>();

    /** Each example is a task, a colon and a command. */
    HelpTopic(String page, String note, List<Command> commands, Predicate<Option> shows, String... examples) {
        this.page = page;
        this.note = note;
        this.commands = commands;
        this.shows = shows;
        for (String example : examples) {
            String[] halves = example.split(": ", 2);
            this.examples.put(halves[0], halves[1]);
        }
    }

    private static boolean isAskingOrWriting(Option option) {
        return option.topic == Option.Topic.ASKING || option.topic == Option.Topic.WRITING;
    }

    /** By its own name, or that of one of its commands. */
    static @Nullable HelpTopic named(String word) {
        for (HelpTopic topic : values()) {
            if (topic.toString().equals(word)
                    || topic.commands.stream().anyMatch(command -> command.word.equals(word))) {
                return topic;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
