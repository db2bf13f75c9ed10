package logtally.formats.read;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;

/** Finds where members of gzip, or frames of zstd, start in the middle of a file: at their magic number, if what follows unpacks. */
final class ArchiveMembers {
    /** Chance bytes fail long before this. If they did not, the piece that ends at them would fail as cut short. */
    private static final int TRIED_BYTES = 256 << 10;

    private static final int BUFFER_BYTES = 64 << 10;
    private static final int GZIP_MAGIC = 0x1F8B08;
    private static final int ZSTD_MAGIC = 0x28B52FFD;

    private final Codec codec;
    private final int magic;
    private final int magicBytes;
    private final IOFunction<Long, InputStream> storedFrom;

    ArchiveMembers(Codec codec, IOFunction<Long, InputStream> storedFrom) {
        this.codec = codec;
        this.storedFrom = storedFrom;
        magic = codec == Codec.GZIP ? GZIP_MAGIC : ZSTD_MAGIC;
        magicBytes = codec == Codec.GZIP ? 3 : 4;
    }

    static boolean canBeFoundIn(Codec codec) {
        return codec == Codec.GZIP || codec == Codec.ZSTD;
    }

    /** The first start from {@code from} on, or {@code to} if there is none before that. */
    long firstStart(long from, long to) throws IOException {
        int mask = -1 >>> (Integer.SIZE - Byte.SIZE * magicBytes);
        byte[] buffer = new byte[BUFFER_BYTES];
        int lastBytes = 0;
        long start = from - magicBytes;
        try (InputStream in = storedFrom.apply(from)) {
            for (int count; start < to && (count = in.read(buffer)) >= 0; ) {
                for (int at = 0; at < count; at++) {
                    lastBytes = lastBytes << Byte.SIZE | (buffer[at] & 0xFF);
                    start++;
                    if ((lastBytes & mask) == magic && start < to && unpacksAt(start)) {
                        return start;
                    }
                }
            }
        }
        return to;
    }

    private boolean unpacksAt(long start) throws IOException {
        try (InputStream stored = storedFrom.apply(start)) {
            try (InputStream text = codec.unpack(stored)) {
                text.readNBytes(TRIED_BYTES);
                return true;
            } catch (IOException noMember) {
                return false;
            }
        }
    }
}
