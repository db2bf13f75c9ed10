package logtally.job.options;

import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.formats.find.InputFinder;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.web.WebInputs;
import logtally.formats.web.WebOptions;
import logtally.job.Engine;
import logtally.job.Planner;
import logtally.job.hadoop.Hadoop;
import logtally.job.span.SpanCache;
import logtally.job.span.SpanEngine;
import logtally.job.threads.ThreadsEngine;
import org.jspecify.annotations.Nullable;

/** The storage and the engine that a command's options and paths call for. Hadoop is loaded only if one needs it. */
public final class Platform {
    private static final double MIN_RATE = 0.001;

    public final Storage storage;

    private final Settings settings;
    private final boolean usesHadoop;
    private final @Nullable WebInputs web;
    private @Nullable Hadoop hadoop;

    /** {@code paths} are the inputs and the output, as the user wrote them. */
    public Platform(Settings settings, List<String> paths) {
        this.settings = settings;
        String engine = settings.text(Option.ENGINE);
        // As in any Hadoop tool, a path with no scheme is then on the default file system.
        boolean asHadoopTool =
                "hadoop".equals(engine) || settings.hadoopProperties.containsKey("fs.defaultFS") || underHadoopJar();
        boolean remote = false;
        boolean hasUrl = false;
        for (String path : paths) {
            hasUrl |= Storages.isUrl(path);
            // No node is nearer to a bucket than this machine is.
            remote |= Storages.isRemote(path) && !Storages.isS3(path);
        }
        // A job would need a copy of each URL.
        usesHadoop = engine == null ? !hasUrl && (asHadoopTool || remote) : engine.equals("hadoop");
        boolean hasWebOption =
                settings.has(Option.CONNECTIONS) || settings.has(Option.RATE) || settings.has(Option.HEADER);
        web = hasUrl || hasWebOption ? new WebInputs(webOptions(settings)) : null;
        storage = new Storages(() -> hadoop().storage(), asHadoopTool);
    }

    private static WebOptions webOptions(Settings settings) {
        WebOptions options = new WebOptions();
        for (OptionValue connections : settings.all(Option.CONNECTIONS)) {
            options.connections = (int) connections.whole(1, WebOptions.MAX_CONNECTIONS);
        }
        for (OptionValue rate : settings.all(Option.RATE)) {
            if (!rate.text().matches("\\d*\\.?\\d+") || Double.parseDouble(rate.text()) < MIN_RATE) {
                throw rate.wrong("a number of requests a second from " + MIN_RATE + ", such as 20 or 0.5");
            }
            options.requestsPerSecond = Double.parseDouble(rate.text());
        }
        for (OptionValue header : settings.all(Option.HEADER)) {
            options.addHeader(header.text());
        }
        options.skipsForbidden = settings.has(Option.SKIP_FORBIDDEN);
        return options;
    }

    private static boolean underHadoopJar() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals("org.apache.hadoop.util.RunJar")) {
                return true;
            }
        }
        return false;
    }

    public SpanEngine engine() {
        return withSpans(usesHadoop ? hadoop().engine(storage) : new ThreadsEngine());
    }

    /** For what is printed in the order of the files, whatever the options and paths call for. */
    public SpanEngine threadsEngine() {
        return withSpans(new ThreadsEngine());
    }

    private SpanEngine withSpans(Engine engine) {
        SpanCache cache = settings.has(Option.NO_CACHE) ? null : SpanCache.ofUser(System.getenv());
        return new SpanEngine(engine, cache, storage, Clock.systemUTC());
    }

    public SourceReader reader(Reading reading, InputStream stdin) {
        return new SourceReader(storage, web, reading, settings.resources.blockSize, stdin);
    }

    /** Its sources are for this platform's {@link #reader}. */
    public InputFinder finder() {
        return new InputFinder(storage, web, Planner.OPENING_THREADS);
    }

    /** What the user should know of the inputs, once they have been read. */
    public List<String> warnings() {
        return web == null ? List.of() : web.warnings();
    }

    /** Whether an input was passed over, once they have been read. */
    public boolean passedOverAny() {
        return web != null && web.passedOverAny();
    }

    private synchronized Hadoop hadoop() {
        if (hadoop == null) {
            try {
                hadoop = new Hadoop(settings.hadoopProperties, settings.hadoopConfFiles, settings.has(Option.DEBUG));
            } catch (NoClassDefFoundError e) {
                throw new Failure(
                        2, "Hadoop is not on the class path; start logtally with its launcher, or with hadoop jar", e);
            }
        }
        return hadoop;
    }
}
