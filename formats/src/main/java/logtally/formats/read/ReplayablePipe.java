package logtally.formats.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.ByteRanges;
import logtally.formats.storage.PushbackInput;
import org.jspecify.annotations.Nullable;

/** An input that can be opened only once. It remembers what was looked at, so that every reading starts at byte 0. */
final class ReplayablePipe implements Closeable {
    /** Not read again once it has ended, as a terminal would wait. */
    private final PushbackInput in;

    /** The start of the pipe is this many NULs, which may be gigabytes, and then {@link #buffered}. */
    private long leadingNuls;

    private final ByteBuilder buffered = new ByteBuilder();

    private final long maxRemembered;
    /** Set for the body of a URL, whose parts can be asked for. */
    final @Nullable ByteRanges ranges;

    ReplayablePipe(InputStream in, long maxRemembered) {
        this.in = new PushbackInput(in);
        this.maxRemembered = maxRemembered;
        ranges = in instanceof ByteRanges ? (ByteRanges) in : null;
    }

    /** The bytes from the start. Without {@code remember}, this must be the last reading. */
    InputStream replay(boolean remember) {
        // Closing a reading leaves the pipe open.
        return new BulkInput(InputStream.nullInputStream()) {
            private long position;

            @Override
            protected int readSome(byte[] bytes, int from, int length) throws IOException {
                int count = position < leadingNuls + buffered.length()
                        ? readBuffered(position, bytes, from, length)
                        : readNew(bytes, from, length, remember);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private int readBuffered(long position, byte[] bytes, int from, int length) {
        if (position < leadingNuls) {
            int count = (int) Math.min(length, leadingNuls - position);
            Arrays.fill(bytes, from, from + count, (byte) 0);
            return count;
        }
        int start = (int) (position - leadingNuls);
        int count = Math.min(length, buffered.length() - start);
        System.arraycopy(buffered.bytes(), start, bytes, from, count);
        return count;
    }

    private int readNew(byte[] bytes, int from, int length, boolean remember) throws IOException {
        int count = in.read(bytes, from, length);
        if (remember && count > 0) {
            int at = from;
            while (buffered.length() == 0 && at < from + count && bytes[at] == 0) {
                at++;
            }
            if (buffered.length() > maxRemembered) {
                throw new IOException("it has no line end in its first " + (maxRemembered >> 20)
                        + " MiB; raise --max-line, or read it as a local file");
            }
            leadingNuls += at - from;
            buffered.append(bytes, at, from + count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
