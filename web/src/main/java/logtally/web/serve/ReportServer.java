package logtally.report.serve;

import java.io.IOException;
import java.time.Clock;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.report.Snapshot;
import logtally.report.config.Config;
import logtally.report.http.Request;
import logtally.report.http.Response;
import logtally.report.http.WebServer;

/** Answers each request from one commit, the newest. */
public final class ReportServer implements WebServer.Handler {
    private final Supplier<Snapshot> open;
    private final Clock clock;
    private Snapshot snapshot;

    /** The config is loaded again for each commit, which may have been made with other reports. */
    public ReportServer(Supplier<Config> config, String configName, Clock clock) {
        this.clock = clock;
        open = () -> new Snapshot(config.get(), configName);
        snapshot = open.get();
    }

    private synchronized Snapshot newest() {
        if (snapshot.isOutdated()) {
            snapshot = open.get();
        }
        return snapshot;
    }

    @Override
    public Response answer(Request request) throws IOException {
        while (true) {
            Snapshot read = newest();
            Routes routes = new Routes(read, request, clock);
            try {
                return routes.answer();
            } catch (IOException | RuntimeException e) {
                // A nightly run may have removed the tallies that were being read.
                if (!read.isOutdated()) {
                    return routes.refuse(Failure.of(e));
                }
            }
        }
    }
}
