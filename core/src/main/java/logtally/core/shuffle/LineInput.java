package logtally.core.shuffle;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** The LF-ended lines of a stream, which it closes. */
public final class LineInput implements LineCursor {
    public static final int BUFFER_BYTES = 64 << 10;

    private final InputStream in;
    private final Span line = new Span();
    /** {@code buffer[start..end)} has been read and not yet handed out. */
    private byte[] buffer = new byte[BUFFER_BYTES + Bytes.SLACK];

    private int start;
    private int end;

    public LineInput(InputStream in) {
        this.in = in;
    }

    @Override
    public @Nullable Span next() throws IOException {
        int lineFeed = Bytes.indexOf(buffer, start, end, '\n');
        while (lineFeed == end) {
            int searched = end - start;
            if (!fill()) {
                line.set(buffer, start, end);
                start = end;
                return searched == 0 ? null : line;
            }
            lineFeed = Bytes.indexOf(buffer, searched, end, '\n');
        }
        line.set(buffer, start, lineFeed);
        start = lineFeed + 1;
        return line;
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        }
        if (end == buffer.length - Bytes.SLACK) {
            buffer = Arrays.copyOf(buffer, 2 * end + Bytes.SLACK);
        }
        int read = in.read(buffer, end, Math.min(BUFFER_BYTES, buffer.length - Bytes.SLACK - end));
        end += Math.max(read, 0);
        return read >= 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
