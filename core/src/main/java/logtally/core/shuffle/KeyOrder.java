package logtally.core.shuffle;

import logtally.core.bytes.ByteBuilder;

/** How the keys of a period are ordered among shuffle lines. Either way, the lines themselves are in byte order. */
public enum KeyOrder {
    /** By their bytes, as in stored tallies and the lines of {@code map}. A part holds whole periods, to be stored by itself. */
    PLAIN(0),

    /**
     * Each key is written after a tag, which is some bits of its hash. Keys often share long prefixes and tags do not,
     * so sorting and merging need hardly read the keys. It serves where equal keys only have to meet, and spreads them
     * evenly over the parts.
     */
    TAGGED(4);

    private static final int BITS_PER_BYTE = 6;
    public static final int TAG_BITS = TAGGED.tagBytes * BITS_PER_BYTE;

    public final int tagBytes;

    KeyOrder(int tagBytes) {
        this.tagBytes = tagBytes;
    }

    /** The top bits of the hash, so a table's slots are nearly in the order of their tags. */
    public int tagOf(long keyHash) {
        return tagBytes == 0 ? 0 : (int) (keyHash >>> (Long.SIZE - TAG_BITS));
    }

    /** The bytes are printable, and sort as the tags do. */
    public void appendTag(long keyHash, ByteBuilder line) {
        int tag = tagOf(keyHash);
        for (int left = tagBytes - 1; left >= 0; left--) {
            line.appendByte('0' + ((tag >>> (BITS_PER_BYTE * left)) & ((1 << BITS_PER_BYTE) - 1)));
        }
    }
}
