package logtally.formats.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;

/** An input that can be opened only once. It remembers what was looked at, so that every reading starts at byte 0. */
final class Pipe implements Closeable {
    private final InputStream in;
    /** The start of the pipe is this many NULs, which may be gigabytes, and then {@link #seen}. */
    private long leadingNuls;

    private final ByteBuilder seen = new ByteBuilder();
    private boolean ended;

    Pipe(InputStream in) {
        this.in = in;
    }

    /** The bytes from the start. Without {@code remember}, this must be the last reading. */
    InputStream replay(boolean remember) {
        return new BulkInput() {
            private long position;

            @Override
            int readSome(byte[] bytes, int from, int length) throws IOException {
                int count = position < leadingNuls + seen.length()
                        ? recall(position, bytes, from, length)
                        : readNew(bytes, from, length, remember);
                position += Math.max(0, count);
                return count;
            }

            @Override
            public void close() {
                // The pipe outlives its readings.
            }
        };
    }

    private int recall(long position, byte[] bytes, int from, int length) {
        if (position < leadingNuls) {
            int count = (int) Math.min(length, leadingNuls - position);
            Arrays.fill(bytes, from, from + count, (byte) 0);
            return count;
        }
        int start = (int) (position - leadingNuls);
        int count = Math.min(length, seen.length() - start);
        System.arraycopy(seen.bytes(), start, bytes, from, count);
        return count;
    }

    private int readNew(byte[] bytes, int from, int length, boolean remember) throws IOException {
        int count = ended ? -1 : in.read(bytes, from, length);
        ended = count < 0;
        if (remember && !ended) {
            int at = from;
            while (seen.length() == 0 && at < from + count && bytes[at] == 0) {
                at++;
            }
            leadingNuls += at - from;
            seen.append(bytes, at, from + count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
