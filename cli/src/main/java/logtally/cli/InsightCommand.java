package logtally.cli;

import java.io.File;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.formats.find.Partitions;
import logtally.formats.write.OutputFormat;
import logtally.job.Plan;
import logtally.job.RejectCheck;
import logtally.job.insight.CauseSearch;
import logtally.job.insight.Description;
import logtally.job.insight.Passes;
import logtally.job.options.InputList;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Platform;
import logtally.job.options.Settings;
import logtally.mapper.derived.PartitionStamp;
import logtally.nightly.config.LentOptions;
import org.jspecify.annotations.Nullable;

/** {@code logtally describe} and {@code logtally why}. */
final class InsightCommand {
    /** Besides those that say how to find fields and how to read, these choose the records. */
    static final Set<Option> FILTERS = EnumSet.of(Option.GREP, Option.VGREP, Option.WHERE, Option.SINCE, Option.UNTIL);

    private final CommandLine line;
    private final Streams streams;
    private final Settings settings;
    private final @Nullable LentOptions lent;
    private final List<String> operands;
    private final @Nullable Condition condition;
    private final Query query;

    static boolean takes(Option option) {
        return shapesRecords(option)
                || Set.of(Option.FIELDS, Option.OUTPUT_FORMAT, Option.SUMMARY).contains(option)
                || (option.topic == Option.Topic.RUNNING && option != Option.EXPLAIN)
                || option.topic == Option.Topic.OTHER;
    }

    /** Whether another question needs the option too, to see the same records. */
    static boolean shapesRecords(Option option) {
        return FILTERS.contains(option) || option.topic == Option.Topic.FIELDS || option.topic == Option.Topic.READING;
    }

    InsightCommand(CommandLine line, Streams streams) {
        this.line = line;
        this.streams = streams;
        lent = line.has(Option.CONFIG) || line.has(Option.CONFIG_REPORT) ? new LentOptions(line.options) : null;
        List<OptionValue> options = new ArrayList<>(lent == null ? line.options : lent.options);
        options.removeIf(
                value -> !line.options.contains(value) && (!takes(value.option) || value.option == Option.FIELDS));
        settings = Settings.of(options);
        operands = new ArrayList<>(line.operands);
        condition = line.command == Command.WHY && startsWithCondition() ? Condition.parse(operands.remove(0)) : null;
        Query.Builder asked = settings.query(Clock.systemUTC()).toBuilder();
        if (condition != null) {
            asked.wheres.add(condition); // Only until its list files are known.
            options.add(new OptionValue(Option.WHERE, List.of(condition.toString())));
        }
        options.forEach(option -> option.addListFiles(asked, SideFile::of));
        asked.wheres.remove(condition);
        query = asked.build();
    }

    /** With {@code --compare} there need be none, and an input such as {@code logs/day=10} looks like one. */
    private boolean startsWithCondition() {
        if (operands.isEmpty()) {
            return false;
        }
        String first = operands.get(0);
        boolean hasOperator = first.matches("(?is)[^/]*?([=<>~]|\\sin[\\s(]).*") && !first.startsWith("~");
        boolean isFile = new File(first).exists();
        return settings.has(Option.COMPARE) ? hasOperator && !isFile : hasOperator || !isFile;
    }

    @SuppressWarnings("try") // The progress bar must leave the screen before anything is printed.
    int run() throws IOException {
        OutputFormat format = settings.outputFormat(streams.outIsTerminal() ? OutputFormat.TABLE : OutputFormat.TEXT);
        if (line.command == Command.DESCRIBE && (format == OutputFormat.CSV || format == OutputFormat.PROMETHEUS)) {
            throw Failure.usage(
                    "describe has no rows for " + settings.text(Option.OUTPUT_FORMAT) + "; use text or jsonl");
        }
        boolean borrowsInputs = lent != null && operands.isEmpty() && !settings.has(Option.INPUTS_FROM);
        List<String> inputs =
                InputList.of(lent != null && borrowsInputs ? lent.inputs : operands, settings, streams.in);
        streams.refuseClosedInput(inputs);
        Platform platform = new Platform(settings, inputs);
        try (ResultOutput output = new ResultOutput(settings, platform.storage, streams);
                ProgressBar progress = new ProgressBar(streams);
                Passes passes =
                        new Passes(query, settings.reading(true), platform, streams.in, settings.resources, progress)) {
            List<Source> found = platform.finder().find(inputs, Partitions.of(query), null);
            found = lent != null && borrowsInputs ? lent.withoutOwnFiles(found, platform.storage) : found;
            output.summaryFile.refuseAmong(
                    Plan.over(found, List.of(), settings.reading(true), Plan.Goal.RANKED).slices, platform.storage);
            if (streams.inIsTerminal() && inputs.contains("-")) {
                progress.close();
                streams.say("reading standard input; end it with Ctrl-D, or see --help");
            }
            passes.addInputs(PartitionStamp.withinSpan(found, query));
            if (line.command == Command.DESCRIBE) {
                Description description = new Description(passes);
                progress.close();
                // The rejects are part of the answer.
                settings.maxBad = settings.has(Option.MAX_BAD) ? settings.maxBad : 100;
                report(description.query, description.accounts, passes, output);
                new DescriptionWriter(description, streams.out).write(format, line);
            } else {
                CauseSearch search = new CauseSearch(passes, condition);
                progress.close();
                report(search.query, search.accounts, passes, output);
                new CauseWriter(search, condition != null, streams).write(format);
            }
        }
        return 0;
    }

    private void report(Query counted, RejectCheck accounts, Passes passes, ResultOutput output) {
        passes.warnings().forEach(streams::warn);
        output.report(counted, accounts);
    }
}
