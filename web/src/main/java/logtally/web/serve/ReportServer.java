package logtally.web.serve;

import java.io.IOException;
import java.time.Clock;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.nightly.config.Config;
import logtally.nightly.query.History;
import logtally.web.http.Request;
import logtally.web.http.Response;
import logtally.web.http.WebServer;

/** Answers each request from one commit, the newest. */
public final class ReportServer implements WebServer.Handler {
    private final Supplier<History> open;
    private final Clock clock;
    private History history;

    /** The config is loaded again for each commit, which may have been made with other reports. */
    public ReportServer(Supplier<Config> config, String configName, Clock clock) {
        this.clock = clock;
        open = () -> History.open(config.get(), configName);
        history = open.get();
    }

    synchronized History newest() {
        if (history.isOutdated()) {
            history = open.get();
        }
        return history;
    }

    @Override
    public Response answer(Request request) throws IOException {
        while (true) {
            History read = newest();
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
