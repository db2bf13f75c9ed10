package logtally.formats.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.IOUtils;

/** Follows the frames of zstd (RFC 8878) by their headers. The library's stream does not tell where a frame ends. */
public final class ZstdFrames {
    private static final int MAGIC = 0xFD2FB528;
    private static final int SKIPPABLE_MAGIC = 0x184D2A50;
    private static final int SKIPPABLE_VARIANTS = 0xF;
    private static final int SINGLE_SEGMENT = 0x20;
    private static final int RESERVED = 0x08;
    private static final int HAS_CHECKSUM = 0x04;
    private static final int[] DICTIONARY_ID_BYTES = {0, 1, 2, 4};
    private static final int[] CONTENT_SIZE_BYTES = {0, 2, 4, 8};
    private static final int REPEATED_BYTE_BLOCK = 1;
    private static final int RESERVED_BLOCK = 3;

    public static final int MAX_BLOCK_BYTES = 128 << 10;

    private final BufferedInputStream in;
    private long position;

    ZstdFrames(InputStream stored) {
        in = new BufferedInputStream(stored, MAX_BLOCK_BYTES);
    }

    /** Passes over whole frames, until they have taken so many bytes or the file ends, and returns how many they took. */
    long skipFrames(long leastBytes) throws IOException {
        while (position < leastBytes && ChunkInput.hasMore(in)) {
            int magic = (int) number(Integer.BYTES);
            if ((magic & ~SKIPPABLE_VARIANTS) == SKIPPABLE_MAGIC) {
                skip(number(Integer.BYTES));
            } else {
                require(magic == MAGIC);
                skipFrame();
            }
        }
        return position;
    }

    private void skipFrame() throws IOException {
        int flags = (int) number(1);
        require((flags & RESERVED) == 0);
        int sizeBytes = CONTENT_SIZE_BYTES[flags >> 6];
        // A single segment has no byte for its window, and always has a size.
        int windowAndSizeBytes = (flags & SINGLE_SEGMENT) == 0 ? 1 + sizeBytes : Math.max(1, sizeBytes);
        skip(windowAndSizeBytes + DICTIONARY_ID_BYTES[flags & 3]);
        for (boolean isLast = false; !isLast; ) {
            long header = number(3);
            isLast = (header & 1) != 0;
            long type = (header >> 1) & 3;
            long size = header >> 3;
            require(type != RESERVED_BLOCK && size <= MAX_BLOCK_BYTES);
            skip(type == REPEATED_BYTE_BLOCK ? 1 : size);
        }
        skip((flags & HAS_CHECKSUM) == 0 ? 0 : Integer.BYTES);
    }

    /** Little-endian. */
    private long number(int bytes) throws IOException {
        byte[] number = new byte[Long.BYTES];
        IOUtils.readFully(in, number, 0, bytes);
        position += bytes;
        return EndianUtils.readSwappedLong(number, 0);
    }

    private void skip(long bytes) throws IOException {
        position += bytes;
        IOUtils.skipFully(in, bytes);
    }

    private static void require(boolean isZstd) throws IOException {
        if (!isZstd) {
            throw new IOException("it holds bytes that are not zstd");
        }
    }
}
