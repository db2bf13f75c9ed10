package logtally.formats.read;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.bundle.BundleKind;
import logtally.formats.codec.FileSignature;
import logtally.formats.content.ContentInput;
import logtally.formats.find.InputFinder;
import logtally.formats.split.BlockReader;
import logtally.formats.split.Pieces;
import logtally.formats.storage.ChannelInput;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.Storage;
import logtally.formats.storage.StoredInput;
import logtally.formats.web.WebInputs;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Opens sources, whatever they are packed or encoded in. Safe for many threads, each with a source of its own. */
public final class SourceReader implements Closeable {
    /** With {@code --max-line}, more than looking into a source ever reads, unless it skips an overlong first line. */
    private static final int MAX_LOOKED_AT_BYTES = 48 << 20;

    /** A smaller file is not worth opening again to see whether it can be cut. */
    private static final long LEAST_CUT_BYTES = 1 << 20;

    private final ReadableStorage storage;
    private final @Nullable WebInputs web;
    private final Reading reading;
    private final int blockSize;
    private final InputStream stdin;
    private final Map<URI, ReplayablePipe> pipes = new ConcurrentHashMap<>();

    /** The sources that {@link SourceCursor}s stand at. */
    private final Map<Object, ReplayablePipe> streams = new ConcurrentHashMap<>();

    /** For the members of a plan that another pass has listed. */
    private @Nullable SourceCursor bundleCursor;

    private @Nullable URI bundleLocation;

    /** Standard input is read only if a source stands for it, and is never closed. */
    public SourceReader(ReadableStorage storage, Reading reading, int blockSize, InputStream stdin) {
        this(storage, null, reading, blockSize, stdin);
    }

    /** {@code web} is where the URLs among the sources came from. */
    public SourceReader(
            ReadableStorage storage, @Nullable WebInputs web, Reading reading, int blockSize, InputStream stdin) {
        this.storage = storage;
        this.web = web;
        this.reading = reading;
        this.blockSize = blockSize;
        this.stdin =
                stdin instanceof FileInputStream ? new ChannelInput(((FileInputStream) stdin).getChannel()) : stdin;
    }

    /** As {@link Source#plain}, from the first bytes. Fails for a file that cannot be read, but unpacks no archive. */
    public boolean isPlain(Source source) {
        if (source.isPipe()) {
            return false;
        }
        try (ContentInput content = new ContentInput(source, stored(source, 0, true))) {
            if (content.signature().codec() != null) {
                return false;
            }
            content.addLayers(reading);
            return content.isPlain();
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    /** Whether a file is an archive, from its first few bytes. */
    public boolean isPacked(Source source) {
        try (ContentInput content = new ContentInput(source, stored(source, 0, true))) {
            return content.signature().codec() != null;
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    /** Whether a file that is not plain may be ORC, whose library needs Hadoop's classes. */
    public boolean mayBeOrc(Source source) {
        try (ContentInput content = new ContentInput(source, stored(source.outermost(), 0, true))) {
            return content.signature().mayBeOrc();
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    /** Takes nothing away from a pipe. A damaged archive gives what it has, and fails only when it is read. */
    public Head head(Source source) {
        try (ContentInput content = ContentInput.sniff(source, stored(source, 0, true), reading)) {
            return HeadReader.read(content, reading.maxLine);
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    /** As {@link #head}, but null for a tar or a zip. Without {@code needsLines}, it tells only what {@link #isPlain} does. */
    public @Nullable Head headUnlessBundle(Source source, boolean needsLines) {
        try (ContentInput content = new ContentInput(source, stored(source, 0, true))) {
            if (bundleKind(content) != null) {
                return null;
            }

            if (needsLines || content.isPlain()) {
                content.addLayers(reading);
            }
            return needsLines
                    ? HeadReader.read(content, reading.maxLine)
                    : new Head(new byte[0], 0, false, content.isPlain());
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    private static @Nullable BundleKind bundleKind(ContentInput content) throws IOException {
        content.unpack();
        long size = content.source.size;
        return BundleKind.of(content.bytes(), size > 0 && content.isPlain() ? size : Long.MAX_VALUE);
    }

    /** Null if it is no bundle, and then nothing is taken away from it. */
    @Nullable
    OpenBundle openBundle(Source source) throws IOException {
        BundleKind kind;
        try (ContentInput content = new ContentInput(source, stored(source, 0, true))) {
            kind = bundleKind(content);
        }
        if (kind == null) {
            return null;
        }
        StoredInput stored = stored(source, 0, false);
        stored.isReadWhole = true;
        ContentInput content = new ContentInput(source, stored);
        try {
            content.unpack();
            return new OpenBundle(kind, content, storage);
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    /** The members of a bundle that no cursor stands at must be opened by one thread, in the order of the bundle. */
    public BlockReader open(Slice slice) {
        if (slice.isStoredRange()) {
            return new BlockReader(slice, new Pieces(storage, reading).open(slice), reading, blockSize);
        }
        if (slice.source.member != null && !streams.containsKey(keyOf(slice.source))) {
            skipTo(slice.source, slice.source.member.path);
        }
        BlockReader blocks =
                new BlockReader(slice, contentAt(slice.source, BlockReader.startOf(slice)), reading, blockSize);
        try {
            blocks.moveEndsToBorders(offset -> contentAt(slice.source, offset), reading.maxLine);
            return blocks;
        } catch (IOException e) {
            blocks.close();
            throw cannotRead(slice.source, e);
        }
    }

    private synchronized void skipTo(Source member, String path) {
        if (bundleCursor == null || !member.location.equals(bundleLocation)) {
            closeBundle();
            bundleCursor = sourcesIn(member.outermost());
            bundleLocation = member.location;
        }
        if (!bundleCursor.skipTo(path)) {
            throw Failure.run("cannot read " + member + ": its archive changed while it was being read");
        }
    }

    private synchronized void closeBundle() {
        try {
            if (bundleCursor != null) {
                bundleCursor.close();
            }
        } catch (IOException e) {
            throw Failure.io("cannot close " + bundleLocation, e);
        }
    }

    /** The same slice, which is a whole source, with leave to cut it if it is large CSV, bzip2, a container or a table. */
    public Slice allowingCuts(Slice whole) {
        boolean isWorthLooking =
                whole.source.size >= LEAST_CUT_BYTES && !whole.isSplittable() && !whole.source.isStreamed();
        return isWorthLooking ? new Pieces(storage, reading).allowCuts(whole) : whole;
    }

    /** The bytes that offsets count. Damage is a {@link Failure} where they end, unless it is salvaged. */
    public InputStream content(Source source) {
        ContentInput content = contentAt(source, 0);
        return reading.salvage ? content.bytes() : content;
    }

    /** Copies all the bytes of a pipe or a URL, as they come, to a file, and returns the source that reads the copy. */
    public Source spool(Source pipe, Storage target, URI copy) {
        try (InputStream in = stored(pipe, 0, false);
                OutputStream out = target.create(copy)) {
            return pipe.copiedTo(copy, IOUtils.copy(in, out, Block.DEFAULT_SIZE));
        } catch (IOException e) {
            throw Failure.io("cannot copy " + pipe + " to " + copy, e);
        }
    }

    /** As {@link #spool}, for a source that may be streamed. Null for a URL that is passed over. */
    public @Nullable Source copy(Source once, Storage target, URI copy) {
        Source bytes = once.isUrl() ? fetch(once) : once.unstreamed();
        if (bytes == null) {
            return null;
        }
        try {
            return spool(bytes, target, copy);
        } finally {
            release(bytes);
        }
    }

    public SourceCursor sourcesIn(Source streamed) {
        return new SourceCursor(this, streamed, reading.salvage);
    }

    /** How many threads should read the streamed inputs, given how many count. */
    public int streamingThreads(int workers) {
        return web == null ? workers : web.readers();
    }

    /** The body of a URL, which can be read until it is {@linkplain #release released}. Null if it is passed over. */
    public @Nullable Source fetch(Source url) {
        try {
            WebInputs.Body body = requireNonNull(web).open(url, SourceReader::isText);
            return body == null ? null : hold(new Source(url.name, url.location, 0, body.modifiedMillis), body);
        } catch (IOException e) {
            throw cannotRead(url, e);
        }
    }

    private static boolean isText(byte[] start) {
        FileSignature signature = new FileSignature(start);
        return signature.codec() == null
                && !signature.isParquet()
                && !signature.isOrc()
                && !signature.isAvro()
                && !signature.isSequenceFile()
                && BundleKind.of(start) == null;
    }

    Source hold(Source source, InputStream bytes) {
        streams.put(keyOf(source), new ReplayablePipe(bytes, (long) reading.maxLine + MAX_LOOKED_AT_BYTES));
        return source;
    }

    public void release(Source source) {
        ReplayablePipe stream = streams.remove(keyOf(source));
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw Failure.io("cannot close " + source, e);
        }
    }

    private static Object keyOf(Source source) {
        return source.member == null ? source.location : List.of(source.location, source.member.path);
    }

    private ContentInput contentAt(Source source, long offset) {
        try {
            StoredInput stored = stored(source, offset, false);
            stored.isReadWhole = true;
            if (source.plain) {
                stored.stopAtPlannedSize();
                return new ContentInput(source, stored);
            }
            return ContentInput.sniff(source, stored, reading);
        } catch (IOException e) {
            throw cannotRead(source, e);
        }
    }

    private StoredInput stored(Source source, long offset, boolean willBeReadAgain) throws IOException {
        if (source.isStreamed()) {
            throw Failure.usage(source + " is a URL or a bundle, which this command does not read");
        }
        ReplayablePipe once = source.isPipe() ? pipe(source) : streams.get(keyOf(source));
        if (once == null) {
            return StoredInput.ofFile(storage, source, offset);
        }
        StoredInput stored = new StoredInput(source, once.replay(willBeReadAgain), offset);
        stored.ranges = once.ranges;
        return stored;
    }

    /** Opening a FIFO waits for its writer, so no lock is held meanwhile. */
    private ReplayablePipe pipe(Source source) throws IOException {
        ReplayablePipe pipe = pipes.get(source.location);
        if (pipe == null) {
            boolean isStdin = source.location.equals(InputFinder.STANDARD_INPUT);
            pipe = new ReplayablePipe(isStdin ? stdin : storage.open(source.location, 0), Long.MAX_VALUE);
            pipes.put(source.location, pipe);
        }
        return pipe;
    }

    private static Failure cannotRead(Source source, IOException cause) {
        return Failure.io("cannot read " + source, cause);
    }

    /** Closes the named pipes, and the last bundle. */
    @Override
    public void close() {
        closeBundle();
        pipes.remove(InputFinder.STANDARD_INPUT);
        try {
            for (ReplayablePipe pipe : pipes.values()) {
                pipe.close();
            }
        } catch (IOException e) {
            throw Failure.io("cannot close a pipe", e);
        }
    }
}
