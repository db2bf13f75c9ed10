package logtally.nightly.feed;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.input.Block;
import logtally.core.input.Checksums;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import logtally.job.Planner;
import logtally.nightly.state.Log;
import org.jspecify.annotations.Nullable;

/**
 * An input as it was listed. It is opened only when its content is needed, and caches what it has read. An error is
 * thrown and also kept in {@link #fault}, so that the run can go on without this file.
 */
public final class LogFile {

    /**
     * A log up to this length is always compared in full. A longer one is compared by its first lines and last bytes.
     */
    private static final long ALWAYS_COMPARED_WHOLE = 16 << 20;

    public final Source source;

    /** Its path, relative to the config where it can be. The manifest knows the file by this. */
    public final String place;

    final String directory;

    final String name;
    final long silentMillis;
    public final boolean idle;

    final Reading reading;
    /** A file that was set aside, without which this one cannot be told apart from another host's. */
    @Nullable
    LogFile blockedBy;
    /** Whether its fault is only that it does not show a field yet. */
    boolean awaitsFields;

    private final ReadableStorage storage;
    private final Map<Long, Checksums> starts = new HashMap<>();
    private @Nullable FileFingerprint fingerprint;
    private OptionalInt tailChecksum = OptionalInt.empty();
    private @Nullable ContentScan whole;
    private boolean salvaged;
    private boolean moved;
    private volatile @Nullable Failure fault;

    LogFile(Source source, URI base, ReadableStorage storage, Reading reading, long nowMillis) {
        this.source = source;
        this.storage = storage;
        this.reading = reading;
        place = base.relativize(source.location.normalize()).toString();
        directory = place.substring(0, place.lastIndexOf('/') + 1);
        name = source.location.getPath().substring(source.location.getPath().lastIndexOf('/') + 1);
        silentMillis = nowMillis - source.modifiedMillis;
        idle = HoldBack.isIdle(silentMillis);
    }

    @Nullable
    Failure fault() {
        return fault;
    }

    public void recordFault(Failure failure) {
        fault = fault == null ? failure : fault;
    }

    /** Whether the damage may only show that the archive is still being written. */
    boolean mayBeUnfinished(String damage) {
        return !idle && damage.contains(SliceEnd.CUT_SHORT);
    }

    /** Takes note of damage that a reader met, and tells whether the lines before it count all the same. */
    public synchronized boolean salvages(String damage) {
        salvaged = reading.salvage && !mayBeUnfinished(damage);
        return salvaged;
    }

    synchronized FileFingerprint fingerprint() {
        if (fingerprint == null) {
            FileFingerprint seen = read(reader -> new FileFingerprint(source, reader, storage));
            tailChecksum = seen.plain ? OptionalInt.of(tailChecksumAt(limitOf(seen))) : tailChecksum;
            fingerprint = seen;
        }
        return fingerprint;
    }

    /** For a plain file, the checksum of the last bytes before its {@link #limit}. */
    synchronized OptionalInt tailChecksum() {
        fingerprint();
        return tailChecksum;
    }

    int tailChecksumAt(long end) {
        return read(reader -> FileFingerprint.tailChecksum(end, source, storage));
    }

    /** Some bytes of a plain file. */
    byte[] bytes(long from, long to) throws IOException {
        return FileFingerprint.read(source, storage, from, to);
    }

    /** Null if it cannot be read. */
    @Nullable
    Head head() {
        try {
            return reader(false).head(source);
        } catch (Failure unreadable) {
            return null;
        }
    }

    /** The length of its content. A compressed file must be read in full to learn it. */
    synchronized long length() {
        if (fingerprint().plain) {
            return source.size;
        }
        ContentScan scan = whole();
        return salvaged ? scan.linesEnd : scan.length;
    }

    /** Where the lines that may be counted now end. */
    synchronized long limit() {
        return limitOf(fingerprint());
    }

    private long limitOf(FileFingerprint seen) {
        if (HoldBack.holdsHalfLine(idle, seen.packed)) {
            return seen.plain ? seen.linesEnd : whole().linesEnd;
        }
        return seen.plain ? source.size : length();
    }

    private ContentScan whole() {
        if (whole == null) {
            scan(List.of());
        }
        return requireNonNull(whole);
    }

    /** Computes in one pass the checksums that {@link #continues} needs for each of these logs. */
    synchronized void prepareFor(Collection<Log> logs) {
        List<Long> stops = new ArrayList<>();
        for (Log log : logs) {
            if (mayContinue(log) && !isComparedByEnds(log)) {
                stops.add(log.length());
            }
        }
        if (!stops.isEmpty()) {
            scan(stops);
        }
    }

    private void scan(List<Long> offsets) {
        SortedSet<Long> stops = new TreeSet<>(offsets);
        boolean toEnd = !fingerprint().plain && whole == null;
        if (toEnd) {
            stops.add(Slice.END);
        }
        ContentScan scan = read(reader -> {
            try (InputStream content = reader.content(source)) {
                return ContentScan.of(content, stops);
            }
        });
        starts.putAll(scan.atStops);
        whole = toEnd ? scan : whole;
    }

    /** The checksums of its first bytes; null if it has fewer. */
    synchronized @Nullable Checksums start(long bytes) {
        boolean tooShort = (fingerprint().plain || whole != null) && length() < bytes;
        if (!tooShort && !starts.containsKey(bytes)) {
            scan(List.of(bytes));
        }
        return starts.get(bytes);
    }

    /** As {@link #start}, for bytes that it was seen to have. */
    Checksums knownStart(long bytes) {
        return read(reader -> {
            Checksums start = start(bytes);
            if (start == null) {
                throw new EOFException(FileFingerprint.SHRANK);
            }
            return start;
        });
    }

    /** Whether its content begins with those bytes. */
    boolean beginsWith(Checksums other) {
        Checksums own = start(other.to);
        return own != null && own.whole == other.whole && own.agreesWith(other);
    }

    /** Whether its content begins with all that was read of the log. */
    boolean continues(Log log) {
        if (!mayContinue(log)) {
            return false;
        }
        return isComparedByEnds(log)
                ? tailChecksumAt(log.length()) == log.tailChecksum.getAsInt()
                : beginsWith(log.checksums);
    }

    private boolean mayContinue(Log log) {
        return fingerprint().head.startsWith(log.head) && (!fingerprint().plain || source.size >= log.length());
    }

    private boolean isComparedByEnds(Log log) {
        return fingerprint().plain && log.tailChecksum.isPresent() && log.length() > ALWAYS_COMPARED_WHOLE;
    }

    /**
     * Whether two files in different directories come from one host: one was renamed away, or is in an {@code olddir}.
     */
    boolean isOfSameHost(LogFile other) {
        return isRenamed() || other.isRenamed() || isOlddirCopyOf(other) || other.isOlddirCopyOf(this);
    }

    /** {@code --follow} reads on in a file that has left its inputs, and marks its last location with a fragment. */
    private boolean isRenamed() {
        return source.location.getRawFragment() != null;
    }

    /** Whether it was rotated away from under the live file's name, and the writer has gone on there. */
    boolean isSucceededBy(LogFile live) {
        return live.source.modifiedMillis > source.modifiedMillis
                && directory.equals(live.directory)
                && RotatedNames.matches(name, live.name);
    }

    /** Whether it has a rotated name of the live file, in a directory that has no live file of that name itself. */
    boolean isOlddirCopyOf(LogFile live) {
        return !directory.equals(live.directory)
                && RotatedNames.matches(name, live.name)
                && read(reader ->
                        storage.stat(storage.child(requireNonNull(storage.parent(source.location)), live.name))
                                == null);
    }

    synchronized boolean wasOpened() {
        return fingerprint != null;
    }

    /** Whether its name has stood for other content at any time since it was listed. Growing does not count. */
    synchronized boolean hasMoved() {
        try {
            moved = moved || differsFromListing();
        } catch (IOException | Failure e) {
            moved = true;
        }
        return moved;
    }

    private boolean differsFromListing() throws IOException {
        Entry now = storage.stat(source.location);
        if (now != null && now.size == source.size && now.modifiedMillis == source.modifiedMillis) {
            return false;
        }
        // An idle file must not even have grown, since its half line or its cut archive was taken as final.
        if (now == null || now.size < source.size || idle || wasMissingOrShort()) {
            return true;
        }
        FileFingerprint before = fingerprint;
        if (before == null) {
            return false;
        }
        FileFingerprint after = new FileFingerprint(source, reader(true), storage);
        return !after.head.startsWith(before.head)
                || after.linesEnd != before.linesEnd
                || (before.plain && FileFingerprint.tailChecksum(limit(), source, storage) != tailChecksum.getAsInt());
    }

    /**
     * A file that vanished or shrank was rotated, even if its name looks unchanged now: a new file may have taken it.
     */
    private boolean wasMissingOrShort() {
        Failure failure = fault;
        return failure != null
                && (failure.getCause() instanceof NoSuchFileException
                        || failure.getCause() instanceof FileNotFoundException
                        || failure.getMessage().contains(" shrank "));
    }

    private SourceReader reader(boolean salvage) {
        return new SourceReader(
                storage, reading.withSalvage(salvage), Block.DEFAULT_SIZE, InputStream.nullInputStream());
    }

    private <T> T read(FileRead<T> read) {
        Failure failure = fault;
        if (failure == null) {
            try {
                return read.with(reader(salvaged));
            } catch (IOException e) {
                failure = Failure.io("cannot read " + source, e);
            } catch (Failure e) {
                if (!salvaged && salvages(e.getMessage())) {
                    return read(read);
                }
                failure = e;
            }
        }
        recordFault(failure);
        throw failure;
    }

    private interface FileRead<T> {
        T with(SourceReader reader) throws IOException;
    }

    /** Call it after reading: files are opened by name, so what was read during a rotation may be another log. */
    public static void checkUnmoved(List<LogFile> files) {
        forEach(files, index -> {
            if (files.get(index).hasMoved()) {
                throw Failure.run(files.get(index).source + " was replaced while it was being read");
            }
        });
    }

    /** Runs a step for each file in parallel. One that meets a file's fault ends there, and the others go on. */
    public static void forEach(List<LogFile> files, Parallel.Task step) {
        Parallel.forEach(files.size(), Planner.OPENING_THREADS, index -> {
            try {
                step.run(index);
            } catch (Failure failure) {
                if (files.stream().noneMatch(file -> failure.equals(file.fault))) {
                    files.get(index).recordFault(failure);
                }
            } catch (ReplanException recorded) {
                files.get(index).recordFault(requireNonNull(recorded.files.get(0).fault));
            } catch (IOException e) {
                files.get(index).recordFault(Failure.io("cannot read " + files.get(index).source, e));
            }
        });
        ReplanException.checkAll(files);
    }
}
