package logtally.nightly;

import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import logtally.formats.storage.Storage;
import logtally.job.Engine;
import logtally.job.Progress;
import logtally.nightly.config.Config;
import logtally.nightly.feed.LogFeed;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.UnreadFile;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;

/** {@code logtally report}: counts the lines that are new, commits them with one rename, and publishes their days. */
public final class Nightly {
    /** A new log may wait this long to show a known format. Then it is an error, so that a wrong config is noticed. */
    private static final long START_UP_MILLIS = TimeUnit.DAYS.toMillis(1);

    private final Config config;
    private final Storage storage;
    private final PageWriter pages;
    private final Clock clock;

    private final LogFeed feed;

    /** For one run. {@code storage} reaches the logs and the output. */
    public Nightly(Config config, Storage storage, PageWriter pages, Clock clock) {
        this.pages = pages;
        this.config = config;
        this.storage = storage;
        this.clock = clock;
        feed = new LogFeed(config.directory, storage, clock, START_UP_MILLIS);
    }

    public NightlyResult run(Engine engine, Progress progress) throws IOException {
        Closeable lock = State.lock(storage, config.output);
        try (lock) {
            State state = new State(storage, config.output);
            TallyUpdate update = withReplanning(state, plan -> new TallyUpdate(plan, state, engine, progress));
            Manifest manifest = update.plan.manifest;
            if (manifest.changed) {
                state.commit(manifest);
            }
            new Publisher(config, storage, state, manifest, pages)
                    .publish(update.nightlyResult, update.plan.firstKeptDay);
            state.tidy(manifest);
            noteUnread(update.plan, update.nightlyResult);
            return update.nightlyResult;
        }
    }

    /** What {@link #run} would read and write. It changes nothing. */
    public String explain() {
        State state = new State(storage, config.output);
        return withReplanning(state, plan -> {
            NightlyResult result = new NightlyResult();
            noteUnread(plan, result);
            return new Explanation(plan, state, pages, result).text();
        });
    }

    /** Nothing is committed before this returns, so each try starts from the same manifest. */
    private <T> T withReplanning(State state, Function<NightlyPlan, T> work) {
        return feed.withReplanning(() -> work.apply(new NightlyPlan(config, storage, state, feed, clock)));
    }

    private void noteUnread(NightlyPlan plan, NightlyResult result) {
        result.missingInputs.addAll(plan.listing.faults);
        result.warnings.addAll(plan.listing.warnings);
        for (LogFile file : plan.matcher.waiting) {
            result.waiting.add("the last line of " + file.source + " has no end yet");
        }
        for (LogFile file : plan.matcher.inOpenRecord) {
            result.waiting.add("the last record of " + file.source + " may go on");
        }
        for (UnreadFile unread : feed.unread()) {
            (unread.cause == UnreadFile.Cause.FAULT ? result.faults : result.waiting).add(unread.toString());
        }
    }
}
