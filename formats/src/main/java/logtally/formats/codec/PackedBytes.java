package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The buffered input of a gzip file, which its headers and its {@link Inflater} take turns at. */
final class PackedBytes {
    /** ISA-L reads ahead by up to so many bytes, and gives them back at a member's end. */
    private static final int KEPT_BYTES = Long.BYTES;

    /** {@code bytes[next..end)} is not yet used. */
    byte[] bytes;

    int next;
    int end;
    boolean hasEnded;

    private final InputStream in;
    private long bytesRead;

    PackedBytes(InputStream in, int bufferSize) {
        this.in = in;
        bytes = new byte[KEPT_BYTES + bufferSize];
    }

    long position() {
        return bytesRead - available();
    }

    int available() {
        return end - next;
    }

    boolean hasMore() throws IOException {
        if (next == end && !hasEnded) {
            moveTo(bytes);
            read();
        }
        return next < end;
    }

    /** Goes on in that buffer, which may be the present one, and fills it as far as the input goes. */
    void readAhead(byte[] buffer) throws IOException {
        moveTo(buffer);
        while (end < bytes.length && !hasEnded) {
            read();
        }
    }

    private void moveTo(byte[] buffer) {
        int from = Math.max(0, next - KEPT_BYTES);
        System.arraycopy(bytes, from, buffer, 0, end - from);
        bytes = buffer;
        next -= from;
        end -= from;
    }

    private void read() throws IOException {
        int count = in.read(bytes, end, bytes.length - end);
        hasEnded = count < 0;
        end += Math.max(0, count);
        bytesRead += Math.max(0, count);
    }

    /** Takes a little-endian number of so many bytes. */
    long number(int length) throws IOException {
        long value = 0;
        for (int index = 0; index < length; index++) {
            if (!hasMore()) {
                throw new EOFException();
            }
            value |= (bytes[next++] & 0xFFL) << (index * Byte.SIZE);
        }
        return value;
    }
}
