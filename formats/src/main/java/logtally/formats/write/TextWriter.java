package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.result.Row;

/** {@code [PERIOD ]COUNT [MEASURES ]KEY}, for pipes. */
final class TextWriter extends LineWriter {
    private final boolean showsPeriod;

    TextWriter(Columns columns, OutputStream out) {
        super(out);
        showsPeriod = columns.period != null;
    }

    @Override
    public void row(Row row) throws IOException {
        if (showsPeriod) {
            line.append(period).appendByte(' ');
        }
        line.appendDecimal(row.count);
        for (String measure : row.measures) {
            line.appendByte(' ').append(measure == null ? "-" : measure);
        }
        for (byte[] key : row.key) {
            line.appendByte(' ');
            appendOnOneLine(key);
        }
        endLine();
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
