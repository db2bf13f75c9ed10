package logtally.cli;

import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;
import logtally.core.shuffle.LineOutput;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.storage.LocalStorage;
import logtally.job.RejectCheck;
import logtally.job.options.Settings;
import logtally.reducer.CombinedLines;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;

/** {@code combine} and {@code reduce}: the later stages as filters from standard input to standard output. */
final class FilterCommands {
    private FilterCommands() {}

    static void combine(CommandLine line, Streams streams) throws IOException {
        LineOutput out = new LineOutput(streams.out);
        new CombinedLines(input(line, streams)).drainTo(out);
        out.flush();
    }

    /** Returns the exit status. */
    static int reduce(CommandLine line, Streams streams) throws IOException {
        Settings settings = Settings.of(line.options);
        Query query = settings.query(Clock.systemUTC());
        Map<Source, LineCounts> lineCounts = new LinkedHashMap<>();
        try (ResultOutput answer = new ResultOutput(settings, new LocalStorage(), streams);
                Ranker ranker = new Ranker(settings.resources.memory, settings.resources.tempDir)) {
            Reducer.reduce(List.of(query), input(line, streams), ranker, counts -> {
                Source unnamed = new Source("a mapper's input", URI.create("stdin:-"), Source.UNKNOWN_SIZE, 0);
                lineCounts.put(unnamed, new ShuffleLine().set(counts).account());
            });
            return answer.write(query, new RejectCheck(lineCounts), ranker.sorted(), 0);
        }
    }

    private static LineCursor input(CommandLine line, Streams streams) {
        if (!line.inputs().equals(List.of("-"))) {
            throw Failure.usage(line.command + " reads only standard input, not " + line.operands.get(0));
        }
        streams.refuseClosedInput(line.inputs());
        return new LineInput(streams.in);
    }
}
