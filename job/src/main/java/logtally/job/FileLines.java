package logtally.job;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.result.RowSink;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineOutput;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.write.ResultFiles;
import logtally.formats.write.ResultLayout;

/** {@code reduce --per-day-files}: each line of each file of a result as {@code NAME TAB LINE}, the line escaped as a key is. */
public final class FileLines extends OutputStream {
    private final String name;
    private final LineOutput out;
    private final ByteBuilder pending = new ByteBuilder();
    private final ByteBuilder record = new ByteBuilder();
    private final Span span = new Span();

    private FileLines(String name, LineOutput out) {
        this.name = name;
        this.out = out;
    }

    public static RowSink of(ResultLayout layout, OutputStream stream) {
        LineOutput out = new LineOutput(stream);
        return new ResultFiles(name -> new FileLines(name, out), "the job's output", layout);
    }

    @Override
    public void write(int value) throws IOException {
        if (value != '\n') {
            pending.appendByte(value);
            return;
        }
        Keys.escape(pending.into(span), record.clear().append(name).appendByte(ShuffleLine.TAB));
        out.accept(record.into(span));
        pending.clear();
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
