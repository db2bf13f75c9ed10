package logtally.report;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import logtally.formats.storage.Storage;
import logtally.job.Engine;
import logtally.job.Progress;
import logtally.report.config.Config;
import logtally.report.identity.LogFile;
import logtally.report.identity.ReplanException;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import org.jspecify.annotations.Nullable;

/** {@code logtally report}: counts the lines that are new, commits them with one rename, and publishes their days. */
public final class Nightly {
    /** Rotation moves each file once. One that is still moving after this many listings is left for the next run. */
    private static final int MAX_LISTINGS = 4;

    private final Config config;
    private final Storage storage;
    private final Clock clock;

    /** By place, the files that this run does without. */
    private final SortedMap<String, LogFile> setAside = new TreeMap<>();

    private final Set<LogFile> stillMoving = new HashSet<>();
    private int listings;

    /** For one run. {@code storage} reaches the logs and the output. */
    public Nightly(Config config, Storage storage, Clock clock) {
        this.config = config;
        this.storage = storage;
        this.clock = clock;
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
            new Publisher(config, storage, state, manifest).publish(update.nightlyResult);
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
            return new Explanation(plan, state, result).text();
        });
    }

    /** Nothing is committed before this returns, so each try starts from the same manifest. */
    private <T> T withReplanning(State state, Function<NightlyPlan, T> work) {
        while (true) {
            try {
                return work.apply(new NightlyPlan(config, storage, state, setAside.keySet(), clock));
            } catch (ReplanException replan) {
                setAside(replan.files);
            }
        }
    }

    private void setAside(List<LogFile> files) {
        boolean listAgain = false;
        for (LogFile file : files) {
            boolean moved = file.hasMoved();
            listAgain |= moved;
            if (!moved || listings >= MAX_LISTINGS) {
                setAside.put(file.place, file);
            }
            if (moved) {
                stillMoving.add(file);
            }
        }
        listings += listAgain ? 1 : 0;
    }

    private void noteUnread(NightlyPlan plan, NightlyResult result) {
        for (LogFile file : plan.matcher.waiting) {
            result.waiting.add("the last line of " + file.source + " has no end yet");
        }
        for (LogFile file : setAside.values()) {
            String reason = whyWaiting(file);
            if (reason != null) {
                result.waiting.add(file.source + " " + reason);
            } else {
                result.faults.add(requireNonNull(file.fault()).getMessage());
            }
        }
    }

    /** For a file that was set aside; null if something is wrong that time will not mend. */
    private @Nullable String whyWaiting(LogFile file) {
        if (stillMoving.contains(file)) {
            return "keeps being replaced";
        }
        if (file.mayBeUnfinished(requireNonNull(file.fault()).getMessage())) {
            return "is cut short, and may still be being written";
        }
        LogFile blocker = file.blockedBy == null ? null : setAside.get(file.blockedBy.place);
        return blocker != null && whyWaiting(blocker) != null
                ? "has lines that were counted in " + blocker.source
                : null;
    }
}
