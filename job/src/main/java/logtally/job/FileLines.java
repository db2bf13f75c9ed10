package logtally.job;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowSink;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineOutput;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.write.OutputFormat;
import org.jspecify.annotations.Nullable;

/** {@code reduce --per-day-files}: each line of each period's file as {@code NAME TAB LINE}, the line escaped as a key is. */
public final class FileLines extends OutputStream implements RowSink {
    private final Query query;
    private final OutputFormat format;
    private final LineOutput out;
    private final ByteBuilder pending = new ByteBuilder();
    private final ByteBuilder record = new ByteBuilder();
    private final Span span = new Span();
    private String name = "";
    private @Nullable RowSink file;

    public FileLines(Query query, OutputFormat format, OutputStream out) {
        this.query = query;
        this.format = format;
        this.out = new LineOutput(out);
    }

    @Override
    public void beginPeriod(String period, long lines, long keys) throws IOException {
        finish();
        name = period + "." + format.extension();
        file = format.fileWriter(query, this);
        file.beginPeriod(period, lines, keys);
    }

    @Override
    public void row(Row row) throws IOException {
        requireNonNull(file).row(row);
    }

    @Override
    public void finish() throws IOException {
        if (file != null) {
            file.finish();
        }
        out.flush();
    }

    /** Takes the bytes of the current file. */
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
}
