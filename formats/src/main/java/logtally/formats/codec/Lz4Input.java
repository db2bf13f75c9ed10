package logtally.formats.codec;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;
import org.apache.commons.codec.digest.XXHash32;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.io.IOUtils;

/**
 * Every frame of an lz4 file, legacy ones too, over aircompressor's blocks. Commons Compress is far slower,
 * and lz4-java refuses the linked blocks that the C library writes by default.
 */
final class Lz4Input extends ChunkInput {
    private static final int MAGIC = 0x184D2204;
    private static final int LEGACY_MAGIC = 0x184C2102;
    /** With any last four bits. */
    private static final int SKIPPABLE_MAGIC = 0x184D2A50;

    private static final int VERSION_BITS = 0xC0;
    private static final int VERSION = 0x40;
    private static final int INDEPENDENT_BLOCKS = 0x20;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int DICTIONARY = 0x01;

    private static final int LEGACY_BLOCK = 8 << 20;
    private static final int MAX_PACKED_LEGACY_BLOCK = LEGACY_BLOCK + LEGACY_BLOCK / 255 + 16;
    /** How far back a block may refer. */
    private static final int WINDOW = 64 << 10;
    /** In a token, this count of literals says that more is added by the next bytes. */
    private static final int MANY_LITERALS = 15;

    private final DataInputStream in;
    private final XXHash32 contentHash = new XXHash32();
    private final ByteBuilder packed = new ByteBuilder();
    /** The end of the frame so far, if its blocks are linked. */
    private final ByteBuilder history = new ByteBuilder();

    private final ByteBuilder withHistory = new ByteBuilder();
    private boolean inFrame;
    private boolean inLegacyFrame;

    /** Nothing marks the end of a legacy frame, but a full block that ends in the middle of a line is not its last. */
    private boolean awaitsLegacyBlock;

    private int flags;
    private int maxBlock;

    /** {@code in} must support marks. */
    Lz4Input(InputStream in) {
        super(in);
        this.in = new DataInputStream(in);
    }

    @Override
    protected boolean nextChunk(ByteBuilder into) throws IOException {
        if (!inFrame && !hasMore(in)) {
            if (awaitsLegacyBlock) {
                throw new EOFException();
            }
            return false;
        }
        awaitsLegacyBlock = false;
        int word = readInt();
        if (inFrame && word != 0) {
            readBlock(word & Integer.MAX_VALUE, word < 0, into);
        } else if (inFrame) {
            inFrame = false;
            check(has(CONTENT_CHECKSUM), contentHash);
        } else if (word == MAGIC || word == LEGACY_MAGIC) {
            inLegacyFrame = word == LEGACY_MAGIC;
            if (!inLegacyFrame) {
                readDescriptor();
            }
        } else if ((word & ~0xF) == SKIPPABLE_MAGIC) {
            IOUtils.skipFully(in, Integer.toUnsignedLong(readInt()));
        } else if (inLegacyFrame && word > 0 && word <= MAX_PACKED_LEGACY_BLOCK) {
            RawBlocks.lz4(readFully(in, word, packed), LEGACY_BLOCK, into);
            awaitsLegacyBlock = into.length() == LEGACY_BLOCK && into.bytes()[LEGACY_BLOCK - 1] != '\n';
        } else {
            throw new IOException("it holds bytes that are not lz4");
        }
        return true;
    }

    private void readDescriptor() throws IOException {
        flags = in.readUnsignedByte();
        int sizeCode = in.readUnsignedByte();
        if ((flags & VERSION_BITS) != VERSION || has(DICTIONARY)) {
            throw new IOException("it needs a dictionary or a later version of lz4");
        }
        readFully(in, has(CONTENT_SIZE) ? Long.BYTES : 0, packed);
        XXHash32 hash = new XXHash32();
        hash.update(flags);
        hash.update(sizeCode);
        hash.update(packed.bytes(), 0, packed.length());
        if (in.readByte() != (byte) (hash.getValue() >> Byte.SIZE)) {
            throw new IOException("its header's checksum is wrong");
        }
        maxBlock = 1 << (8 + 2 * (sizeCode >> 4 & 7));
        contentHash.reset();
        history.clear();
        inFrame = true;
    }

    private void readBlock(int length, boolean isStored, ByteBuilder into) throws IOException {
        if (length > maxBlock) {
            throw new IOException("a block is longer than its frame allows");
        }
        boolean isCut = readUpTo(in, length, packed).length() < length;
        if (!isCut && has(BLOCK_CHECKSUMS)) {
            XXHash32 hash = new XXHash32();
            hash.update(packed.bytes(), 0, length);
            check(true, hash);
        }
        if (isStored) {
            into.append(packed.bytes(), 0, packed.length());
        } else {
            unpack(isCut, into);
        }
        if (has(CONTENT_CHECKSUM)) {
            contentHash.update(into.bytes(), 0, into.length());
        }
        if (!has(INDEPENDENT_BLOCKS)) {
            history.append(into.bytes(), Math.max(0, into.length() - WINDOW), into.length());
            history.dropFirst(Math.max(0, history.length() - WINDOW));
        }
    }

    private void unpack(boolean isCut, ByteBuilder into) throws IOException {
        ByteBuilder block = history.length() == 0 ? packed : afterHistory();
        if (isCut) {
            unpackPart(block, into);
        } else {
            RawBlocks.lz4(block, history.length() + maxBlock, into);
        }
        into.dropFirst(Math.min(history.length(), into.length()));
    }

    /** The decoder knows no history, so that is put before the block's first literals, as more of them. */
    private ByteBuilder afterHistory() throws IOException {
        byte[] bytes = packed.bytes();
        int literals = (bytes[0] & 0xFF) >> 4;
        int at = 1;
        for (boolean more = literals == MANY_LITERALS; more && at < packed.length(); at++) {
            literals += bytes[at] & 0xFF;
            more = bytes[at] == (byte) 0xFF;
        }
        if (at > packed.length()) {
            throw new EOFException();
        }
        literals += history.length();
        withHistory.clear().appendByte((Math.min(literals, MANY_LITERALS) << 4) | (bytes[0] & 0xF));
        for (int rest = literals - MANY_LITERALS; rest >= 0; rest -= 0xFF) {
            withHistory.appendByte(Math.min(rest, 0xFF));
        }
        return withHistory.append(history.bytes(), 0, history.length()).append(bytes, at, packed.length());
    }

    /** Only the slower decoder gives the start of a block, for {@code --salvage}. The next read meets the cut. */
    private void unpackPart(ByteBuilder block, ByteBuilder into) {
        try (InputStream part =
                new BlockLZ4CompressorInputStream(new ByteArrayInputStream(block.bytes(), 0, block.length()))) {
            readUpTo(part, history.length() + maxBlock, into);
        } catch (IOException | IllegalArgumentException atTheCut) {
            // What came before it has been kept.
        }
    }

    private void check(boolean isWritten, XXHash32 hash) throws IOException {
        if (isWritten && readInt() != (int) hash.getValue()) {
            throw new IOException("its checksum is wrong");
        }
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int readInt() throws IOException {
        return Integer.reverseBytes(in.readInt());
    }
}
