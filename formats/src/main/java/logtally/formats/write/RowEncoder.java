package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.query.Export;
import logtally.core.result.RecordSink;

/** Turns each row of typed values into bytes, and hands them on. For one thread. */
public abstract class RowEncoder implements RecordSink {
    /** Takes a row's bytes, which are good until it returns. */
    public interface Destination {
        void add(int day, ByteBuilder row) throws IOException;
    }

    /** A file that is being made of such bytes. */
    abstract static class RowFile {
        /** So many bytes of rows are still in the processor's cache when they are encoded. */
        private static final int STEP_BYTES = 256 << 10;

        private final ByteBuilder pending = new ByteBuilder();

        /** Takes whole rows. */
        final void add(ByteBuilder rows) throws IOException {
            if (pending.length() + rows.length() > STEP_BYTES) {
                write(pending);
                pending.clear();
            }
            if (rows.length() > STEP_BYTES) {
                write(rows);
            } else {
                pending.append(rows.bytes(), 0, rows.length());
            }
        }

        abstract void write(ByteBuilder rows) throws IOException;

        /** Leaves the stream open. */
        void finish() throws IOException {
            write(pending);
        }
    }

    final String[] names;
    final ColumnType[] types;
    final ByteBuilder row = new ByteBuilder();
    /** The column that the next value belongs to. */
    int column;

    private final Destination destination;

    RowEncoder(Map<String, ColumnType> columns, Destination destination) {
        names = columns.keySet().stream().map(Columns::nameOf).toArray(String[]::new);
        types = columns.values().toArray(new ColumnType[0]);
        this.destination = destination;
    }

    public static RowEncoder of(Export export, Destination destination) {
        OutputFormat format = OutputFormat.named(export.format);
        return format == OutputFormat.PARQUET
                ? new ParquetRows(export.columns, destination)
                : new TextRows(export.columns, format == OutputFormat.CSV, destination);
    }

    /** What comes before the rows of a text. */
    public byte[] header() {
        return new byte[0];
    }

    /** The last file must be finished. One that holds rows back, to encode them together, holds about {@code groupBytes}. */
    RowFile open(OutputStream out, long groupBytes) throws IOException {
        out.write(header());
        return new RowFile() {
            @Override
            void write(ByteBuilder rows) throws IOException {
                rows.writeTo(out);
            }
        };
    }

    @Override
    public void endRow(int day) {
        try {
            destination.add(day, row);
        } catch (IOException e) {
            throw Failure.io("cannot write the export", e);
        }
        row.clear();
        column = 0;
    }

    /** The same span if it is UTF-8, and otherwise one with escapes such as {@code \\xE9}, as in any result. */
    static Span asUtf8(Span text) {
        long bits = Bytes.firstBytes(
                Bytes.word(text.bytes, text.to - text.length() % Long.BYTES), text.length() % Long.BYTES);
        for (int at = text.from; at + Long.BYTES <= text.to; at += Long.BYTES) {
            bits |= Bytes.word(text.bytes, at);
        }
        Span decoded = (bits & Bytes.HIGH_BITS) == 0 ? text : Span.of(Printable.decode(text.bytes, text.from, text.to));
        return decoded.length() == text.length() ? text : decoded;
    }
}
