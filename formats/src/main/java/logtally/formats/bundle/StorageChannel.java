package logtally.formats.bundle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.StoredInput;
import org.jspecify.annotations.Nullable;

/**
 * Random access to a file on any storage, a page at a time. I/O errors are thrown as a {@link Failure}, so that the zip
 * library does not take them for damage.
 */
final class StorageChannel implements SeekableByteChannel {
    private static final int PAGE_BYTES = 256 << 10;

    private final ReadableStorage storage;
    private final Source file;
    private final byte[] page = new byte[PAGE_BYTES];
    private long pageStart = -1;
    private int pageLength;
    private long position;
    private @Nullable StoredInput in;
    private boolean open = true;

    StorageChannel(ReadableStorage storage, Source file) {
        this.storage = storage;
        this.file = file;
    }

    @Override
    public int read(ByteBuffer into) {
        if (position >= file.size) {
            return -1;
        }
        int offset = (int) (position % PAGE_BYTES);
        if (position - offset != pageStart) {
            load(position - offset);
        }
        int count = Math.min(into.remaining(), pageLength - offset);
        into.put(page, offset, count);
        position += count;
        return count;
    }

    private void load(long start) {
        try {
            if (in == null || in.position() != start) {
                closeStream();
                in = new StoredInput(file, storage.open(file, start), start);
            }
            pageLength = in.readNBytes(page, 0, (int) Math.min(PAGE_BYTES, file.size - start));
            pageStart = start;
        } catch (IOException e) {
            throw Failure.io("cannot read " + file, e);
        }
    }

    private void closeStream() throws IOException {
        if (in != null) {
            in.close();
            in = null;
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) throws IOException {
        if (newPosition < 0) {
            throw new IOException("an offset lies before the start");
        }
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return file.size;
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        closeStream();
    }
}
