package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;

/**
 * Finds the blocks of bzip2 by the 48 bits that begin each, at any bit of a file. Where those stand in a block by chance,
 * as they do once in 32 TiB, its checksum fails. Hadoop's splitting decoder takes a file with no block for an empty one.
 */
public final class Bzip2Blocks {
    private static final long BLOCK_MAGIC = 0x314159265359L;
    private static final long END_MAGIC = 0x177245385090L;
    private static final int MAGIC_BITS = 48;
    private static final long MAGIC_MASK = (1L << MAGIC_BITS) - 1;
    /** That of the largest blocks, which serves for any. */
    private static final String HEADER = "BZh9";

    private static final int MAX_BLOCK_BYTES = 4 << 20;
    private static final int STEP = 64 << 10;

    private final InputStream in;
    private final long firstBit;
    /** The file from {@link #heldOffset} on. */
    private final ByteBuilder held = new ByteBuilder();

    private long heldOffset;
    /** How many of the held bytes have been searched, and the last eight of them. */
    private int searched;

    private long window;
    /** The bit of the file at which the last magic number began; negative before the first. */
    private long magicBit = -1;

    private boolean atEndMagic;
    private long unwritten;
    private int unwrittenBits;

    /** {@code in} stands at {@code offset}. */
    public Bzip2Blocks(InputStream in, long offset) {
        this.in = in;
        heldOffset = offset;
        firstBit = offset * Byte.SIZE;
    }

    /** Goes on to the start of a block, unless it stands at one. False at the end of the file. */
    public boolean findBlock() throws IOException {
        if (magicBit < 0 && !findMagic()) {
            return false;
        }
        while (atEndMagic) {
            long streamEnd = (magicBit + MAGIC_BITS + Integer.SIZE + Byte.SIZE - 1) / Byte.SIZE;
            boolean found = findMagic();
            long fileEnd = heldOffset + held.length();
            if (!found && fileEnd == streamEnd) {
                return false;
            }
            if (!found || magicBit != (streamEnd + HEADER.length()) * Byte.SIZE) {
                throw fileEnd < streamEnd ? new EOFException() : new IOException("it holds bytes that are not bzip2");
            }
        }
        return true;
    }

    /** Of the byte in which the block at hand starts. */
    public long offset() {
        return magicBit / Byte.SIZE;
    }

    /** Passes over the block at hand, and makes an archive that holds it alone. */
    public void copyAsArchive(ByteBuilder archive) throws IOException {
        long start = magicBit;
        if (!findMagic()) {
            throw new EOFException();
        }
        archive.clear().append(HEADER);
        unwrittenBits = 0;
        copyBits(start, magicBit, archive);
        write(END_MAGIC, MAGIC_BITS, archive);
        // The checksum of an archive of one block is the block's.
        copyBits(start + MAGIC_BITS, start + MAGIC_BITS + Integer.SIZE, archive);
        write(0, Byte.SIZE - 1, archive);
    }

    private void copyBits(long from, long to, ByteBuilder archive) {
        for (long bit = from; bit < to; ) {
            int left = Byte.SIZE - (int) (bit % Byte.SIZE);
            int count = (int) Math.min(left, to - bit);
            write(held.bytes()[(int) (bit / Byte.SIZE - heldOffset)] >> (left - count), count, archive);
            bit += count;
        }
    }

    private void write(long value, int bits, ByteBuilder archive) {
        unwritten = (unwritten << bits) | (value & ((1L << bits) - 1));
        for (unwrittenBits += bits; unwrittenBits >= Byte.SIZE; unwrittenBits -= Byte.SIZE) {
            archive.appendByte((int) (unwritten >> (unwrittenBits - Byte.SIZE)));
        }
    }

    /** The bytes from the last magic number on stay held. */
    private boolean findMagic() throws IOException {
        dropBefore(Math.max(heldOffset, offset()));
        while (searched < held.length() || readMore()) {
            window = (window << Byte.SIZE) | (held.bytes()[searched++] & 0xFF);
            for (int shift = 0; shift < Byte.SIZE; shift++) {
                long bits = window >>> shift & MAGIC_MASK;
                long start = (heldOffset + searched) * Byte.SIZE - shift - MAGIC_BITS;
                if ((bits == BLOCK_MAGIC || bits == END_MAGIC) && start >= firstBit) {
                    magicBit = start;
                    atEndMagic = bits == END_MAGIC;
                    return true;
                }
            }
        }
        return false;
    }

    private void dropBefore(long offset) {
        int count = (int) (offset - heldOffset);
        held.dropFirst(count);
        searched -= count;
        heldOffset = offset;
    }

    private boolean readMore() throws IOException {
        if (held.length() > MAX_BLOCK_BYTES) {
            throw new IOException("it holds bytes that are not bzip2");
        }
        int count = in.read(held.reserve(STEP), held.length(), STEP);
        held.setLength(held.length() + Math.max(0, count));
        return count > 0;
    }
}
