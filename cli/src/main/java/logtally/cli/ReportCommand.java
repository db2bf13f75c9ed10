package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import logtally.core.Failure;
import logtally.job.options.Option;
import logtally.report.Nightly;
import logtally.report.Notes;
import logtally.report.config.Config;

/** {@code logtally report CONFIG}. */
final class ReportCommand {
    private ReportCommand() {}

    /** Returns the exit status. */
    static int run(CommandLine line, Streams streams) throws IOException {
        if (line.has(Option.PRINT_DEFAULTS)) {
            streams.print(Config.defaults());
            return 0;
        }
        if (line.operands.size() != 1) {
            throw Failure.usage(
                    "logtally report takes one config, as in logtally report nightly.toml; logs go in its 'inputs'");
        }
        Config config = Config.load(line.operands.get(0), line.options);
        Nightly nightly = new Nightly(config, config.platform.storage, Clock.systemUTC());
        if (line.has(Option.EXPLAIN)) {
            streams.print(nightly.explain());
            return 0;
        }
        SummaryFile summaryFile = new SummaryFile(config.settings);
        Notes notes;
        try (ProgressBar progress = new ProgressBar(streams)) {
            notes = nightly.run(config.platform.engine(), progress);
        }
        summaryFile.write(notes.summary());
        notes.warnings.forEach(streams::warn);
        notes.faults.forEach(streams::say);
        notes.closingLines().forEach(streams::say);
        return notes.faults.isEmpty() ? 0 : 1;
    }
}
