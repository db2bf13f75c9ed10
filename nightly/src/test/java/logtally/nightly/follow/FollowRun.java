package logtally.nightly.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.LocalStorage;
import logtally.formats.write.OutputFormat;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Planner;
import logtally.job.Progress;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Platform;
import logtally.job.options.Settings;
import logtally.reducer.Rows;

/** One followed question in this process, and the same question asked of finished files. */
final class FollowRun implements Closeable {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Follow follow;
    private final Query query;

    FollowRun(Settings settings, long window, Clock clock) throws IOException {
        query = settings.query(clock);
        follow = new Follow(
                query, window, new LocalStorage(), settings.reading(true), settings.resources, clock, warnings::add);
    }

    /** From options that each have one value, parted by spaces. */
    static Settings settings(String options) {
        List<OptionValue> values = new ArrayList<>();
        for (Iterator<String> words = List.of(("-n 0 " + options).split(" ")).iterator(); words.hasNext(); ) {
            values.add(new OptionValue(Option.spelled(words.next()), List.of(words.next())));
        }
        return Settings.of(values);
    }

    static FollowRun of(String options, Object input) throws IOException {
        FollowRun run = new FollowRun(settings(options), 0, Clock.systemUTC());
        run.follow.start(List.of(input.toString()), InputStream.nullInputStream());
        return run;
    }

    String now() throws IOException {
        try (LiveResult result = follow.result()) {
            return text(query, result.lines());
        }
    }

    void await(String expected) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (!now().equals(expected) && System.nanoTime() < deadline) {
            Thread.sleep(20);
        }
        assertThat(now()).isEqualTo(expected);
    }

    String last() throws IOException, InterruptedException {
        assertThat(follow.awaitStop(TimeUnit.NANOSECONDS.toMillis(PATIENCE_NANOS)))
                .isTrue();
        try (LiveResult result = follow.lastResult()) {
            return text(query, result.lines());
        }
    }

    static String batch(String options, Path file) throws IOException {
        Settings settings = settings(options);
        Query query = settings.query(Clock.systemUTC());
        Platform platform = new Platform(settings, List.of());
        try (SourceReader reader = platform.reader(settings.reading(true), InputStream.nullInputStream())) {
            List<Source> found = platform.finder().find(List.of(file.toString()), Partitions.ALL, null);
            Plan plan = new Planner(List.of(query), settings.reading(true)).plan(found, reader);
            try (Outcome outcome = platform.engine().run(plan, reader, settings.resources, Progress.SILENT)) {
                return text(query, outcome.lines);
            }
        }
    }

    private static String text(Query query, LineCursor ranked) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Rows.write(
                query,
                ranked,
                0,
                Path.of(System.getProperty("java.io.tmpdir")),
                2,
                OutputFormat.TEXT.writer(query, out));
        return out.toString(UTF_8);
    }

    static String access(long second, String client, String path, int status, int bytes) {
        String stamp = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
                .format(Instant.ofEpochSecond(second).atOffset(ZoneOffset.ofHours(2)));
        return "%s - - [%s] \"GET %s HTTP/1.1\" %d %d \"-\" \"Fern/1.0\"\n"
                .formatted(client, stamp, path, status, bytes);
    }

    @Override
    public void close() throws IOException {
        follow.close();
    }
}
