package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineOutput;

/** What the formats share: the line being written, and the group that it belongs to. */
abstract class LineWriter implements RowSink {
    final ByteBuilder line = new ByteBuilder();
    RowGroup group = new RowGroup("", 0, 0);
    byte[] period = new byte[0];
    private final Span span = new Span();
    private final LineOutput out;
    private final OutputStream stream;

    LineWriter(OutputStream out) {
        this.out = new LineOutput(out);
        stream = out;
    }

    @Override
    public void begin(RowGroup next) throws IOException {
        group = next;
        period = next.period.getBytes(UTF_8);
    }

    /** Makes the other writer a fork of this one. */
    final RowSink inSameGroup(LineWriter other) throws IOException {
        other.begin(group);
        return other;
    }

    @Override
    public final void join(ByteArrayOutputStream buffer) throws IOException {
        out.flush();
        buffer.writeTo(stream);
    }

    final void endLine() throws IOException {
        out.accept(line.into(span));
        line.clear();
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }
}
