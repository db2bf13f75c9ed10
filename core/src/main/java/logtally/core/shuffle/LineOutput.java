package logtally.core.shuffle;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;

/** Writes lines to a stream, each with an LF. Unlike the JDK's buffer it takes no lock for each write. */
public final class LineOutput implements LineSink {
    private static final int BUFFER_BYTES = 64 << 10;

    private final OutputStream out;
    private final ByteBuilder buffer = new ByteBuilder();

    public LineOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void accept(Span line) throws IOException {
        if (buffer.append(line).appendByte('\n').length() >= BUFFER_BYTES) {
            buffer.writeTo(out);
            buffer.clear();
        }
    }

    public void flush() throws IOException {
        buffer.writeTo(out);
        buffer.clear();
        out.flush();
    }
}
