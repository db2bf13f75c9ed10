package logtally.cli;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import logtally.core.Failure;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.nightly.config.Config;
import logtally.web.http.ListenAddress;
import logtally.web.http.WebServer;
import logtally.web.serve.ReportServer;

/** {@code logtally serve CONFIG}: runs until it is signalled. */
final class ServeCommand {
    private ServeCommand() {}

    /** Returns the exit status. */
    static int run(CommandLine line, Streams streams) throws IOException {
        if (line.operands.size() != 1) {
            throw Failure.usage("logtally serve takes one config, as in logtally serve nightly.toml");
        }
        String path = line.operands.get(0);
        List<OptionValue> running = line.options(option -> option.topic == Option.Topic.RUNNING);
        ListenAddress address = new ListenAddress(
                Objects.requireNonNullElse(Settings.of(line.options).text(Option.LISTEN), ""));
        ReportServer reports = new ReportServer(() -> Config.load(path, running), path, Clock.systemUTC());
        CompletableFuture<Integer> stopped = new CompletableFuture<>();
        try (WebServer server = new WebServer(address, WebServer.Content.PAGES, reports)) {
            StopSignal signal = new StopSignal(() -> stopped.complete(0));
            server.warnings().forEach(streams::warn);
            streams.print(server.url() + "\n");
            return signal.finish(stopped.join());
        }
    }
}
