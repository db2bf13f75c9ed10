package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.report.Rollup;
import logtally.report.config.Config;

/** {@code logtally rollup CONFIG NAME}. */
final class RollupCommand {
    private RollupCommand() {}

    /** Returns the exit status. */
    static int run(CommandLine line, Streams streams) throws IOException {
        if (line.operands.size() != 2) {
            throw Failure.usage(
                    "logtally rollup takes a config and a report's name, as in logtally rollup nightly.toml pages");
        }
        List<OptionValue> asking = line.options(Rollup.ASKING::contains);

        Config config = Config.load(line.operands.get(0), line.options(option -> option.topic == Option.Topic.RUNNING));
        Storage storage = config.platform.storage;
        try (ResultOutput answer = new ResultOutput(Settings.of(line.options), storage, streams);
                Rollup rollup = Rollup.of(config, storage, line.operands.get(1), asking, Clock.systemUTC())) {
            rollup.warnings.forEach(streams::warn);
            return answer.writeRows(rollup.query, rollup.summary, rollup.ranked(), 0);
        }
    }
}
