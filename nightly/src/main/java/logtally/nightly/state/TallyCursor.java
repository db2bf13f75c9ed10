package logtally.nightly.state;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one file of tallies, each after a prefix that gives it a query and a period. It can skip forward to a
 * key.
 */
public final class TallyCursor implements LineCursor {
    /** Null for tallies with no lines. */
    private final @Nullable FrameReader frames;

    private final int prefixLength;
    private final ByteBuilder lines = new ByteBuilder();
    private final ByteBuilder line = new ByteBuilder();
    private final Span span = new Span();
    /** Where the next line starts in {@link #lines}. */
    private int at;

    TallyCursor(@Nullable FrameReader frames, byte[] prefix) {
        this.frames = frames;
        prefixLength = line.append(prefix).length();
    }

    @Override
    public @Nullable Span next() throws IOException {
        if (at >= lines.length() && !load(null)) {
            return null;
        }
        int end = Bytes.indexOf(lines.bytes(), at, lines.length(), '\n');
        line.setLength(prefixLength);
        line.append(lines.bytes(), at, end);
        at = end + 1;
        return line.into(span);
    }

    /** Skips to the first line that is not before these bytes, and says whether it starts with them. */
    public boolean skipTo(Span start) throws IOException {
        while (at < lines.length() || load(start)) {
            at = startsWith(start) ? at : firstNotBefore(start);
            if (at < lines.length()) {
                return startsWith(start);
            }
        }
        return false;
    }

    private boolean startsWith(Span start) {
        return start.contentEquals(lines.bytes(), at, Math.min(lines.length(), at + start.length()));
    }

    private int firstNotBefore(Span wanted) {
        byte[] bytes = lines.bytes();
        int low = at;
        int high = lines.length();
        while (low < high) {
            int start = (low + high) >>> 1;
            while (start > low && bytes[start - 1] != '\n') {
                start--;
            }
            int end = Bytes.indexOf(bytes, start, lines.length(), '\n');
            if (Arrays.compareUnsigned(bytes, start, end, wanted.bytes, wanted.from, wanted.to) < 0) {
                low = end + 1;
            } else {
                high = start;
            }
        }
        return low;
    }

    /** Only the lines that begin with one of these, which are in byte order. */
    public LineCursor startingWith(List<Span> starts) {
        return new LineCursor() {
            private int current;

            @Override
            public @Nullable Span next() throws IOException {
                while (current < starts.size() && !skipTo(starts.get(current))) {
                    current++;
                }
                return current < starts.size() ? TallyCursor.this.next() : null;
            }

            @Override
            public void close() throws IOException {
                TallyCursor.this.close();
            }
        };
    }

    private boolean load(@Nullable Span wanted) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the reading of tallies was stopped");
        }
        at = 0;
        lines.clear();
        return frames != null && frames.next(lines, wanted);
    }

    @Override
    public void close() throws IOException {
        if (frames != null) {
            frames.close();
        }
    }
}
