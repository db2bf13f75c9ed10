package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.bytes.Hash;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineOutput;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceReader;
import logtally.formats.split.BlockReader;
import logtally.job.MapStage;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Planner;
import logtally.job.Progress;
import logtally.job.RejectCheck;
import logtally.job.SliceCounts;
import logtally.job.options.InputList;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Platform;
import logtally.job.options.Settings;
import logtally.mapper.Sampler;
import logtally.mapper.derived.PartitionStamp;
import logtally.nightly.config.LentOptions;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** One question over some inputs: checks it, finds and sniffs the files, and then answers, samples, explains or maps. */
final class QueryCommand {
    private final CommandLine line;
    final Settings settings;
    private final Streams streams;
    private final @Nullable LentOptions lent;
    private final boolean borrowsInputs;
    final Query query;
    private final Planner planner;
    private final List<String> inputs;
    final Platform platform;

    QueryCommand(CommandLine line, Streams streams) {
        this.line = line;
        this.streams = streams;
        lent = line.has(Option.CONFIG) || line.has(Option.CONFIG_REPORT) ? new LentOptions(line.options) : null;
        List<OptionValue> options = lent == null ? line.options : lent.options;
        settings = Settings.of(options);
        Query.Builder asked = settings.query(Clock.systemUTC()).toBuilder();
        for (OptionValue option : options) {
            option.addListFiles(asked, SideFile::of);
        }
        query = asked.build();
        if (line.has(Option.LINES) && line.has(Option.FIELDS)) {
            throw Failure.usage("--lines and --fields do not go together: the lines are printed whole; leave out one");
        }
        planner = new Planner(List.of(query), settings.reading(!query.isAboutLines()));
        borrowsInputs = lent != null
                && line.operands.isEmpty()
                && !settings.has(Option.INPUTS_FROM)
                && line.command != Command.MAP;
        inputs = InputList.of(lent != null && borrowsInputs ? lent.inputs : line.operands, settings, streams.in);
        List<String> paths = new ArrayList<>(inputs);
        paths.add(Objects.requireNonNullElse(settings.text(Option.OUTPUT), ""));
        platform = new Platform(settings, paths);
    }

    /** Returns the exit status. */
    int run() throws IOException {
        streams.refuseClosedInput(inputs);
        if (FollowOptions.areGiven(settings)) {
            return new FollowCommand(inputs, settings, query, platform, streams).run();
        }
        if (line.command == Command.EXPORT) {
            ExportCommand.run(this, streams);
            platform.warnings().forEach(streams::warn);
            return 0;
        }
        int status = 0;
        try (SourceReader reader = platform.reader(planner.reading, streams.in)) {
            if (line.command == Command.MAP) {
                map(plan(reader), reader);
            } else if (settings.has(Option.SAMPLE)) {
                planner.useRows(Planner.RowUse.WHOLE);
                sample(plan(reader), reader);
            } else if (settings.has(Option.EXPLAIN)) {
                explain(plan(reader).listed());
            } else if (settings.has(Option.LINES)) {
                planner.useRows(Planner.RowUse.TEXT);
                printLines(reader);
            } else {
                status = answer(reader);
            }
        }
        planner.takeWarnings().forEach(streams::warn);
        platform.warnings().forEach(streams::warn);
        return status;
    }

    List<Source> sources() throws IOException {
        List<Source> found = platform.finder()
                .find(inputs, Partitions.of(query), ResultOutput.existingOutput(settings, platform.storage));
        if (lent != null && borrowsInputs) {
            found = lent.withoutOwnFiles(found, platform.storage);
        }
        return PartitionStamp.withinSpan(found, query);
    }

    private Plan plan(SourceReader reader) throws IOException {
        Plan plan = planner.plan(sources(), reader, !settings.has(Option.EXPLAIN) && !streams.inIsTerminal());
        planner.takeWarnings().forEach(streams::warn);
        return plan;
    }

    private int answer(SourceReader reader) throws IOException {
        try (ResultOutput answer = new ResultOutput(settings, platform.storage, streams);
                Outcome outcome = compute(answer, reader)) {
            RejectCheck rejectCheck = new RejectCheck(outcome.sliceCounts.bySource(0), platform.passedOverAny());
            planner.checkFieldsSeen(0, rejectCheck.summary.total);
            return answer.write(query, rejectCheck, outcome.lines, outcome.error);
        }
    }

    private Outcome compute(ResultOutput answer, SourceReader reader) throws IOException {
        Plan plan = plan(reader);
        answer.summaryFile.refuseAmong(plan.slices, platform.storage);
        if (streams.inIsTerminal() && inputs.contains("-")) {
            streams.say("reading standard input; end it with Ctrl-D, or see --help");
            return platform.engine().run(plan, reader, settings.resources, Progress.SILENT);
        }
        try (ProgressBar progress = new ProgressBar(streams)) {
            return platform.engine().run(plan, reader, settings.resources, progress);
        }
    }

    private void printLines(SourceReader reader) throws IOException {
        if ("hadoop".equals(settings.text(Option.ENGINE))) {
            throw Failure.usage(
                    "--lines prints in file order, which a job does not keep; use --engine threads, which reads HDFS too");
        }
        try (ResultOutput answer = new ResultOutput(settings, platform.storage, streams)) {
            Plan plan = plan(reader);
            answer.summaryFile.refuseAmong(plan.slices, platform.storage);
            SliceCounts counts = platform.threadsEngine()
                    .print(plan, reader, settings.resources, streams.outIsTerminal(), streams.out);
            RejectCheck rejectCheck = new RejectCheck(counts.bySource(0), platform.passedOverAny());
            planner.checkFieldsSeen(0, rejectCheck.summary.total);
            answer.report(query, rejectCheck);
        }
    }

    private void explain(Plan plan) throws IOException {
        SortedMap<String, Integer> formats = new TreeMap<>();
        for (Slice slice : plan.slices) {
            formats.merge(Dialect.of(slice.source.dialects.get(0)).label, 1, Integer::sum);
        }
        StringJoiner counts = new StringJoiner(", ");
        formats.forEach((format, files) -> counts.add(format + " (" + files + ")"));
        streams.print("files: " + plan.slices.size() + "\nbytes: " + plan.storedBytes() + "\nformats: " + counts + "\n"
                + platform.engine().explain(plan, settings.resources));
    }

    private void sample(Plan plan, SourceReader reader) throws IOException {
        LineOutput out = new LineOutput(streams.out);
        Sampler sampler = new Sampler(query, plan.reading, Planner.LOCAL_SIDE_FILES, streams.outIsTerminal(), out);
        Block block = new Block();
        plan.forEachSlice(slice -> {
            try (BlockReader blocks = reader.open(slice)) {
                for (boolean first = true; blocks.next(block); first = false) {
                    sampler.show(slice.source, block, first);
                    out.flush();
                }
            }
        });
    }

    private void map(Plan plan, SourceReader reader) throws IOException {
        LineOutput out = new LineOutput(streams.out);
        MapStage stage = new MapStage(
                plan, Planner.LOCAL_SIDE_FILES, settings.resources.memory, Hash.random(), KeyOrder.PLAIN, out);
        plan.mapAll(reader, stage::map, stage::endSlice);
        stage.flush();
        out.flush();
    }
}
