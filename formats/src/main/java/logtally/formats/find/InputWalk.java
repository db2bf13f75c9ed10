package logtally.formats.find;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.formats.bundle.BundleKind;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import org.jspecify.annotations.Nullable;

/** Follows directories and globs to their files, a level at a time, with each level listed in parallel. */
final class InputWalk {
    /** Something that an input has led to. */
    static final class PathMatch {
        /** Which input. */
        final int input;

        final Entry entry;
        final String name;
        /** What is left of the glob. When nothing is, a file is taken, and all that a directory holds. What is left after a file names files inside it. */
        final String rest;

        PathMatch(int input, Entry entry, String name, String rest) {
            this.input = input;
            this.entry = entry;
            this.name = name;
            this.rest = rest;
        }

        private PathMatch child(Entry child, String childName, String childRest) {
            String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
            return new PathMatch(input, child, prefix + childName, childRest);
        }

        /** Lets a wildcard treat the S3 key {@code a//b} as {@code a/b}, as it would a path. */
        private PathMatch continuedIn(Entry nameless) {
            return child(nameless, nameless.name + "/", rest);
        }

        private PathMatch with(String otherRest) {
            return new PathMatch(input, entry, name, otherRest);
        }
    }

    private final ReadableStorage storage;
    private final Partitions partitions;
    private final @Nullable Object outputIdentity;
    private final Map<URI, List<Entry>> listings = new ConcurrentHashMap<>();
    private final Set<Integer> matchedInputs = ConcurrentHashMap.newKeySet();

    InputWalk(ReadableStorage storage, Partitions partitions, @Nullable Entry output) {
        this.storage = storage;
        outputIdentity = output == null ? null : output.identity;
        this.partitions = partitions;
    }

    /** The files, in an order that does not depend on timing. A file may come more than once. */
    List<PathMatch> files(List<PathMatch> starts, int threads) {
        List<PathMatch> files = new ArrayList<>();
        Set<List<Object>> visited = new HashSet<>();
        List<PathMatch> level = starts;
        while (!level.isEmpty()) {
            List<PathMatch> directories = new ArrayList<>();
            for (PathMatch match : level) {
                boolean isDirectory = match.entry.kind == Entry.Kind.DIRECTORY;
                if (match.rest.isEmpty() || !isDirectory) {
                    matchedInputs.add(match.input);
                }
                if (isDirectory && visited.add(List.of(match.input, match.entry.identity, match.rest))) {
                    directories.add(match);
                } else if (!isDirectory) {
                    files.add(match);
                }
            }
            level = expandAll(directories, threads);
        }
        return files;
    }

    /** Whether the input led to anything, be it only an empty directory or a partition outside the span. */
    boolean matched(int input) {
        return matchedInputs.contains(input);
    }

    private List<PathMatch> expandAll(List<PathMatch> directories, int threads) {
        List<List<PathMatch>> found = new ArrayList<>(Collections.nCopies(directories.size(), List.of()));
        Parallel.forEach(directories.size(), threads, index -> {
            PathMatch directory = directories.get(index);
            try {
                found.set(index, expand(directory));
            } catch (IOException e) {
                throw Failure.io("cannot list " + (directory.name.isEmpty() ? "." : directory.name), e);
            }
        });
        List<PathMatch> next = new ArrayList<>();
        for (List<PathMatch> some : found) {
            next.addAll(some);
        }
        return next;
    }

    /** Takes one name off what is left of the glob. */
    private List<PathMatch> expand(PathMatch directory) throws IOException {
        String rest = directory.rest;
        if (rest.isEmpty()) {
            return matching(directory, "*", "");
        }
        int slash = rest.indexOf('/');
        String name = slash < 0 ? rest : rest.substring(0, slash);
        // A final slash is kept as ".", which only a directory has.
        String after = slash < 0 ? "" : slash == rest.length() - 1 ? "." : rest.substring(slash + 1);
        if (name.isEmpty() || name.equals(".")) {
            return List.of(directory.with(after));
        }
        if (Glob.firstSpecial(name) < 0) {
            return named(directory, name, after);
        }
        for (Entry entry : list(directory.entry)) {
            if (entry.name.equals(name)) {
                return leadsOn(entry, name, after) ? List.of(directory.child(entry, name, after)) : List.of();
            }
        }
        List<PathMatch> next = new ArrayList<>();
        for (String alternative : Glob.alternatives(rest, name.length())) {
            next.add(directory.with(alternative));
        }
        if (!next.isEmpty()) {
            return next;
        }
        if (!name.startsWith("**")) {
            return matching(directory, name, after);
        }
        next.add(directory.with(name.equals("**") ? after : rest.substring(1)));
        next.addAll(matching(directory, "*", rest));
        return next;
    }

    /** A glob goes on into a file only where it spells out a bundle, so that {@code **} never opens every file. */
    static boolean leadsOn(Entry entry, String pattern, String rest) {
        return rest.isEmpty() || entry.kind == Entry.Kind.DIRECTORY || BundleKind.isNamedSo(pattern);
    }

    private List<PathMatch> named(PathMatch directory, String name, String after) throws IOException {
        List<PathMatch> next = new ArrayList<>();
        URI location = storage.child(directory.entry.location, name);
        Entry entry = storage.isBrokenLink(location) ? null : storage.stat(location);
        if (entry != null && !leadsOn(entry, name, after)) {
            // In a bucket, a directory may have the name of a file.
            entry = storage.stat(storage.child(directory.entry.location, name + "/"));
        }
        if (entry != null && leadsOn(entry, name, after)) {
            next.add(directory.child(entry, name, after));
        }
        for (Entry nameless : storage.namelessDirectories(directory.entry.location)) {
            next.add(directory.continuedIn(nameless));
        }
        return next;
    }

    /** Passes over pipes and sockets, which nobody may ever write to. */
    private List<PathMatch> matching(PathMatch directory, String pattern, String after) throws IOException {
        List<PathMatch> next = new ArrayList<>();
        Pattern regex = pattern.equals("*") ? null : Glob.compile(pattern);
        List<Entry> entries = list(directory.entry);
        ManagedTables.refuseAmong(entries, directory.name, storage);
        Predicate<String> isOutsideSpan = partitions.outsideAmong(entries);
        for (Entry entry : entries) {
            if (entry.kind == Entry.Kind.DIRECTORY && Entry.NO_NAMES.contains(entry.name)) {
                next.add(directory.continuedIn(entry));
                continue;
            }
            if (NonLogNames.isHiddenFrom(pattern, directory.entry.name, entry.name)
                    || entry.kind == Entry.Kind.PIPE
                    || (regex != null && !regex.matcher(entry.name).matches())) {
                continue;
            }
            if (NonLogNames.isBeingCopied(pattern, entry.name)
                    || isOutsideSpan.test(entry.name)
                    || entry.identity.equals(outputIdentity)) {
                matchedInputs.add(directory.input);
            } else if (leadsOn(entry, pattern, after)) {
                next.add(directory.child(entry, entry.name, after));
            }
        }
        return next;
    }

    private List<Entry> list(Entry directory) throws IOException {
        List<Entry> entries = listings.get(directory.location);
        if (entries == null) {
            entries = new ArrayList<>(storage.list(directory.location));
            entries.sort((a, b) -> a.name.compareTo(b.name));
            listings.put(directory.location, entries);
        }
        return entries;
    }
}
