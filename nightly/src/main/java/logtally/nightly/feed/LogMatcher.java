package logtally.nightly.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.input.Checksums;
import logtally.core.input.Slice;
import logtally.nightly.state.HeadChecksums;
import logtally.nightly.state.Log;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.SeenFile;
import org.jspecify.annotations.Nullable;

/**
 * Works out which known log each file holds, and what it has beyond that. It brings the manifest's files up to date as
 * it goes, and its logs when {@link #noteRead} is called.
 *
 * <p>Files are first matched with the logs of their own directory. A log that no file there holds any longer may then
 * be claimed from elsewhere: it was moved. One that is still held is not, for the other file is another host's, unless
 * their names show that logrotate copied one to its {@code olddir}.
 */
public final class LogMatcher {
    /** A size that no listing has, which makes the next round look at a file again. */
    private static final long NEVER_SEEN = -1;

    /** The lines that no run has counted. At most one portion for each file, and one for each log. */
    public final List<Portion> unread = new ArrayList<>();

    /** The files whose last line has no end yet. */
    public final Set<LogFile> waiting = new LinkedHashSet<>();

    /** The files whose last record may go on, once {@link #beforeOpenRecords} has been asked. */
    public final Set<LogFile> inOpenRecord = new LinkedHashSet<>();

    private final Manifest manifest;
    private final List<LogFile> files;

    /** For each log, the file that holds most of it. */
    private final Map<Log, LogFile> holders = new HashMap<>();

    private final Map<Log, Long> held = new HashMap<>();

    /** For each log that was last seen in a file which this run has set aside, that file. */
    private final Map<Log, LogFile> setAside = new HashMap<>();

    private final Set<Log> extended = new HashSet<>();

    /** The files at the places in {@code skipped} are not looked at, and keep what the manifest says of them. */
    LogMatcher(Manifest manifest, List<LogFile> files, Set<String> skipped) {
        this.manifest = manifest;
        this.files = files;
        Map<String, SeenFile> before = new HashMap<>(manifest.files);
        manifest.files.clear();
        List<LogFile> changed = new ArrayList<>();
        for (LogFile file : files) {
            SeenFile last = before.get(file.place);
            if (skipped.contains(file.place)) {
                keepAside(file, last);
            } else if (last != null && isUnchanged(file, last)) {
                note(file, last.log, last.held, last.waiting);
            } else {
                changed.add(file);
            }
        }
        manifest.changed |= !changed.isEmpty() || manifest.files.size() < before.size();
        if (!changed.isEmpty()) {
            identify(changed);
        }
        unread.forEach(portion -> noteFile(portion, NEVER_SEEN));
    }

    private static boolean isUnchanged(LogFile file, SeenFile last) {
        return file.source.size == last.size
                && file.source.modifiedMillis == last.modifiedMillis
                && !(last.waiting && file.idle);
    }

    private void keepAside(LogFile file, @Nullable SeenFile last) {
        if (last != null) {
            manifest.files.put(file.place, last);
            if (last.log != null) {
                setAside.put(last.log, file);
            }
        }
    }

    private void identify(List<LogFile> changed) {
        LogFile.forEach(changed, index -> changed.get(index).fingerprint());
        HeadIndex<Log> known = new HeadIndex<>();
        manifest.logs.forEach(log -> known.add(log.head, log));
        LogFile.forEach(
                changed,
                index -> changed.get(index)
                        .prepareFor(known.relatedTo(changed.get(index).fingerprint().head)));
        CopyFinder copies = new CopyFinder(changed);
        try {
            List<LogFile> unmatched = new ArrayList<>();
            for (LogFile file : changed) {
                if (copies.originalOf(file).equals(file) && !match(file, known, false)) {
                    unmatched.add(file);
                }
            }
            for (LogFile file : unmatched) {
                if (!match(file, known, true)) {
                    refuseIfAmbiguous(file, known);
                    extend(file, new Log());
                }
            }
            noteCopies(changed, copies);
        } catch (Failure failure) {
            ReplanException.checkAll(files);
            throw failure;
        }
        LogFile.checkUnmoved(files.stream().filter(LogFile::wasOpened).collect(toList()));
    }

    /** Sets a file aside if it has the lines of a log whose holder is set aside. It may be that log, moved, or another host's. */
    private void refuseIfAmbiguous(LogFile file, HeadIndex<Log> known) {
        for (Log log : known.relatedTo(file.fingerprint().head)) {
            LogFile lastHolder = setAside.get(log);
            if (lastHolder != null && !isWhole(log) && (file.continues(log) || isStart(file, log))) {
                Failure ambiguous = Failure.run(file.source + " has lines that were counted in " + lastHolder.source
                        + ", and is left until that file can be read or is gone");
                file.blockedBy = lastHolder;
                file.recordFault(ambiguous);
                throw ambiguous;
            }
        }
    }

    private void noteCopies(List<LogFile> changed, CopyFinder copies) {
        for (LogFile file : changed) {
            LogFile original = copies.originalOf(file);
            if (!original.equals(file)) {
                SeenFile ofOriginal = requireNonNull(manifest.files.get(original.place));
                note(file, ofOriginal.log, file.length(), ofOriginal.waiting && file.length() > ofOriginal.held);
            }
        }
    }

    /** False if the file has nothing in common with the logs that it may claim. */
    private boolean match(LogFile file, HeadIndex<Log> known, boolean fromElsewhere) {
        List<Log> candidates = new ArrayList<>();
        for (Log log : known.relatedTo(file.fingerprint().head)) {
            if (log.directory.equals(file.directory)
                    || (fromElsewhere ? mayClaim(file, log) : isCopyOfHolder(file, log))) {
                candidates.add(log);
            }
        }
        Log continued = null;
        for (Log log : candidates) {
            if ((continued == null || isBetter(log, continued)) && file.continues(log)) {
                continued = log;
            }
        }
        for (Log log : continued == null || file.limit() > continued.length() ? candidates : List.<Log>of()) {
            if (isStart(file, log)) {
                note(file, log, file.limit(), file.length() > file.limit());
                return true;
            }
        }
        if (continued != null) {
            extend(file, continued);
        }
        return continued != null;
    }

    /**
     * A copy in an {@code olddir} is matched in the first pass. Later it might be taken to continue an older copy that
     * was counted as another host's log.
     */
    private boolean isCopyOfHolder(LogFile file, Log log) {
        LogFile holder = holders.get(log);
        return holder != null && file.isOlddirCopyOf(holder);
    }

    private boolean mayClaim(LogFile file, Log log) {
        if (!isWhole(log)) {
            return !setAside.containsKey(log);
        }
        LogFile holder = requireNonNull(holders.get(log));
        if (file.continues(log)) {
            holder.fingerprint(); // Once opened, it is checked for having moved since the listing.
        }
        return holder.directory.equals(file.directory) || file.isOfSameHost(holder);
    }

    /** Of two logs that a file continues, prefers the longer. Of equal ones, from two hosts, it prefers one that no file holds yet. */
    private boolean isBetter(Log log, Log other) {
        return log.length() != other.length() ? log.length() > other.length() : isWhole(other) && !isWhole(log);
    }

    /** Whether the file is only the start of the log. It is compared with the log's holder if there is one, or else with the stored checksums. */
    private boolean isStart(LogFile file, Log log) {
        FileFingerprint fingerprint = file.fingerprint();
        if (!log.head.startsWith(fingerprint.head) || file.limit() == 0 || file.limit() >= log.length()) {
            return false;
        }
        Checksums own = file.knownStart(file.limit());
        LogFile holder = held.getOrDefault(log, 0L) >= own.to ? holders.get(log) : null;
        // The holder's head is checked, since it may have been replaced between the listing and its first opening.
        if (holder != null && holder.fingerprint().head.startsWith(fingerprint.head)) {
            return holder.beginsWith(own);
        }
        boolean lastLineCounts = file.limit() == file.length();
        return log.checksums.agreesWith(own) && (!lastLineCounts || log.head.startsWith(fingerprint.completed));
    }

    private void extend(LogFile file, Log known) {
        // A new archive is not unpacked here only to learn its length.
        boolean unopened = known.length() == 0 && file.fingerprint().packed;
        boolean hasMore = unopened || file.limit() > known.length();
        Log log = hasMore && !extended.add(known) ? known.branch() : known;
        if (hasMore) {
            unread.add(new Portion(file, log, log.length(), file.fingerprint().packed ? Slice.END : file.limit()));
        }
        long holds = unopened ? Slice.END : Math.max(log.length(), file.limit());
        log.name = file.source.name;
        log.directory = file.directory;
        note(file, log, holds, !unopened && file.length() > holds);
    }

    private void note(LogFile file, @Nullable Log log, long holds, boolean waits) {
        manifest.files.put(file.place, new SeenFile(file.source.size, file.source.modifiedMillis, log, holds, waits));
        if (log != null && holds > held.getOrDefault(log, 0L)) {
            holders.put(log, file);
            held.put(log, holds);
        }
        if (waits) {
            waiting.add(file);
        }
    }

    /**
     * Ends each of the {@link #unread} portions, which have their formats, before a record that may go on. One of which
     * nothing is left is dropped.
     */
    public List<Portion> beforeOpenRecords(List<Portion> prepared, Predicate<Portion> hasPaused) {
        Portion[] cut = new Portion[prepared.size()];
        LogFile.forEach(Portion.filesOf(prepared), index -> {
            Portion whole = prepared.get(index);
            boolean paused = hasPaused.test(whole) && !waiting.contains(whole.file);
            long end = HoldBack.beforeOpenRecord(whole, whole.from, whole.to, paused);
            cut[index] =
                    end == whole.to || files.stream().anyMatch(whole.file::isSucceededBy) ? whole : whole.upTo(end);
        });
        Stream.of(cut).filter(portion -> portion.endsEarly).forEach(portion -> inOpenRecord.add(portion.file));
        return Stream.of(cut).filter(portion -> portion.to > portion.from).collect(toList());
    }

    /**
     * Makes the next round look again at each file that has unread lines. That includes copies, whose original may be gone
     * by then.
     */
    public static void forgetFilesWithUnreadLines(Manifest manifest) {
        manifest.files.values().removeIf(file -> file.log != null && file.held > file.log.length());
    }

    /** Whether some file holds all that was read of the log. */
    public boolean isWhole(Log log) {
        return held.getOrDefault(log, -1L) >= log.length();
    }

    /** As much of a log's counted lines as a file still holds; null if none does. */
    public @Nullable Portion remainsOf(Log log) {
        long to = Math.min(log.length(), held.getOrDefault(log, 0L));
        return to > log.start ? new Portion(requireNonNull(holders.get(log)), log, log.start, to) : null;
    }

    /**
     * Moves a log on past one of the {@link #unread} portions, or past its start. {@code read} are the checksums of the
     * bytes since the log's end, and {@link Log#lineFeeds} must have their lines already.
     */
    public void noteRead(Portion portion, Checksums read) {
        advance(portion, portion.log.checksums.then(read));
    }

    /** As {@link #noteRead}, for a damaged archive. The piece of a line after {@code end} was read but not counted. */
    public void noteSalvaged(Portion portion, long end) {
        advance(portion, requireNonNull(portion.file.start(end)));
    }

    private void advance(Portion portion, Checksums all) {
        Log log = portion.log;
        HeadChecksums head = portion.file.fingerprint().head;
        log.checksums = all;
        log.head = portion.endsEarly ? head.first((int) Math.min(head.lines(), log.lineFeeds)) : head;
        log.tailChecksum = portion.tailChecksum();
        noteFile(portion, portion.endsEarly ? NEVER_SEEN : portion.file.source.size);
    }

    private void noteFile(Portion portion, long size) {
        LogFile file = portion.file;
        manifest.files.put(
                file.place,
                new SeenFile(
                        size, file.source.modifiedMillis, portion.log, portion.log.length(), waiting.contains(file)));
    }
}
