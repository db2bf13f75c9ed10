package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.query.Alarm;
import logtally.core.query.Query;
import logtally.core.result.RowSink;
import logtally.formats.write.OutputFormat;
import logtally.job.options.Option;
import logtally.job.options.Platform;
import logtally.job.options.Settings;
import logtally.nightly.follow.Follow;
import logtally.nightly.follow.LiveResult;
import logtally.reducer.RaisedAlarm;
import logtally.reducer.Rows;
import logtally.web.http.ListenAddress;
import logtally.web.http.Response;
import logtally.web.http.WebServer;
import org.jspecify.annotations.Nullable;

/** {@code --follow}: shows a question's result again and again while its inputs grow, and once more at the end. */
final class FollowCommand {
    /** A terminal is drawn again this often, so that it soon recovers from being resized. */
    private static final long REDRAW_MILLIS = 250;
    /** The first result comes sooner than the others, so that a terminal does not start blank. */
    private static final long FIRST_DRAW_MILLIS = 500;

    private static final long LAG_WARNING_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final List<String> inputs;
    private final Settings settings;
    private final Query query;
    private final Platform platform;
    private final Streams streams;
    private final FollowOptions options;
    private final LiveScreen screen;
    private final LiveStatus status = new LiveStatus();
    private final boolean draws;

    /** The alarms that held in the last result. */
    private Set<Alarm> holding = Set.of();

    private String drawn = "";
    private long lagWarnedAt = System.nanoTime() - LAG_WARNING_NANOS;
    private boolean wasBehind;
    private boolean warnedOfRejects;

    FollowCommand(List<String> inputs, Settings settings, Query query, Platform platform, Streams streams) {
        this.inputs = inputs;
        this.settings = settings;
        this.query = query;
        this.platform = platform;
        this.streams = streams;
        options = new FollowOptions(settings, query);
        screen = new LiveScreen(streams);
        draws = streams.outIsTerminal() && options.everyMillis > 0;
    }

    /** Returns the exit status. */
    int run() throws IOException {

        Reading reading = settings.reading(/* detects= */ options.windowSeconds > 0 || !query.isAboutLines());
        Follow follow = new Follow(
                query,
                options.windowSeconds,
                platform.storage,
                reading,
                settings.resources,
                Clock.systemUTC(),
                this::warn);
        StopSignal signal = new StopSignal(follow::stop);
        try (follow;
                screen) {
            return signal.finish(follow(follow));
        } catch (Streams.ClosedPipe e) {
            return signal.finish(0);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            Failure failure = Failure.of(e);
            if (Cleanup.isStopping()) { // Main prints no failure once the process is stopping.
                streams.say(failure.getMessage());
            }
            signal.finish(failure.exitStatus());
            throw failure;
        }
    }

    private int follow(Follow follow) throws IOException, InterruptedException {
        try (ResultOutput output = new ResultOutput(settings, platform.storage, streams);
                WebServer server = serveMetrics(follow)) {
            if (server != null) {
                server.warnings().forEach(streams::warn);
                streams.say("serving " + server.url() + "metrics");
            }
            follow.start(inputs, streams.in);
            long every = options.everyMillis > 0 ? options.everyMillis : FollowOptions.USUAL_EVERY_MILLIS;
            for (long wait = draws ? Math.min(every, FIRST_DRAW_MILLIS) : every; !awaitStop(follow, wait); ) {
                long start = System.nanoTime();
                try (LiveResult result = follow.result()) {
                    show(result);
                }
                // Where results are slow to make, they get half of the time and no more.
                long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                wait = Math.max(every - took, took);
            }
            try (LiveResult last = follow.lastResult()) {
                screen.close();
                return showLast(last, output);
            }
        }
    }

    /** Each scrape gets the result of that moment. */
    private @Nullable WebServer serveMetrics(Follow follow) throws IOException {
        String address = settings.text(Option.LISTEN);
        if (address == null) {
            return null;
        }
        return new WebServer(new ListenAddress(address), WebServer.Content.METRICS, request -> {
            if (!request.path.equals("/metrics")) {
                return Response.text(Response.NOT_FOUND, "The result is at /metrics.");
            }
            return Response.of("text/plain; version=0.0.4; charset=utf-8", out -> writeMetrics(follow, out));
        });
    }

    /** While much is unread, a scrape gets only the lag. Prometheus would store partial totals as a fall in traffic. */
    private void writeMetrics(Follow follow, OutputStream out) throws IOException {
        boolean catchingUp = follow.isCatchingUp();
        if (!catchingUp) {
            try (LiveResult result = follow.result()) {
                write(result, OutputFormat.PROMETHEUS, out);
            }
        }
        writeGauge("logtally_lag_bytes", "What the files hold beyond what was read", follow.bytesBehind(), out);
        writeGauge(
                "logtally_catching_up",
                "1 while the result is withheld because much is unread",
                catchingUp ? 1 : 0,
                out);
    }

    private static void writeGauge(String name, String help, long value, OutputStream out) throws IOException {
        out.write(("# HELP " + name + " " + help + "\n# TYPE " + name + " gauge\n" + name + " " + value + "\n")
                .getBytes(UTF_8));
    }

    private boolean awaitStop(Follow follow, long millis) throws IOException, InterruptedException {
        long left = millis;
        for (; draws && left > REDRAW_MILLIS; left -= REDRAW_MILLIS) {
            if (follow.awaitStop(REDRAW_MILLIS)) {
                return true;
            }
            screen.draw(drawn, status.toString());
        }
        return follow.awaitStop(left);
    }

    private void show(LiveResult result) throws IOException {
        status.update(result);
        if (result.accounts.summary.total.rejected > 0 && !warnedOfRejects) {
            warnedOfRejects = true;
            result.accounts.warnings().forEach(this::warn);
        }
        if (draws) {
            reportChanges(draw(result));
            return;
        }
        warnOfLag();
        if (options.everyMillis > 0) {
            Rows rows = write(result, settings.outputFormat(OutputFormat.TEXT), streams.out);
            streams.print("\n");
            reportChanges(rows);
        } else if (!query.alarms.isEmpty()) {
            reportChanges(write(result, OutputFormat.TEXT, OutputStream.nullOutputStream()));
        }
    }

    private void reportChanges(Rows rows) {
        Set<Alarm> before = holding;
        holding = new HashSet<>();
        for (RaisedAlarm raised : rows.alarms) {
            holding.add(raised.alarm);
            if (!before.contains(raised.alarm)) {
                screen.say("alarm: " + raised);
            }
        }
        for (Alarm alarm : query.alarms) {
            if (before.contains(alarm) && !holding.contains(alarm)) {
                screen.say("alarm over: " + alarm + " no longer holds");
            }
        }
    }

    private Rows draw(LiveResult result) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int from, int length) {
                super.write(bytes, from, Math.min(length, Math.max(0, LiveScreen.MOST_BYTES - size())));
            }
        };
        Rows rows = write(result, settings.outputFormat(OutputFormat.TABLE), text);
        drawn = text.toString(UTF_8);
        screen.draw(drawn, status.toString());
        return rows;
    }

    private Rows write(LiveResult result, OutputFormat format, OutputStream out) throws IOException {
        RowSink sink = format.writer(query, out);
        sink.accounts(result.accounts.summary);
        return Rows.write(query, result.lines(), 0, settings.resources.tempDir, 1, sink);
    }

    /** Warns only if the last two results were both behind, and at most every 30 seconds. */
    private void warnOfLag() {
        String lag = status.lag();
        if (lag != null && wasBehind && System.nanoTime() - lagWarnedAt >= LAG_WARNING_NANOS) {
            lagWarnedAt = System.nanoTime();
            streams.say(lag + "; no line is dropped");
        }
        wasBehind = lag != null;
    }

    private int showLast(LiveResult last, ResultOutput output) throws IOException {
        if (last.bytesBehind > 0) {
            warn("stopped with " + last.bytesBehind + " bytes of the files still unread");
        }
        return output.write(query, last.accounts, last.lines(), 0);
    }

    private void warn(String message) {
        screen.say("warning: " + message);
    }
}
