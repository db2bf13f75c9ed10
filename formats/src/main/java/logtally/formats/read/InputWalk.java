package logtally.formats.read;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import org.jspecify.annotations.Nullable;

/** Follows directories and globs to their files, a level at a time, with each level listed in parallel. */
final class InputWalk {
    /** Ends the name of a file while {@code hadoop fs -put} or {@code -cp} writes it. */
    private static final String COPYING = "._COPYING_";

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

        private PathMatch with(String otherRest) {
            return new PathMatch(input, entry, name, otherRest);
        }
    }

    private final ReadableStorage storage;
    private final Partitions partitions;
    private final @Nullable Object outputIdentity;
    private final Map<URI, List<Entry>> listings = new ConcurrentHashMap<>();
    private final Set<Integer> matchedInputs = ConcurrentHashMap.newKeySet();

    InputWalk(ReadableStorage storage, long since, long until, @Nullable Entry output) {
        this.storage = storage;
        outputIdentity = output == null ? null : output.identity;
        partitions = new Partitions(since, until);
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
        Entry literal = literal(directory.entry, name);
        if (literal != null) {
            return leadsOn(literal, name, after) ? List.of(directory.child(literal, name, after)) : List.of();
        }
        List<PathMatch> next = new ArrayList<>();
        for (String alternative : Glob.alternatives(rest, name.length())) {
            next.add(directory.with(alternative));
        }
        if (!next.isEmpty() || Glob.firstSpecial(name) < 0) {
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

    private @Nullable Entry literal(Entry directory, String name) throws IOException {
        if (Glob.firstSpecial(name) < 0) {
            URI location = storage.child(directory.location, name);
            return storage.isBrokenLink(location) ? null : storage.stat(location);
        }
        for (Entry entry : list(directory)) {
            if (entry.name.equals(name)) {
                return entry;
            }
        }
        return null;
    }

    /** Passes over pipes and sockets, which nobody may ever write to. */
    private List<PathMatch> matching(PathMatch directory, String pattern, String after) throws IOException {
        List<PathMatch> next = new ArrayList<>();
        Pattern regex = pattern.equals("*") ? null : Glob.compile(pattern);
        for (Entry entry : list(directory.entry)) {
            if (isHiddenFrom(pattern, entry.name)
                    || entry.kind == Entry.Kind.PIPE
                    || (regex != null && !regex.matcher(entry.name).matches())) {
                continue;
            }
            if (isBeingCopied(pattern, entry.name)
                    || partitions.isOutside(entry.name)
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

    static boolean isHiddenFrom(String pattern, String name) {
        return isHidden(name) && !isHidden(pattern);
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    static boolean isBeingCopied(String pattern, String name) {
        return name.endsWith(COPYING) && !pattern.endsWith(COPYING);
    }
}
