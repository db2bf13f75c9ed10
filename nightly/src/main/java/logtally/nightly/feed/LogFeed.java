package logtally.nightly.feed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.formats.storage.ReadableStorage;
import logtally.job.Planner;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.SeenFile;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the lines that are new in a set of files, as {@link Portion}s. A nightly run is one round of it, and {@code
 * --follow} goes round again and again.
 *
 * <p>A round is {@link #withReplanning} around these steps: {@link #filesOf} a listing, {@link #match} them with the known
 * logs, {@link #prepare} the portions, count them, and tell {@link LogMatcher#noteRead}. A step that finds a file rotated
 * or unreadable throws {@link ReplanException}, and the round starts again from a new listing.
 */
public final class LogFeed {
    /** Rotation moves each file once. One that is still moving after this many listings is left for the next round. */
    private static final int MAX_LISTINGS = 4;

    /** One try at a round. */
    public interface Attempt<T, E extends Exception> {
        T run() throws E;
    }

    /** Detects the format of a portion's source. Called from many threads. */
    public interface Sniffer {
        Source sniff(Portion portion) throws IOException;
    }

    private final URI base;
    private final ReadableStorage storage;
    private final Clock clock;
    private final long startUpMillis;

    /** The files that could not be read, by {@link LogFile#place}. Each is tried again once it has changed. */
    private final SortedMap<String, UnreadFile> setAside = new TreeMap<>();

    private int listings;
    private boolean isFirstAttempt;

    /** Places are relative to {@code base}. A log of start-up lines is waited for until it has been silent for {@code startUpMillis}. */
    public LogFeed(URI base, ReadableStorage storage, Clock clock, long startUpMillis) {
        this.base = base;
        this.storage = storage;
        this.clock = clock;
        this.startUpMillis = startUpMillis;
    }

    /**
     * Repeats the attempt until it succeeds, leaving out the files that made it fail. A failed attempt must leave
     * nothing counted that it has not noted as read.
     */
    public <T, E extends Exception> T withReplanning(Attempt<T, E> attempt) throws E {
        listings = 0;
        for (isFirstAttempt = true; ; isFirstAttempt = false) {
            try {
                return attempt.run();
            } catch (ReplanException replan) {
                setAside(replan.files);
            }
        }
    }

    private void setAside(List<LogFile> files) {
        boolean anyMoved = false;
        for (LogFile file : files) {
            boolean moved = file.hasMoved();
            anyMoved |= moved;
            if (!moved || listings >= MAX_LISTINGS) {
                setAside.put(file.place, new UnreadFile(file, moved ? UnreadFile.Cause.KEEPS_MOVING : causeOf(file)));
            }
        }
        listings += anyMoved ? 1 : 0;
    }

    private UnreadFile.Cause causeOf(LogFile file) {
        Failure fault = requireNonNull(file.fault());
        UnreadFile blocker = file.blockedBy == null ? null : setAside.get(file.blockedBy.place);
        if (blocker != null && blocker.cause != UnreadFile.Cause.FAULT) {
            return UnreadFile.Cause.BLOCKED;
        }
        if (file.mayBeUnfinished(fault.getMessage())) {
            return UnreadFile.Cause.CUT_SHORT;
        }
        return file.awaitsFields || (fault.isUsage() && isRecent(file) && StartUp.showsNoFormat(file))
                ? UnreadFile.Cause.STARTING_UP
                : UnreadFile.Cause.FAULT;
    }

    private boolean isRecent(LogFile file) {
        return clock.millis() - file.source.modifiedMillis < startUpMillis;
    }

    /** The files that the last round left unread. */
    public Collection<UnreadFile> unread() {
        return setAside.values();
    }

    /** The files of a listing that are not empty. */
    public List<LogFile> filesOf(List<Source> listing, Reading reading) {
        Map<String, LogFile> files = new LinkedHashMap<>();
        long now = clock.millis();
        for (Source source : listing) {
            if (source.size > 0) {
                LogFile file = new LogFile(source, base, storage, reading, now);
                files.putIfAbsent(file.place, file);
            }
        }
        if (isFirstAttempt) {
            setAside.values().removeIf(aside -> hasChanged(aside, files.get(aside.file.place)));
            Set<String> stillAside = Set.copyOf(setAside.keySet());
            setAside.values()
                    .removeIf(
                            aside -> aside.file.blockedBy != null && !stillAside.contains(aside.file.blockedBy.place));
        }
        return new ArrayList<>(files.values());
    }

    private static boolean hasChanged(UnreadFile aside, @Nullable LogFile now) {
        return now == null
                || aside.cause == UnreadFile.Cause.KEEPS_MOVING
                || now.source.size != aside.file.source.size
                || now.source.modifiedMillis != aside.file.source.modifiedMillis;
    }

    /** Brings the manifest's files up to date. If it throws, they are as they were. */
    public LogMatcher match(Manifest manifest, List<LogFile> files) {
        Map<String, SeenFile> before = new TreeMap<>(manifest.files);
        try {
            return new LogMatcher(manifest, files, setAside.keySet());
        } catch (ReplanException replan) {
            manifest.files.clear();
            manifest.files.putAll(before);
            throw replan;
        }
    }

    /** Gives each portion its format. */
    public List<Portion> prepare(List<Portion> portions, Sniffer sniffer) {
        Portion[] ready = new Portion[portions.size()];
        LogFile.forEach(
                Portion.filesOf(portions),
                index -> ready[index] = portions.get(index).sniffedAs(sniffer.sniff(portions.get(index))));
        return List.of(ready);
    }

    /** Runs a check of the queries' fields. If it fails while the logs may have only start-up lines, they wait. */
    public void checkFields(List<Portion> prepared, Planner planner, List<Query> queries, Runnable check) {
        try {
            check.run();
        } catch (Failure failure) {
            List<LogFile> files = Portion.filesOf(prepared);
            if (files.stream().allMatch(this::isRecent) && StartUp.mayBringFields(prepared, planner, queries)) {
                for (LogFile file : files) {
                    file.awaitsFields = true;
                    file.recordFault(failure);
                }
                ReplanException.checkAll(files);
            }
            throw failure;
        }
    }
}
