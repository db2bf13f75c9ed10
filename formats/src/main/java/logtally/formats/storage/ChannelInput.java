package logtally.formats.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Reads a file or pipe through a page-aligned direct buffer, which takes a third of the system time of a heap one. Mapping
 * the file is no faster. A foreign call could read straight into the heap, but a slow disk would then hold up the collector.
 */
public final class ChannelInput extends BulkInput {
    private static final int PAGE = 4096;
    private static final int BUFFER_SIZE = 128 << 10;

    /** Holds nothing between reads, so a stream may pass from thread to thread. */
    private static final ThreadLocal<ByteBuffer> BUFFER = new ThreadLocal<>();

    private final FileChannel channel;

    public ChannelInput(FileChannel channel) {
        super(channel);
        this.channel = channel;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        ByteBuffer buffer = threadBuffer();
        int count = channel.read(buffer.clear().limit(Math.min(length, BUFFER_SIZE)));
        if (count > 0) {
            buffer.flip().get(bytes, from, count);
        }
        return count;
    }

    private static ByteBuffer threadBuffer() {
        ByteBuffer buffer = BUFFER.get();
        if (buffer == null) {
            buffer = ByteBuffer.allocateDirect(BUFFER_SIZE + PAGE).alignedSlice(PAGE);
            BUFFER.set(buffer);
        }
        return buffer;
    }
}
