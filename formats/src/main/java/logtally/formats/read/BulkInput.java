package logtally.formats.read;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is made for reading many bytes at a time. */
abstract class BulkInput extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public final int read(byte[] bytes, int from, int length) throws IOException {
        return length == 0 ? 0 : readSome(bytes, from, length);
    }

    /** Reads at least one byte, or returns -1 at the end. */
    abstract int readSome(byte[] bytes, int from, int length) throws IOException;

    @Override
    public abstract void close() throws IOException;
}
