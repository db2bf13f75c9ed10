package logtally.formats.codec;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.storage.BulkInput;

/** A stream whose bytes are worked out a chunk at a time. */
public abstract class ChunkInput extends BulkInput {
    /** The most that a file may ask to have in memory at once. Writers' blocks are a few MiB at most. */
    public static final int MAX_CHUNK = 128 << 20;

    private static final int READ_STEP = 1 << 20;

    private final ByteBuilder chunk = new ByteBuilder();
    private int next;
    private boolean ended;

    protected ChunkInput(Closeable underlying) {
        super(underlying);
    }

    /** Appends the next chunk, which may be empty. Returns false if it was the last. */
    protected abstract boolean nextChunk(ByteBuilder into) throws IOException;

    @Override
    protected final int readSome(byte[] bytes, int from, int length) throws IOException {
        while (next == chunk.length() && !ended) {
            next = 0;
            ended = !nextChunk(chunk.clear());
        }
        int count = Math.min(length, chunk.length() - next);
        System.arraycopy(chunk.bytes(), next, bytes, from, count);
        next += count;
        return count == 0 ? -1 : count;
    }

    public static int checkedLength(long length) throws IOException {
        if (length < 0 || length > MAX_CHUNK) {
            throw new IOException("it has a block of " + length + " bytes, and the limit is " + MAX_CHUNK);
        }
        return (int) length;
    }

    /** Replaces the builder's content by so many bytes. It grows as they come, since damage can claim any length. */
    public static ByteBuilder readFully(InputStream in, long length, ByteBuilder into) throws IOException {
        if (readUpTo(in, checkedLength(length), into).length() < length) {
            throw new EOFException();
        }
        return into;
    }

    public static ByteBuilder readUpTo(InputStream in, int limit, ByteBuilder into) throws IOException {
        into.clear();
        int count = 0;
        while (count >= 0 && into.length() < limit) {
            int room = Math.min(limit - into.length(), READ_STEP);
            count = in.read(into.reserve(room), into.length(), room);
            into.setLength(into.length() + Math.max(0, count));
        }
        return into;
    }

    /** Whether a stream that supports marks has another byte. */
    public static boolean hasMore(InputStream in) throws IOException {
        in.mark(1);
        boolean more = in.read() >= 0;
        in.reset();
        return more;
    }
}
