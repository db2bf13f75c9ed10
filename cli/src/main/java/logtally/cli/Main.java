package logtally.cli;

import java.io.IOException;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.job.options.Option;

/** Runs a command line, once {@code Start} has seen that Java is new enough. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        int status = run(arguments, Streams.ofProcess());
        // Since Java 21, exit first searches every jar for a logger, which is a quarter of a short run.
        if (status != 0 || Thread.activeCount() > 1) {
            System.exit(status);
        }
    }

    /** Returns the exit status. */
    static int run(String[] arguments, Streams streams) {
        boolean debug = false;
        try {
            CommandLine line = CommandLine.parse(Arguments.of(arguments));
            debug = line.has(Option.DEBUG);
            if (line.has(Option.HELP) || (arguments.length == 0 && streams.inIsTerminal())) {
                streams.print(Help.about(line.command));
            } else if (line.has(Option.VERSION)) {
                streams.print(Help.version());
            } else {
                return dispatch(line, streams);
            }
            return 0;
        } catch (Streams.ClosedPipe e) {
            return 0;
        } catch (IOException | RuntimeException | Error e) {
            return report(Failure.of(e), debug, streams);
        }
    }

    private static int dispatch(CommandLine line, Streams streams) throws IOException {
        switch (line.command) {
            case DESCRIBE:
            case WHY:
                return new InsightCommand(line, streams).run();
            case REPORT:
                return ReportCommand.run(line, streams);
            case ROLLUP:
                return RollupCommand.run(line, streams);
            case SERVE:
                return ServeCommand.run(line, streams);
            case FORMATS:
                streams.print(FormatsCommand.run(line));
                return 0;
            case HELP:
                streams.print(Help.about(line.operands));
                return 0;
            case COMBINE:
                FilterCommands.combine(line, streams);
                return 0;
            case REDUCE:
                return FilterCommands.reduce(line, streams);
            default:
                return new QueryCommand(line, streams).run();
        }
    }

    private static int report(Failure failure, boolean debug, Streams streams) {
        if (!Cleanup.isStopping()) {
            streams.say(failure.getMessage());
            if (debug) {
                failure.printStackTrace(streams.err);
            }
        }
        return failure.exitStatus();
    }
}
