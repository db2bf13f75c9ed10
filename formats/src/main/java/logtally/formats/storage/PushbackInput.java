package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import logtally.core.bytes.Bytes;

/** A stream that takes back any number of bytes, and is not read again once it has ended. */
public final class PushbackInput extends BulkInput {
    private static final int SKIP_STEP = 32 << 10;

    private final InputStream in;
    /** The bytes taken back are the end of this array, from {@link #next}. */
    private byte[] pending = new byte[0];

    private int next;
    private boolean ended;

    public PushbackInput(InputStream in) {
        super(in);
        this.in = in;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        if (next < pending.length) {
            int count = Math.min(length, pending.length - next);
            System.arraycopy(pending, next, bytes, from, count);
            next += count;
            return count;
        }
        int count = ended ? -1 : in.read(bytes, from, length);
        ended = count < 0;
        return count;
    }

    public void unread(byte[] bytes, int from, int to) {
        int count = to - from;
        if (count > next) {
            int held = pending.length - next;
            byte[] larger = new byte[count + held];
            System.arraycopy(pending, next, larger, count, held);
            pending = larger;
            next = count;
        }
        next -= count;
        System.arraycopy(bytes, from, pending, next, count);
    }

    /** Passes over the rest of a line and its LF, or {@code limit} bytes if that is less. Returns how many. */
    public long skipLine(long limit) throws IOException {
        byte[] bytes = new byte[SKIP_STEP + Bytes.SLACK];
        long skipped = 0;
        while (skipped < limit) {
            int count = read(bytes, 0, (int) Math.min(SKIP_STEP, limit - skipped));
            if (count < 0) {
                break;
            }
            int end = Bytes.indexOf(bytes, 0, count, '\n');
            if (end < count) {
                unread(bytes, end + 1, count);
                return skipped + end + 1;
            }
            skipped += count;
        }
        return skipped;
    }

    /** Passes over the zeros that pad an archive, and tells whether anything follows them. */
    public boolean skipZeros() throws IOException {
        byte[] zeros = new byte[SKIP_STEP];
        byte[] bytes = new byte[SKIP_STEP];
        for (int count = read(bytes); count >= 0; count = read(bytes)) {
            int other = Arrays.mismatch(bytes, 0, count, zeros, 0, count);
            if (other >= 0) {
                unread(bytes, other, count);
                return true;
            }
        }
        return false;
    }

    /** Whether all its bytes have been read, and more were asked for. */
    public boolean isExhausted() {
        return ended && next == pending.length;
    }

    /** Up to {@code limit} bytes, which stay unread. */
    public byte[] peek(int limit) throws IOException {
        byte[] start = readNBytes(limit);
        unread(start, 0, start.length);
        return start;
    }

    /** As {@link #peek}, but waits for no more than a line, in case a pipe is slow. */
    public byte[] peekLine(int limit) throws IOException {
        byte[] start = new byte[limit];
        int length = 0;
        while (length < limit && Bytes.lastIndexOf(start, 0, length, '\n') < 0) {
            int count = read(start, length, limit - length);
            if (count < 0) {
                break;
            }
            length += count;
        }
        unread(start, 0, length);
        return Arrays.copyOf(start, length);
    }
}
