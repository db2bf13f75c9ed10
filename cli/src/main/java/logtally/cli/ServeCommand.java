package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import logtally.core.Failure;
import logtally.job.options.InputList;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.nightly.config.Config;
import logtally.web.http.ListenAddress;
import logtally.web.http.WebServer;
import logtally.web.page.ExploreUrl;
import logtally.web.page.ExploreUrl.Part;
import logtally.web.serve.ExploredLogs;
import logtally.web.serve.Explorer;
import logtally.web.serve.ReportServer;

/** {@code logtally serve CONFIG} and {@code logtally serve --logs INPUT...}: runs until it is signalled. */
final class ServeCommand {
    private ServeCommand() {}

    static boolean takes(Option option) {
        return ExploredLogs.saysHowToRead(option)
                || InsightCommand.FILTERS.contains(option)
                || option == Option.LOGS
                || option == Option.LISTEN
                || option.topic == Option.Topic.OTHER;
    }

    /** Returns the exit status. */
    static int run(CommandLine line, Streams streams) throws IOException {
        Settings settings = Settings.of(line.options);
        ListenAddress address = new ListenAddress(Objects.requireNonNullElse(settings.text(Option.LISTEN), ""));
        boolean ofLogs = line.has(Option.LOGS);
        Explorer explorer = ofLogs ? ofLogs(line, settings, streams) : ofConfig(line);
        ExploreUrl first = ExploreUrl.EVERYTHING
                .with(Part.SINCE, Objects.requireNonNullElse(settings.text(Option.SINCE), ""))
                .with(Part.UNTIL, Objects.requireNonNullElse(settings.text(Option.UNTIL), ""));
        CompletableFuture<Integer> stopped = new CompletableFuture<>();
        try (WebServer server = new WebServer(address, WebServer.Content.PAGES, explorer)) {
            StopSignal signal = new StopSignal(() -> stopped.complete(0));
            if (!ofLogs) {
                server.warnings().forEach(streams::warn);
            }
            if (!server.isLoopback()) {
                streams.warn("the token and the logs' lines cross the network unencrypted; prefer an SSH tunnel");
            }
            streams.print((ofLogs ? "" : server.url() + "\n") + server.url() + explorer.entrance(first) + "\n");
            return signal.finish(stopped.join());
        }
    }

    /** The span is only where the view starts, so it goes into the address. */
    private static Explorer ofLogs(CommandLine line, Settings settings, Streams streams) {
        if (line.operands.isEmpty() && !line.has(Option.INPUTS_FROM)) {
            throw Failure.usage("--logs needs the logs, as in logtally serve --logs access.log");
        }
        settings.query(Clock.systemUTC()); // Refuses a wrong span.
        List<OptionValue> options = line.options(
                option -> option != Option.SINCE && option != Option.UNTIL && option.topic != Option.Topic.REPORT);
        return new Explorer(
                ExploredLogs.of(options, InputList.of(line.operands, settings, streams.in)), Clock.systemUTC());
    }

    private static Explorer ofConfig(CommandLine line) {
        if (line.operands.size() != 1) {
            throw Failure.usage(
                    "logtally serve takes one config, as in logtally serve nightly.toml, or --logs INPUT...");
        }
        List<OptionValue> misplaced = line.options(InsightCommand::shapesRecords);
        if (!misplaced.isEmpty()) {
            throw Failure.usage(misplaced.get(0).option + " goes with serve --logs; a config says it with a key");
        }
        String path = line.operands.get(0);
        List<OptionValue> running = line.options(option -> option.topic == Option.Topic.RUNNING);
        ReportServer reports = new ReportServer(() -> Config.load(path, running), path, Clock.systemUTC());
        return new Explorer(reports, running, Clock.systemUTC());
    }
}
