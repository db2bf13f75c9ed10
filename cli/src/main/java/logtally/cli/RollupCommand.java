package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import logtally.core.Failure;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import logtally.nightly.config.Config;
import logtally.nightly.query.History;
import logtally.nightly.query.Rollup;
import logtally.nightly.query.RollupOptions;

/** {@code logtally rollup CONFIG NAME}. */
final class RollupCommand {
    private RollupCommand() {}

    /** Returns the exit status. */
    static int run(CommandLine line, Streams streams) throws IOException {
        if (line.operands.size() != 2) {
            throw Failure.usage(
                    "logtally rollup takes a config and a report's name, as in logtally rollup nightly.toml pages");
        }
        Config config = Config.load(line.operands.get(0), line.options(option -> option.topic == Option.Topic.RUNNING));
        try (ResultOutput output = new ResultOutput(Settings.of(line.options), config.platform.storage, streams);
                Rollup rollup = fromNewestCommit(config, line)) {
            rollup.warnings.forEach(streams::warn);
            return output.writeRows(rollup.query, rollup.summary, rollup.ranked(), 0);
        }
    }

    /** Starts again if a run commits meanwhile, and removes tallies that were about to be read. */
    private static Rollup fromNewestCommit(Config config, CommandLine line) throws IOException {
        while (true) {
            History history = History.open(config, line.operands.get(0));
            try {
                return history.rollup(
                        line.operands.get(1), line.options(RollupOptions.ASKING::contains), Clock.systemUTC());
            } catch (Failure failure) {
                if (!history.isOutdated()) {
                    throw failure;
                }
            }
        }
    }
}
