package logtally.job.child;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;

/** The bytes of one file of a map-only job, as lines of {@code NAME TAB CHUNK} for the per-day output format. */
final class FileChunks extends OutputStream {
    private static final int CHUNK_BYTES = 32 << 10;

    private final String name;
    private final LineSink out;
    private final ByteBuilder chunk = new ByteBuilder();
    private final ByteBuilder line = new ByteBuilder();
    private final Span span = new Span();

    FileChunks(String name, LineSink out) {
        this.name = name;
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        for (int at = from; at < from + length; at += CHUNK_BYTES) {
            chunk.clear().append(bytes, at, Math.min(at + CHUNK_BYTES, from + length));
            Keys.escape(chunk.into(span), line.clear().append(name).appendByte(ShuffleLine.TAB));
            out.accept(line.into(span));
        }
    }
}
