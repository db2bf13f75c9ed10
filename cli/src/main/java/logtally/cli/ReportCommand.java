package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.job.options.Option;
import logtally.nightly.Nightly;
import logtally.nightly.NightlyResult;
import logtally.nightly.config.Config;
import logtally.web.page.StoredPages;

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
        Storage storage = config.platform.storage;
        Nightly nightly = new Nightly(config, storage, new StoredPages(config, storage), Clock.systemUTC());
        if (line.has(Option.EXPLAIN)) {
            streams.print(nightly.explain());
            return 0;
        }
        SummaryFile summaryFile = new SummaryFile(config.settings);
        NightlyResult result;
        try (ProgressBar progress = new ProgressBar(streams)) {
            result = nightly.run(config.platform.engine(), progress);
        }
        summaryFile.write(result.summary);
        result.warnings.forEach(streams::warn);
        result.missingInputs.forEach(streams::say);
        result.faults.forEach(streams::say);
        result.alarms.forEach(streams::say);
        result.closingLines().forEach(streams::say);
        if (!result.faults.isEmpty() || !result.missingInputs.isEmpty()) {
            return 1;
        }
        return result.alarms.isEmpty() ? 0 : ResultOutput.ALARM;
    }
}
