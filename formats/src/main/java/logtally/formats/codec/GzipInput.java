package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import logtally.formats.storage.BulkInput;

/**
 * Every member of a gzip file (RFC 1952). The JDK's stream can stop silently between members, and takes garbage after
 * one for the end. On 1,276 small logs, Commons Compress 1.28 takes 1.3 times the CPU time, 70 ms of it to load.
 */
final class GzipInput extends BulkInput {
    private static final int MAGIC_AND_DEFLATE = 0x088B1F;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int RESERVED_FLAGS = 0xE0;
    /** The header of bgzip's extra field: the id "BC", and a length of two bytes. */
    private static final int BGZIP_FIELD = 0x00024342;

    private static final int TIME_AND_SYSTEM_BYTES = 6;

    private final PackedBytes in;
    private final Inflater inflater;
    private final boolean endsFile;
    private final CRC32 crc = new CRC32();

    /** How many bytes of the current member have been unpacked. */
    private long memberBytes;

    private boolean inMember;
    private boolean isClosed;

    /** Whether the last header was one of bgzip's, whose files end with an empty member. */
    private boolean isBgzip;

    /** {@code packed} need not reach the end of its file, unless {@code endsFile} says so. */
    GzipInput(InputStream packed, int bufferSize, boolean endsFile, Function<PackedBytes, Inflater> inflaters) {
        super(packed);
        in = new PackedBytes(packed, bufferSize);
        inflater = inflaters.apply(in);
        this.endsFile = endsFile;
    }

    @Override
    protected synchronized int readSome(byte[] bytes, int from, int length) throws IOException {
        if (isClosed) {
            throw new IOException("it is closed"); // Another stream may have the inflater's buffers by now.
        }
        int count = 0;
        while (count == 0 && (inMember || beginMember())) {
            count = readMember(bytes, from, length);
        }
        return count == 0 ? -1 : count;
    }

    /** Checks whole members, until they have taken so many bytes or the file ends. */
    void skipMembers(long leastBytes) throws IOException {
        byte[] unpacked = new byte[in.bytes.length];
        while (inMember || (in.position() < leastBytes && beginMember())) {
            readMember(unpacked, 0, unpacked.length);
        }
    }

    /** May give no bytes. */
    private int readMember(byte[] bytes, int from, int length) throws IOException {
        int count = inflater.inflate(bytes, from, length);
        if (count < 0) {
            endMember();
            return 0;
        }
        crc.update(bytes, from, count);
        memberBytes += count;
        return count;
    }

    /** Passes over the zeros that tapes and block devices pad with. */
    private boolean beginMember() throws IOException {
        while (in.hasMore() && in.bytes[in.next] == 0) {
            in.next++;
        }
        if (!in.hasMore()) {
            if (endsFile && isBgzip && memberBytes > 0) {
                throw new EOFException();
            }
            return false;
        }
        for (int shift = 0; shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
            if (in.number(1) != ((MAGIC_AND_DEFLATE >> shift) & 0xFF)) {
                throw new ZipException("it holds bytes that are not gzip");
            }
        }
        skipHeader((int) in.number(1));
        inflater.begin();
        crc.reset();
        memberBytes = 0;
        inMember = true;
        return true;
    }

    private void skipHeader(int flags) throws IOException {
        if ((flags & RESERVED_FLAGS) != 0) {
            throw new ZipException("unknown flags in a header");
        }
        skipBytes(TIME_AND_SYSTEM_BYTES);
        long extraBytes = (flags & HAS_EXTRA) == 0 ? 0 : in.number(2);
        int fieldStart = (int) Math.min(extraBytes, Integer.BYTES);
        isBgzip = in.number(fieldStart) == BGZIP_FIELD;
        skipBytes(extraBytes - fieldStart);
        int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT));
        while (texts > 0) {
            texts -= in.number(1) == 0 ? 1 : 0;
        }
        skipBytes((flags & HAS_HEADER_CRC) == 0 ? 0 : 2);
    }

    private void endMember() throws IOException {
        if (in.number(4) != crc.getValue() || in.number(4) != (memberBytes & 0xFFFF_FFFFL)) {
            throw new ZipException(Inflater.DAMAGE);
        }
        inMember = false;
    }

    private void skipBytes(long count) throws IOException {
        for (long left = count; left > 0; left--) {
            in.number(1);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            super.close(); // First, since it ends a read that waits for a pipe.
        } finally {
            closeInflater();
        }
    }

    private synchronized void closeInflater() {
        if (!isClosed) {
            isClosed = true;
            inflater.close();
        }
    }
}
