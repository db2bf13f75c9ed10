package logtally.report.follow;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.read.InputFinder;
import logtally.report.identity.LogFile;
import logtally.report.identity.LogMatcher;
import logtally.report.identity.ReplanException;
import logtally.report.state.Log;
import logtally.report.state.Manifest;
import logtally.report.state.SeenFile;

/**
 * Lists the files again and again, and reads what is new. Each round is a nightly run in small: {@link LogMatcher} tells
 * which log each file holds, from a manifest that is never stored.
 */
final class FileFollower implements Closeable {
    /** Between two rounds, however busy the logs. */
    private static final long LEAST_PAUSE_MILLIS = 100;
    /** With no change reported. */
    private static final long USUAL_PAUSE_MILLIS = 400;

    private static final long LONGEST_PAUSE_MILLIS = 10_000;
    /** A pause is so many times as long as the listing took, so that idle files cost under a hundredth of a core. */
    private static final int PAUSE_FOR_A_LISTING = 200;
    /** A log that no file has held for this long will not come back as an archive. */
    private static final long FORGOTTEN_MILLIS = TimeUnit.DAYS.toMillis(1);

    private static final int MOST_REPLANS = 8;

    private final Follow follow;
    private final List<String> inputs;
    private final URI base;
    private final Manifest manifest = Manifest.unstored();
    private final PortionReader reader;
    private final DirectoryWatch watch = new DirectoryWatch();
    /** By place, the files that cannot be read as they are now. Each is tried again when it changes. */
    private final Map<String, Source> setAside = new HashMap<>();

    /** For those among them that wait for another, that one's place. */
    private final Map<String, String> blockers = new HashMap<>();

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
        reader = new PortionReader(follow);
    }

    void run() throws InterruptedException {
        for (boolean last = false; !last; first = false) {
            last = follow.isStopping();
            int replans = 0;
            while (!round() && replans < MOST_REPLANS) {
                replans++;
            }
            pause();
        }
    }

    private void pause() throws InterruptedException {
        if (!follow.awaitStop(LEAST_PAUSE_MILLIS) && settled) {
            long millis = Math.max(USUAL_PAUSE_MILLIS, PAUSE_FOR_A_LISTING * listingMillis);
            watch.await(Math.min(millis, LONGEST_PAUSE_MILLIS));
        }
    }

    /** False if a file was rotated meanwhile, or had to be set aside. What was read before that counts. */
    private boolean round() throws InterruptedException {
        List<Source> listing = list();
        if (settled && isSame(listing, lastListing)) {
            return true;
        }
        lastListing = listing;
        List<LogFile> files = filesOf(listing);
        SortedMap<String, SeenFile> before = new TreeMap<>(manifest.files);
        LogMatcher matcher = null;
        try {
            matcher = new LogMatcher(manifest, files, setAside.keySet());
            settled = reader.readAll(matcher);
            forgetUnreadCopies();
            forgetOldLogs();
            return true;
        } catch (ReplanException replan) {
            if (matcher == null) {
                manifest.files.clear();
                manifest.files.putAll(before);
            }
            settled = false;
            forgetUnreadCopies();
            replan.files.stream().filter(file -> !file.hasMoved()).forEach(this::setAside);
            return false;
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
        return left.size == right.size && left.modifiedMillis == right.modifiedMillis && left.name.equals(right.name);
    }

    private List<LogFile> filesOf(List<Source> listing) {
        Map<String, LogFile> files = new LinkedHashMap<>();
        Set<URI> directories = new HashSet<>();
        for (Source source : listing) {
            directories.add(requireNonNull(follow.storage.parent(source.location)));
            if (source.size > 0) {
                LogFile file = new LogFile(source, base, follow.storage, follow.reading, follow.clock.millis());
                files.putIfAbsent(file.place, file);
            }
        }
        watch.watch(directories);
        setAside.entrySet()
                .removeIf(aside -> !files.containsKey(aside.getKey())
                        || !isSame(aside.getValue(), files.get(aside.getKey()).source));
        setAside.keySet().removeIf(place -> blockers.containsKey(place) && !setAside.containsKey(blockers.get(place)));
        blockers.keySet().retainAll(setAside.keySet());
        return new ArrayList<>(files.values());
    }

    /** At the start a file that cannot be read ends the run, as it would without --follow. */
    private void setAside(LogFile file) {
        Failure fault = requireNonNull(file.fault());
        boolean mayMend = file.blockedBy != null || file.mayBeUnfinished(fault.getMessage());
        if (!mayMend && first) {
            throw fault;
        }
        if (!mayMend) {
            follow.warnOnce(file.place, fault.getMessage() + "\nIt is left until it changes.");
        }
        if (file.blockedBy != null) {
            blockers.put(file.place, file.blockedBy.place);
        }
        setAside.put(file.place, file.source);
    }

    /** A copy was passed over for its original, which may be gone before it is read. */
    private void forgetUnreadCopies() {
        if (!settled) {
            manifest.files.values().removeIf(file -> file.log != null && file.held > file.log.length());
        }
    }

    private void forgetOldLogs() {
        Set<Log> held = manifest.files.values().stream().map(file -> file.log).collect(Collectors.toSet());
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
