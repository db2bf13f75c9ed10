package logtally.nightly.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import logtally.nightly.state.HeadChecksums;

/**
 * Finds the changed files that are copies: all their content is also in another file, in the same directory or across
 * logrotate's {@code olddir}.
 */
final class CopyFinder {
    private final Map<String, HeadIndex<LogFile>> byDirectory = new HashMap<>();
    private final Map<LogFile, LogFile> originals = new ConcurrentHashMap<>();

    CopyFinder(List<LogFile> files) {
        for (LogFile file : files) {
            byDirectory
                    .computeIfAbsent(file.directory, unused -> new HeadIndex<>())
                    .add(file.fingerprint().head, file);
        }
        LogFile.forEach(
                files,
                index -> findOriginal(
                        files.get(index), requireNonNull(byDirectory.get(files.get(index).directory)), other -> true));
        List<LogFile> rest =
                files.stream().filter(file -> !originals.containsKey(file)).collect(toList());
        HeadIndex<LogFile> anywhere = new HeadIndex<>();
        rest.forEach(file -> anywhere.add(file.fingerprint().head, file));
        LogFile.forEach(rest, index -> findOriginal(rest.get(index), anywhere, rest.get(index)::isOfSameHost));
    }

    private void findOriginal(LogFile file, HeadIndex<LogFile> others, Predicate<LogFile> eligible) {
        HeadChecksums head = file.fingerprint().head;
        if (head.lines() == 0 && file.limit() == 0) {
            return;
        }
        for (LogFile other : others.startingWith(head)) {
            if (!other.equals(file)
                    && eligible.test(other)
                    && mayBePreferred(other, file)
                    && other.beginsWith(file.knownStart(file.length()))
                    && isPreferred(other, file)) {
                originals.put(file, other);
                return;
            }
        }
    }

    private static boolean mayBePreferred(LogFile other, LogFile file) {
        return !other.fingerprint().plain || other.length() >= file.length();
    }

    /**
     * Whether {@code other} is the one of two copies to read: the longer, then the one with no line waiting, then the live
     * one of an {@code olddir} pair, then the plain one.
     */
    private static boolean isPreferred(LogFile other, LogFile file) {
        if (other.length() != file.length()) {
            return other.length() > file.length();
        }
        if (other.limit() != file.limit()) {
            return other.limit() > file.limit();
        }
        if (!other.directory.equals(file.directory)) {
            return other.name.length() < file.name.length();
        }
        return other.fingerprint().plain != file.fingerprint().plain
                ? other.fingerprint().plain
                : other.place.compareTo(file.place) < 0;
    }

    /** The file itself, unless it is a copy. */
    LogFile originalOf(LogFile file) {
        LogFile original = file;
        while (originals.containsKey(original)) {
            original = originals.get(original);
        }
        return original;
    }
}
