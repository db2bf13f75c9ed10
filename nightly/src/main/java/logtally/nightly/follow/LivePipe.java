package logtally.nightly.follow;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.input.Reading;
import logtally.formats.storage.BulkInput;

/** A pipe that can tell when its writer has paused, and keeps its first lines so that they can be read again once their format is known. */
final class LivePipe extends BulkInput {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    /** How long first lines are waited for, after the very first. */
    private static final long HEAD_PAUSE_MILLIS = 150;

    private static final int HEAD_BYTES = 64 << 10;

    private final InputStream in;
    private final ByteBuilder head = new ByteBuilder(HEAD_BYTES);
    private boolean ended;
    /** Whether the pipe may hold lines from before it was first found empty. */
    private volatile boolean backlog = true;

    /** How many bytes were handed on. */
    private long position;

    LivePipe(InputStream in) {
        super(in);
        this.in = in;
    }

    /** Reads at least one more line for {@link #head}, and any that follow without a pause. */
    void readMoreHead() throws IOException {
        boolean hasLine = false;
        while (!isHeadFull() && (!hasLine || hasBytesWithin(HEAD_PAUSE_MILLIS))) {
            int from = head.length();
            backlog = hasLine || in.available() > 0;
            int count = in.read(head.reserve(HEAD_BYTES), from, HEAD_BYTES);
            backlog = true;
            ended = count < 0;
            head.setLength(from + Math.max(0, count));
            // Returns once the pipe is empty, since a steady trickle of lines would never bring a pause.
            if (hasLine && in.available() == 0) {
                return;
            }
            hasLine |= Bytes.indexOf(head.bytes(), from, head.length(), '\n') < head.length();
        }
    }

    /** Whether more lines would tell no more of the format. */
    boolean isHeadFull() {
        return ended || (head.length() >= HEAD_BYTES && lines() > 0) || head.length() > Reading.DEFAULT_MAX_LINE;
    }

    /** How much a pipe's writer still has is not known, so its backlog lasts until it is first found empty. */
    boolean hasBacklog() {
        return backlog;
    }

    int lines() {
        return Bytes.count(head.bytes(), 0, head.length(), '\n');
    }

    InputStream head() {
        return new ByteArrayInputStream(head.bytes(), 0, head.length());
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count;
        if (position < head.length()) {
            count = (int) Math.min(length, head.length() - position);
            System.arraycopy(head.bytes(), (int) position, bytes, from, count);
        } else {
            backlog = backlog && !ended && in.available() > 0;
            count = ended ? -1 : in.read(bytes, from, length);
        }

        position += Math.max(0, count);
        return count;
    }

    /** Whether the lines up to that offset are all that came, with no half line after them, and nothing follows for a moment. */
    boolean pausesAt(long offset) {
        try {
            return offset == position && position >= head.length() && !hasBytesWithin(Follow.RECORD_PAUSE_MILLIS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Also false once the pipe has ended, which only the next read can tell. */
    private boolean hasBytesWithin(long millis) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (in.available() == 0 && System.nanoTime() < deadline) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return in.available() > 0;
    }
}
