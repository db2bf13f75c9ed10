package logtally.formats.codec;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Finds where members of gzip, or frames of zstd, start in the middle of a file: at their magic number, if whole ones follow. */
public final class ArchiveMembers {
    /**
     * An archive inside the text shows through where a block is stored as it is. No such block is this long, so the
     * header of the next one breaks the members that only seem to be the file's.
     */
    private static final int TRIED_BYTES = ZstdFrames.MAX_BLOCK_BYTES + 1;

    private static final int BUFFER_BYTES = 64 << 10;
    private static final int GZIP_MAGIC = 0x1F8B08;
    private static final int ZSTD_MAGIC = 0x28B52FFD;

    private final Codec codec;
    private final int magic;
    private final int magicBytes;
    private final IOFunction<Long, InputStream> storedFrom;

    public ArchiveMembers(Codec codec, IOFunction<Long, InputStream> storedFrom) {
        this.codec = codec;
        this.storedFrom = storedFrom;
        magic = codec == Codec.GZIP ? GZIP_MAGIC : ZSTD_MAGIC;
        magicBytes = codec == Codec.GZIP ? 3 : 4;
    }

    public static boolean canBeFoundIn(Codec codec) {
        return codec == Codec.GZIP || codec == Codec.ZSTD;
    }

    /** The first start from {@code from} on, or {@code to} if there is none before that. */
    public long firstStart(long from, long to) throws IOException {
        int mask = -1 >>> (Integer.SIZE - Byte.SIZE * magicBytes);
        byte[] buffer = new byte[BUFFER_BYTES];
        int lastBytes = 0;
        long start = from - magicBytes;
        try (InputStream in = storedFrom.apply(from)) {
            for (int count; start < to && (count = in.read(buffer)) >= 0; ) {
                for (int at = 0; at < count; at++) {
                    lastBytes = lastBytes << Byte.SIZE | (buffer[at] & 0xFF);
                    start++;
                    if ((lastBytes & mask) == magic && start < to && areWholeAt(start)) {
                        return start;
                    }
                }
            }
        }
        return to;
    }

    /**
     * Whether a start that was found lies inside a member after all. That takes a frame of zstd that ends with another,
     * or a skippable one that holds others; a member of gzip ends with a checksum. It reads the file up to there.
     */
    public boolean isFalseStart(long start) throws IOException {
        try (InputStream stored = storedFrom.apply(0L)) {
            try {
                return codec == Codec.ZSTD && new ZstdFrames(stored).skipFrames(start) > start;
            } catch (IOException damage) {
                return false;
            }
        }
    }

    private boolean areWholeAt(long start) throws IOException {
        try (InputStream stored = storedFrom.apply(start)) {
            try {
                skipMembers(stored);
                return true;
            } catch (IOException noMember) {
                return false;
            }
        }
    }

    private void skipMembers(InputStream stored) throws IOException {
        if (codec == Codec.ZSTD) {
            new ZstdFrames(stored).skipFrames(TRIED_BYTES);
            return;
        }
        try (GzipInput members = new GzipInput(
                CloseShieldInputStream.wrap(stored), BUFFER_BYTES, /* endsFile= */ false, JdkInflater::new)) {
            members.skipMembers(TRIED_BYTES);
        }
    }
}
