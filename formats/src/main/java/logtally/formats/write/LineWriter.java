package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.result.RowSink;

/** What the formats share: lines gathered in a buffer, and the period that they belong to. */
abstract class LineWriter implements RowSink {
    private static final int FLUSH_BYTES = 64 << 10;

    final ByteBuilder line = new ByteBuilder();
    byte[] period = new byte[0];
    private final OutputStream out;

    LineWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void beginPeriod(String label, long lines, long keys) throws IOException {
        period = label.getBytes(UTF_8);
    }

    final void endLine() throws IOException {
        if (line.appendByte('\n').length() >= FLUSH_BYTES) {
            line.writeTo(out);
            line.clear();
        }
    }

    @Override
    public void finish() throws IOException {
        line.writeTo(out);
        line.clear();
        out.flush();
    }

    /** The key itself if it is UTF-8, and otherwise with each byte that is not as {@code \xE9}. */
    static byte[] validUtf8(byte[] key) {
        for (byte b : key) {
            if (b < 0) {
                return Printable.decode(key, 0, key.length).getBytes(UTF_8);
            }
        }
        return key;
    }
}
