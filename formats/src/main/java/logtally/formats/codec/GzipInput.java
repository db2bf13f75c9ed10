package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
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
    /** "BC", and that two bytes of data follow. */
    private static final int BGZIP_FIELD = 0x00024342;

    private static final int TIME_AND_SYSTEM_BYTES = 6;

    private final InputStream in;
    private final boolean endsFile;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    /** {@code packed[next..end)} is not yet used. */
    private final byte[] packed;

    private int next;
    private int end;
    private long bytesRead;
    private boolean inMember;

    /** Whether the last header was one of bgzip's, whose files end with an empty member. */
    private boolean isBgzip;

    /** {@code in} need not reach the end of its file, unless {@code endsFile} says so. */
    GzipInput(InputStream in, int bufferSize, boolean endsFile) {
        super(in);
        packed = new byte[bufferSize];
        this.in = in;
        this.endsFile = endsFile;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count = -1;
        while (count < 0 && (inMember || beginMember())) {
            count = readMember(bytes, from, length);
        }
        return count;
    }

    /** Checks whole members, until they have taken so many bytes or the file ends. */
    void skipMembers(long leastBytes) throws IOException {
        byte[] unpacked = new byte[packed.length];
        while (inMember || (bytesRead - (end - next) < leastBytes && beginMember())) {
            readMember(unpacked, 0, unpacked.length);
        }
    }

    /** -1 once the member has ended. */
    private int readMember(byte[] bytes, int from, int length) throws IOException {
        while (!inflater.finished()) {
            int count = inflate(bytes, from, length);
            if (count > 0) {
                crc.update(bytes, from, count);
                return count;
            }
            if (!inflater.finished() && !hasMore()) {
                throw new EOFException();
            }
        }
        endMember();
        return -1;
    }

    private int inflate(byte[] bytes, int from, int length) throws ZipException {
        long before = inflater.getBytesWritten();
        inflater.setInput(packed, next, end - next);
        try {
            return inflater.inflate(bytes, from, length);
        } catch (DataFormatException e) {
            // What came before the damage is handed over first; the next call fails again, with nothing.
            if (inflater.getBytesWritten() == before) {
                throw new ZipException(e.getMessage());
            }
            return (int) (inflater.getBytesWritten() - before);
        } finally {
            next = end - inflater.getRemaining();
        }
    }

    /** Passes over the zeros that tapes and block devices pad with. */
    private boolean beginMember() throws IOException {
        while (hasMore() && packed[next] == 0) {
            next++;
        }
        if (!hasMore()) {
            if (endsFile && isBgzip && inflater.getBytesWritten() > 0) {
                throw new EOFException();
            }
            return false;
        }
        for (int shift = 0; shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
            if (number(1) != ((MAGIC_AND_DEFLATE >> shift) & 0xFF)) {
                throw new ZipException("it holds bytes that are not gzip");
            }
        }
        skipHeader((int) number(1));
        inflater.reset();
        crc.reset();
        inMember = true;
        return true;
    }

    private void skipHeader(int flags) throws IOException {
        if ((flags & RESERVED_FLAGS) != 0) {
            throw new ZipException("unknown flags in a header");
        }
        skipBytes(TIME_AND_SYSTEM_BYTES);
        long extraBytes = (flags & HAS_EXTRA) == 0 ? 0 : number(2);
        int fieldStart = (int) Math.min(extraBytes, Integer.BYTES);
        isBgzip = number(fieldStart) == BGZIP_FIELD;
        skipBytes(extraBytes - fieldStart);
        int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT));
        while (texts > 0) {
            texts -= number(1) == 0 ? 1 : 0;
        }
        skipBytes((flags & HAS_HEADER_CRC) == 0 ? 0 : 2);
    }

    private void endMember() throws IOException {
        if (number(4) != crc.getValue() || number(4) != (inflater.getBytesWritten() & 0xFFFF_FFFFL)) {
            throw new ZipException("its checksum is wrong");
        }
        inMember = false;
    }

    private void skipBytes(long count) throws IOException {
        for (long left = count; left > 0; left--) {
            number(1);
        }
    }

    /** Little-endian. */
    private long number(int bytes) throws IOException {
        long value = 0;
        for (int index = 0; index < bytes; index++) {
            if (!hasMore()) {
                throw new EOFException();
            }
            value |= (packed[next++] & 0xFFL) << (index * Byte.SIZE);
        }
        return value;
    }

    private boolean hasMore() throws IOException {
        if (next == end) {
            next = 0;
            end = Math.max(0, in.read(packed));
            bytesRead += end;
        }
        return next < end;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        super.close();
    }
}
