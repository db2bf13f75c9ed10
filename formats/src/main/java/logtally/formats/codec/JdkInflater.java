package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.ZipException;

/** The JDK's zlib, which runs anywhere. */
final class JdkInflater implements Inflater {
    private final java.util.zip.Inflater zlib = new java.util.zip.Inflater(/* nowrap= */ true);
    private final PackedBytes in;

    JdkInflater(PackedBytes in) {
        this.in = in;
    }

    @Override
    public void begin() {
        zlib.reset();
    }

    @Override
    public int inflate(byte[] into, int from, int length) throws IOException {
        if (zlib.finished()) {
            return -1;
        }
        long before = zlib.getBytesWritten();
        zlib.setInput(in.bytes, in.next, in.available());
        try {
            zlib.inflate(into, from, length);
        } catch (DataFormatException e) {
            // The next call fails again, with nothing to give.
            if (zlib.getBytesWritten() == before) {
                throw new ZipException(DAMAGE);
            }
        } finally {
            in.next = in.end - zlib.getRemaining();
        }
        int count = (int) (zlib.getBytesWritten() - before);
        if (count == 0 && !zlib.finished() && !in.hasMore()) {
            throw new EOFException();
        }
        return count;
    }

    @Override
    public void close() {
        zlib.end();
    }
}
