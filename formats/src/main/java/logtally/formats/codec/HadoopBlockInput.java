package logtally.formats.codec;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;

/**
 * What Hadoop's SnappyCodec and Lz4Codec write: blocks, each its unpacked length and then packed chunks after their
 * lengths. Nothing names the codec, so the first chunk is tried.
 */
final class HadoopBlockInput extends ChunkInput {
    private final DataInputStream in;
    private final ByteBuilder packed = new ByteBuilder();
    private int leftInBlock;
    private boolean isSnappy;
    private boolean isLz4;

    /** {@code in} must support marks. */
    HadoopBlockInput(InputStream in) {
        super(in);
        this.in = new DataInputStream(in);
    }

    /** Whether the first chunk of these bytes unpacks. */
    static boolean hasFirstChunk(byte[] start) {
        try (InputStream trial = new HadoopBlockInput(new ByteArrayInputStream(start))) {
            return trial.read() >= 0;
        } catch (IOException notAChunk) {
            return false;
        }
    }

    @Override
    protected boolean nextChunk(ByteBuilder into) throws IOException {
        if (leftInBlock == 0) {
            if (!hasMore(in)) {
                return false;
            }
            leftInBlock = checkedLength(in.readInt());
            return true;
        }
        readFully(in, in.readInt(), packed);
        if (!isSnappy && !isLz4) {
            isSnappy = unpacksAsSnappy(into);
            isLz4 = !isSnappy;
        }
        if (isLz4) {
            RawBlocks.lz4(packed, leftInBlock, into);
        } else if (into.length() == 0) {
            RawBlocks.snappy(packed.bytes(), packed.length(), leftInBlock, into);
        }
        leftInBlock -= into.length();
        return true;
    }

    private boolean unpacksAsSnappy(ByteBuilder into) {
        try {
            RawBlocks.snappy(packed.bytes(), packed.length(), leftInBlock, into);
            return true;
        } catch (IOException notSnappy) {
            return false;
        }
    }
}
