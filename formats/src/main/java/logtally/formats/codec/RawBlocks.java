package logtally.formats.codec;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;

/** Unpacks one block that is in memory, in place of what a builder held. Damage is an {@link IOException}. */
public final class RawBlocks {
    private static final int MOST_LZ4_GROWTH = 255;

    private RawBlocks() {}

    public static void snappy(byte[] packed, int length, int limit, ByteBuilder into) throws IOException {
        try {
            int size = SnappyDecompressor.getUncompressedLength(packed, 0);
            if (size < 0 || size > limit) {
                throw new IOException("a snappy block is longer than it may be");
            }
            into.setLength(new SnappyDecompressor()
                    .decompress(packed, 0, length, into.clear().reserve(size), 0, size));
        } catch (MalformedInputException | IllegalArgumentException e) {
            throw new IOException("a block is not snappy", e);
        }
    }

    public static void lz4(ByteBuilder packed, int limit, ByteBuilder into) throws IOException {
        int room = (int) Math.min(limit, (long) MOST_LZ4_GROWTH * packed.length());
        try {
            int size = new Lz4Decompressor()
                    .decompress(packed.bytes(), 0, packed.length(), into.clear().reserve(room), 0, room);
            into.setLength(ChunkInput.checkedLength(size));
        } catch (MalformedInputException e) {
            throw new IOException("a block is not lz4", e);
        }
    }

    /** The block is a whole archive. */
    public static void unpack(Codec codec, byte[] packed, int from, int to, ByteBuilder into) throws IOException {
        try (InputStream in = codec.unpack(new ByteArrayInputStream(packed, from, to - from), to - from + 1)) {
            readAll(in, into);
        } catch (IOException | RuntimeException e) {
            // An EOFException must not pass for a cut in the file, whose block was all there.
            throw new IOException("a block is not " + codec + (e.getMessage() == null ? "" : ": " + e.getMessage()), e);
        }
    }

    public static void readAll(InputStream in, ByteBuilder into) throws IOException {
        ChunkInput.checkedLength(
                ChunkInput.readUpTo(in, ChunkInput.MAX_CHUNK + 1, into).length());
    }
}
