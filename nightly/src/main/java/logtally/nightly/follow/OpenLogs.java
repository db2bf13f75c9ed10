package logtally.nightly.follow;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.Storage;
import logtally.nightly.feed.RotatedNames;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the followed local files open, so that one which is renamed out of the inputs can be read on while its writer
 * still has it. Such a file stays in the listing, at its last location with a fragment added, which this storage resolves.
 */
final class OpenLogs implements ReadableStorage, Closeable {
    /** Only so many files, the most recently written, are kept open. */
    private static final int MAX_OPEN = 256;
    /** A file that has left its directory too is let go after this much silence, since it may pin a deleted file's space. */
    private static final long SILENT_MILLIS = TimeUnit.MINUTES.toMillis(1);

    private static final class Held {
        final FileChannel channel;
        /** As it was last listed. */
        Source source;
        /** When it was last in the inputs, grew, or was seen in its directory. */
        long aliveMillis;

        Held(FileChannel channel, Source source, long aliveMillis) {
            this.channel = channel;
            this.source = source;
            this.aliveMillis = aliveMillis;
        }
    }

    private final Storage storage;
    private final SourceReader reader;
    private final Clock clock;
    /** By {@link Entry#identity}. */
    private final Map<Object, Held> held = new HashMap<>();
    /** Those that have left the inputs, by their location with its fragment. */
    private final Map<URI, Held> renamed = new ConcurrentHashMap<>();

    private Map<URI, Entry> listed = Map.of();
    private long fragments;

    OpenLogs(Storage storage, Reading reading, Clock clock) {
        this.storage = storage;
        this.clock = clock;
        reader = new SourceReader(storage, reading, Block.DEFAULT_SIZE, InputStream.nullInputStream());
    }

    /** Takes a listing of the inputs, and returns the files that have left it. With {@code allRead}, some may be let go. */
    synchronized List<Source> renamedSince(List<Source> listing, boolean allRead) throws IOException {
        Map<URI, Entry> before = listed;
        listed = new HashMap<>();
        Set<Object> identities = new HashSet<>();
        for (Source source : listing) {
            Entry entry = entryOf(source, before.get(source.location));
            if (entry != null) {
                listed.put(source.location, entry);
                identities.add(entry.identity);
            }
        }
        renamed.clear();
        List<Source> left = new ArrayList<>();
        for (Object identity : List.copyOf(held.keySet())) {
            Held file = requireNonNull(held.get(identity));
            if (identities.contains(identity)) {
                continue;
            }
            noteRenamed(file);
            if (allRead && isFinished(file, identity)) {
                requireNonNull(held.remove(identity)).channel.close();
            } else {
                renamed.put(file.source.location, file);
                left.add(file.source);
            }
        }
        return left;
    }

    /** Opens a local file that is new or has changed. Null for any other file system, or if it is gone already. */
    private @Nullable Entry entryOf(Source source, @Nullable Entry last) throws IOException {
        if (last != null && last.size == source.size && last.modifiedMillis == source.modifiedMillis) {
            return last;
        }
        try {
            Entry entry = "file".equals(source.location.getScheme()) ? storage.stat(source.location) : null;
            Held file = entry == null ? null : held.get(entry.identity);
            if (entry != null && file != null) {
                if (entry.size < file.source.size) {
                    holdCopyOf(file.source, entry.name);
                }
                file.source = source;
            } else if (entry != null && makesRoomFor(source) && !reader.isPacked(source)) {
                hold(entry, source);
            }
            return entry;
        } catch (IOException | Failure unreadable) {
            return null; // Reading it will say what is wrong.
        }
    }

    private boolean makesRoomFor(Source source) throws IOException {
        if (held.size() < MAX_OPEN) {
            return true;
        }
        Map.Entry<Object, Held> oldest = Collections.min(
                held.entrySet(), Comparator.comparingLong(each -> each.getValue().source.modifiedMillis));
        if (oldest.getValue().source.modifiedMillis > source.modifiedMillis) {
            return false;
        }
        requireNonNull(held.remove(oldest.getKey())).channel.close();
        return true;
    }

    private void hold(Entry entry, Source source) throws IOException {
        FileChannel channel = FileChannel.open(Path.of(entry.location));
        Entry opened = storage.stat(entry.location);
        if (opened != null && opened.identity.equals(entry.identity)) {
            held.put(entry.identity, new Held(channel, source, clock.millis()));
        } else {
            channel.close();
        }
    }

    /** After {@code copytruncate}, the last lines are in the copy: a file beside the log, with a rotated name and no older. */
    private void holdCopyOf(Source cut, String name) throws IOException {
        Optional<Entry> copy = storage.list(requireNonNull(parent(cut.location))).stream()
                .filter(entry -> entry.kind == Entry.Kind.FILE && RotatedNames.matches(entry.name, name))
                .filter(entry -> entry.modifiedMillis >= cut.modifiedMillis && !held.containsKey(entry.identity))
                .max(Comparator.comparingLong(entry -> entry.size));
        if (copy.isPresent()) {
            hold(copy.get(), cut);
        }
    }

    /** An open file has no time of modification that Java can read, so the time at which it is seen to grow stands in. */
    private void noteRenamed(Held file) throws IOException {
        Source last = file.source;
        long size = file.channel.size();
        boolean isNew = last.location.getRawFragment() == null;
        if (isNew || size != last.size) {
            file.aliveMillis = clock.millis();
            URI location = isNew ? URI.create(last.location + "#" + ++fragments) : last.location;
            file.source =
                    new Source(last.name, location, size, size == last.size ? last.modifiedMillis : file.aliveMillis);
        }
    }

    private boolean isFinished(Held file, Object identity) {
        if (clock.millis() - file.aliveMillis < SILENT_MILLIS) {
            return false;
        }
        file.aliveMillis = clock.millis();
        try {
            return storage.list(requireNonNull(parent(file.source.location))).stream()
                    .noneMatch(entry -> entry.identity.equals(identity));
        } catch (IOException directoryIsGone) {
            return true;
        }
    }

    @Override
    public @Nullable Entry stat(URI location) throws IOException {
        Held file = renamed.get(location);
        return file == null
                ? storage.stat(location)
                : new Entry(location, "", Entry.Kind.FILE, file.channel.size(), file.source.modifiedMillis, location);
    }

    @Override
    public InputStream open(Source source, long offset) throws IOException {
        return renamed.containsKey(source.location) ? open(source.location, offset) : storage.open(source, offset);
    }

    @Override
    public InputStream open(URI location, long offset) throws IOException {
        Held file = renamed.get(location);
        if (file == null) {
            return storage.open(location, offset);
        }
        return new BulkInput(InputStream.nullInputStream()) {
            private long position = offset;

            @Override
            protected int readSome(byte[] bytes, int from, int length) throws IOException {
                int count = file.channel.read(ByteBuffer.wrap(bytes, from, length), position);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    @Override
    public @Nullable URI parent(URI location) {
        return storage.parent(URI.create(location.toString().replaceFirst("#\\d+$", "")));
    }

    @Override
    public URI locate(String path) {
        return storage.locate(path);
    }

    @Override
    public URI child(URI directory, String name) {
        return storage.child(directory, name);
    }

    @Override
    public List<Entry> list(URI directory) throws IOException {
        return storage.list(directory);
    }

    @Override
    public synchronized void close() throws IOException {
        for (Held file : held.values()) {
            file.channel.close();
        }
    }
}
