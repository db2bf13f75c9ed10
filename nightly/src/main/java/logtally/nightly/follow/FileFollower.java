package logtally.nightly.follow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.find.InputFinder;
import logtally.nightly.feed.LogFeed;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.LogMatcher;
import logtally.nightly.feed.UnreadFile;
import logtally.nightly.state.Log;
import logtally.nightly.state.Manifest;

/** Goes round a {@link LogFeed} again and again, with a manifest that is never stored, and reads what is new. */
final class FileFollower implements Closeable {
    /** Between two rounds, however busy the logs. */
    private static final long LEAST_PAUSE_MILLIS = 100;
    /** With no change reported. */
    private static final long USUAL_PAUSE_MILLIS = 400;

    private static final long LONGEST_PAUSE_MILLIS = 10_000;
    /** A pause is this many times as long as the listing took, so that idle files cost under a hundredth of a core. */
    private static final int PAUSE_FOR_A_LISTING = 200;
    /** A log that no file has held for this long will not come back as an archive. */
    private static final long FORGOTTEN_MILLIS = TimeUnit.DAYS.toMillis(1);

    private final Follow follow;
    private final List<String> inputs;
    private final URI base;
    private final Manifest manifest = Manifest.unstored();
    private final PortionReader reader;
    private final DirectoryWatch watch = new DirectoryWatch();
    private final LogFeed feed;
    private final OpenLogs openLogs;

    private final Map<Log, Long> goneSince = new HashMap<>();
    private List<Source> lastListing = List.of();
    /** Whether the last round read all that it could, so that the same listing needs no other. */
    private boolean settled;

    private boolean first = true;
    private long listingMillis;

    FileFollower(Follow follow, List<String> inputs) throws IOException {
        this.follow = follow;
        this.inputs = inputs;
        base = follow.storage.locate(".");
        openLogs = new OpenLogs(follow.storage, follow.reading, follow.clock);
        feed = new LogFeed(base, openLogs, follow.clock, /* startUpMillis= */ Long.MAX_VALUE);
        reader = new PortionReader(follow, feed, openLogs, manifest);
    }

    void run() throws InterruptedException, IOException {
        try (openLogs) {
            for (boolean last = false; !last; first = false) {
                last = follow.isStopping();
                settled = feed.withReplanning(this::readNewLines);
                follow.filesCatchUp = follow.bytesBehind.get() > 0 && follow.filesCatchUp;
                pause();
            }
        }
    }

    private void pause() throws InterruptedException {
        if (!follow.awaitStop(LEAST_PAUSE_MILLIS) && settled) {
            long millis = Math.max(USUAL_PAUSE_MILLIS, PAUSE_FOR_A_LISTING * listingMillis);
            watch.await(Math.min(millis, LONGEST_PAUSE_MILLIS));
        }
    }

    /** Returns whether nothing was left for later. If a file is in the way, what was read before it counts. */
    private boolean readNewLines() throws InterruptedException {
        List<Source> listing = list();
        if (settled && isSame(listing, lastListing)) {
            return true;
        }
        lastListing = listing;
        settled = false;
        List<LogFile> files = feed.filesOf(listing, follow.reading);
        feed.unread().forEach(this::report);
        try {
            settled = reader.readAll(feed.match(manifest, files));
        } finally {
            LogMatcher.forgetFilesWithUnreadLines(manifest);
        }
        forgetOldLogs();
        return settled && feed.unread().stream().noneMatch(unread -> unread.cause == UnreadFile.Cause.KEEPS_MOVING);
    }

    /** At the start a file that cannot be read ends the run, as it would without --follow. */
    private void report(UnreadFile unread) {
        if (unread.cause == UnreadFile.Cause.FAULT && first) {
            throw unread.failure;
        }
        if (unread.cause == UnreadFile.Cause.FAULT) {
            follow.warnOnce(unread.file.place, unread + "\nIt is left until it changes.");
        } else if (unread.cause == UnreadFile.Cause.STARTING_UP) {
            follow.warnOnce(unread.file.place, "waiting: " + unread);
        }
    }

    private List<Source> list() {
        long start = System.nanoTime();
        InputFinder finder = new InputFinder(follow.storage, 1);
        List<Source> found = new ArrayList<>();
        try {
            found.addAll(finder.findUnder(base, inputs));
        } catch (Failure failure) {
            // One input may be between two names, and the others must still be read.
            for (String input : inputs) {
                found.addAll(findQuietly(finder, input));
            }
        }
        found.removeIf(Source::isPipe);
        if (!isSame(found, lastListing)) {
            watch.watch(found.stream()
                    .map(source -> requireNonNull(follow.storage.parent(source.location)))
                    .collect(toSet()));
        }
        try {
            found.addAll(openLogs.renamedSince(found, settled));
        } catch (IOException e) {
            throw Failure.io("cannot read a log that was renamed", e);
        }
        listingMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        return found;
    }

    private List<Source> findQuietly(InputFinder finder, String input) {
        try {
            return finder.findUnder(base, List.of(input));
        } catch (Failure failure) {
            if (!(failure.getCause() instanceof NoSuchFileException)) {
                follow.warnOnce(input, failure.getMessage());
            }
            return List.of();
        }
    }

    private static boolean isSame(List<Source> left, List<Source> right) {
        boolean same = left.size() == right.size();
        for (int index = 0; same && index < left.size(); index++) {
            same = isSame(left.get(index), right.get(index));
        }
        return same;
    }

    private static boolean isSame(Source left, Source right) {
        return left.size == right.size
                && left.modifiedMillis == right.modifiedMillis
                && left.location.equals(right.location);
    }

    private void forgetOldLogs() {
        Set<Log> held = manifest.files.values().stream().map(file -> file.log).collect(toSet());
        long now = follow.clock.millis();
        goneSince.keySet().removeAll(held);
        manifest.logs.removeIf(
                log -> !held.contains(log) && now - goneSince.computeIfAbsent(log, unused -> now) > FORGOTTEN_MILLIS);
        goneSince.keySet().retainAll(manifest.logs);
        reader.retainOnly(held);
    }

    /** Ends the current pause. */
    @Override
    public void close() throws IOException {
        watch.close();
    }
}
