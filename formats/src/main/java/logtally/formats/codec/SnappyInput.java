package logtally.formats.codec;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import logtally.core.bytes.ByteBuilder;

/** Snappy's framing format. The stream of aircompressor takes a cut in a chunk that it skips for the end. */
final class SnappyInput extends ChunkInput {
    private static final int PACKED = 0;
    private static final int STORED = 1;
    private static final int FIRST_SKIPPABLE = 0x80;
    private static final int MAX_BLOCK = 64 << 10;
    private static final int CHECKSUM_ROTATION = 15;
    private static final int CHECKSUM_OFFSET = 0xA282EAD8;

    private final DataInputStream in;
    private final ByteBuilder packed = new ByteBuilder();
    private final CRC32C checksum = new CRC32C();

    /** {@code in} must support marks. */
    SnappyInput(InputStream in) {
        super(in);
        this.in = new DataInputStream(in);
    }

    @Override
    protected boolean nextChunk(ByteBuilder into) throws IOException {
        if (!hasMore(in)) {
            return false;
        }
        int header = Integer.reverseBytes(in.readInt());
        int type = header & 0xFF;
        int length = header >>> Byte.SIZE;
        if (type >= FIRST_SKIPPABLE) {
            readFully(in, length, packed);
            return true;
        }
        if (type != PACKED && type != STORED) {
            throw new IOException("it holds bytes that are not snappy");
        }
        int expected = Integer.reverseBytes(in.readInt());
        readFully(in, length - (long) Integer.BYTES, type == STORED ? into : packed);
        if (type == PACKED) {
            RawBlocks.snappy(packed.bytes(), packed.length(), MAX_BLOCK, into);
        }
        checksum.reset();
        checksum.update(into.bytes(), 0, into.length());
        if (Integer.rotateRight((int) checksum.getValue(), CHECKSUM_ROTATION) + CHECKSUM_OFFSET != expected) {
            throw new IOException("its checksum is wrong");
        }
        return true;
    }
}
