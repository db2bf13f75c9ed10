package logtally.formats.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import logtally.core.result.Row;
import logtally.core.result.RowSink;

/** {@code [PERIOD ][GROUP ]COUNT [MEASURES ]KEY}, for pipes. The names of sets come first, as periods do. */
final class TextWriter extends LineWriter {
    private final Columns columns;

    TextWriter(Columns columns, OutputStream out) {
        super(out);
        this.columns = columns;
    }

    @Override
    public void row(Row row) throws IOException {
        if (columns.period != null) {
            line.append(period).appendByte(' ');
        }
        for (byte[] value : columns.ranked ? group.values : row.key) {
            appendOnOneLine(value);
            line.appendByte(' ');
        }
        line.appendDecimal(row.count);
        for (int measure = 0; measure < row.measures.size(); measure++) {
            line.appendByte(' ').append(columns.shown(row, measure));
        }
        for (byte[] key : columns.ranked ? row.key : List.<byte[]>of()) {
            line.appendByte(' ');
            appendOnOneLine(key);
        }
        endLine();
    }

    @Override
    public RowSink fork(ByteArrayOutputStream buffer) throws IOException {
        return inSameGroup(new TextWriter(columns, buffer));
    }

    private void appendOnOneLine(byte[] key) {
        int from = 0;
        for (int at = 0; at < key.length; at++) {
            if (key[at] == '\n' || key[at] == '\r') {
                line.append(key, from, at).appendByte('\\').appendByte(key[at] == '\n' ? 'n' : 'r');
                from = at + 1;
            }
        }
        line.append(key, from, key.length);
    }
}
