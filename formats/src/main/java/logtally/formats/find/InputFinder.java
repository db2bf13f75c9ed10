package logtally.formats.find;

import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logtally.core.Failure;
import logtally.core.HeapUse;
import logtally.core.Parallel;
import logtally.core.input.Source;
import logtally.formats.bundle.BundleKind;
import logtally.formats.find.InputWalk.PathMatch;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.Storages;
import logtally.formats.web.WebInputs;
import org.jspecify.annotations.Nullable;

/** Turns the inputs that a user names into files: each once, in the order of the inputs and then of their paths. */
public final class InputFinder {
    public static final URI STANDARD_INPUT = URI.create("stdin:-");

    private final ReadableStorage storage;
    private final @Nullable WebInputs web;
    private final int threads;

    public InputFinder(ReadableStorage storage, int threads) {
        this(storage, null, threads);
    }

    /** Without {@code web}, a URL is refused. */
    public InputFinder(ReadableStorage storage, @Nullable WebInputs web, int threads) {
        this.storage = storage;
        this.web = web;
        this.threads = threads;
    }

    /**
     * Directories and wildcards pass over the partitions that are not wanted, and over {@code output}, so that an earlier result is not taken for a log.
     */
    public List<Source> find(List<String> inputs, Partitions wanted, @Nullable Entry output) {
        return find(null, inputs, wanted, output, input -> {
            throw Failure.run("cannot read " + input + ": no file has that name or matches it");
        });
    }

    /** For a config: relative inputs start at {@code directory}, and a glob may match nothing. */
    public List<Source> findUnder(URI directory, List<String> inputs) {
        return findUnder(directory, inputs, input -> {});
    }

    /** Also tells {@code unmatched} of each input that matches nothing. */
    public List<Source> findUnder(URI directory, List<String> inputs, Consumer<String> unmatched) {
        return find(directory, inputs, Partitions.ALL, null, unmatched);
    }

    /** Whether the directory exists in which a glob starts. */
    public boolean hasDirectory(URI directory, String glob) {
        return !starts(directory, List.of(glob)).isEmpty();
    }

    private List<Source> find(
            @Nullable URI base,
            List<String> inputs,
            Partitions wanted,
            @Nullable Entry output,
            Consumer<String> unmatched) {
        try {
            List<Source> sources = sourcesOf(base, inputs, new InputWalk(storage, wanted, output), unmatched);
            long characters = 0;
            for (Source source : sources) {
                characters += source.location.toString().length();
            }
            HeapUse.noteFiles(sources.size(), characters);
            return sources;
        } catch (Failure e) {
            throw e.getCause() instanceof OutOfMemoryError ? HeapUse.tooManyToList(e.getCause()) : e;
        } catch (OutOfMemoryError e) {
            throw HeapUse.tooManyToList(e);
        }
    }

    private List<Source> sourcesOf(
            @Nullable URI base, List<String> inputs, InputWalk walk, Consumer<String> unmatched) {
        List<PathMatch> files = walk.files(starts(base, inputs), threads);
        for (int index = 0; index < inputs.size(); index++) {
            if (!walk.matched(index)) {
                unmatched.accept(inputs.get(index));
            }
        }
        files.sort(InputFinder::compare);
        Map<Object, Integer> places = new HashMap<>();
        List<Source> sources = new ArrayList<>();
        for (PathMatch file : files) {
            Entry entry = file.entry;
            if (web != null && Storages.isUrl(file.name)) {
                addUrls(web, file.name, sources);
                continue;
            }
            // A cloud's write-test file is skipped even if it is named, since a shell's wildcard names it too. It is
            // read only as the sole input.
            boolean isSkipped = NonLogNames.isTestFile(entry.name) && !inputs.equals(List.of(file.name));
            if (!isSkipped) {
                Integer place = places.putIfAbsent(entry.identity, sources.size());
                if (place == null) {
                    sources.add(sourceOf(file));
                } else {
                    sources.set(place, withMembers(sources.get(place), file.rest));
                }
            }
        }
        return sources;
    }

    private static Source sourceOf(PathMatch file) {
        Entry entry = file.entry;
        long size = entry.kind == Entry.Kind.PIPE ? Source.UNKNOWN_SIZE : entry.size;
        long modified = entry.kind == Entry.Kind.PIPE ? System.currentTimeMillis() : entry.modifiedMillis;
        Source source = new Source(file.name, entry.location, size, modified, entry.etag);
        return file.rest.isEmpty() ? source : source.streamed(List.of(file.rest));
    }

    /** A bundle that several inputs lead into is read once, for the files of them all. */
    private static Source withMembers(Source file, String glob) {
        if (!file.isStreamed() && glob.isEmpty()) {
            return file;
        }
        List<String> globs = new ArrayList<>(file.isStreamed() ? file.memberGlobs() : List.of(""));
        globs.add(glob);
        return file.streamed(globs);
    }

    /** Each alternative of a list must exist, so each has its own ranges. */
    private static void addUrls(WebInputs web, String pattern, List<Source> sources) {
        List<String> alternatives = Glob.alternatives(pattern, pattern.length());
        if (alternatives.isEmpty()) {
            sources.addAll(web.add(pattern));
        }
        for (String alternative : alternatives) {
            addUrls(web, alternative, sources);
        }
    }

    private static int compare(PathMatch a, PathMatch b) {
        return a.input != b.input ? Integer.compare(a.input, b.input) : a.name.compareTo(b.name);
    }

    private List<PathMatch> starts(@Nullable URI base, List<String> inputs) {
        @Nullable PathMatch[] found = new PathMatch[inputs.size()];
        Parallel.forEach(inputs.size(), threads, index -> {
            try {
                found[index] = start(base, index, inputs.get(index));
            } catch (IOException e) {
                throw Failure.io("cannot read " + inputs.get(index), e);
            }
        });
        List<PathMatch> starts = new ArrayList<>(Arrays.asList(found));
        starts.removeAll(Collections.singleton(null));
        return starts;
    }

    /** What the input names up to its first name that may be a glob; null if a glob has nowhere to start. */
    private @Nullable PathMatch start(@Nullable URI base, int index, String input) throws IOException {
        if (input.isEmpty()) {
            throw Failure.usage("an input's name is empty; name a file, or - for standard input");
        }
        // Standard input and URLs cannot be examined without reading them.
        if ((base == null && input.equals("-")) || (web != null && Storages.isUrl(input))) {
            Entry pipe = new Entry(STANDARD_INPUT, input, Entry.Kind.PIPE, 0, 0, STANDARD_INPUT);
            return new PathMatch(index, pipe, input, "");
        }
        // The brackets of an IPv6 host are no glob.
        int pathStart = Storages.isRemote(input) ? input.indexOf('/', input.indexOf(":/") + ":/".length() + 1) : 0;
        int special = pathStart < 0 ? -1 : Glob.firstSpecial(input.substring(pathStart));
        int split = special < 0 ? input.length() : input.lastIndexOf('/', pathStart + special) + 1;
        String fixed = input.substring(0, split);
        PathMatch bundle = bundleOnPath(base, index, input, Math.max(0, pathStart), split);
        if (bundle != null) {
            return bundle;
        }
        URI location = locateInput(base, fixed);
        Entry entry = storage.stat(location);
        if (entry == null && special < 0) {
            throw storage.isBrokenLink(location)
                    ? new IOException("it is a link to a file that does not exist")
                    : new NoSuchFileException(input);
        }
        if (entry != null && entry.kind == Entry.Kind.DIRECTORY) {
            ManagedTables.refuseAbove(entry.location, storage);
        }
        String rest = input.substring(split);
        return entry == null || !InputWalk.leadsOn(entry, fixed, rest)
                ? null
                : new PathMatch(index, entry, fixed, rest);
    }

    /** The bundle, if any, whose name ends between {@code from} and {@code to} and that the input goes on into. */
    private @Nullable PathMatch bundleOnPath(@Nullable URI base, int index, String input, int from, int to)
            throws IOException {
        for (int slash = input.indexOf('/', from + 1);
                slash >= 0 && slash < to;
                slash = input.indexOf('/', slash + 1)) {
            String above = input.substring(0, slash);
            Entry entry = BundleKind.isNamedSo(above) ? storage.stat(locateInput(base, above)) : null;
            if (entry != null && entry.kind == Entry.Kind.FILE) {
                return new PathMatch(index, entry, above, input.substring(slash + 1));
            }
        }
        return null;
    }

    private URI locateInput(@Nullable URI base, String path) {
        return Storages.isRemote(path) ? storage.locateInput(path) : locate(storage, base, path);
    }

    /** Where a path is, if a relative one starts at {@code base}, or with none at the working directory. */
    public static URI locate(ReadableStorage storage, @Nullable URI base, String path) {
        if (base == null || path.startsWith("/") || path.startsWith("file:/") || Storages.isRemote(path)) {
            return storage.locate(path.isEmpty() ? "." : path);
        }
        URI location = base;
        for (String name : path.split("/", -1)) {
            location = name.isEmpty() || name.equals(".") ? location : storage.child(location, name);
        }
        return location;
    }
}
