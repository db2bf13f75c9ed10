package logtally.formats.write;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import logtally.core.Printable;
import logtally.core.result.Row;
import logtally.core.result.RowSink;

/**
 * RFC 4180 with LF line ends, in which no key is a formula to a spreadsheet. Commons CSV would change the output: it
 * also quotes a cell that begins with a space, {@code !} or {@code #}.
 */
final class CsvWriter extends LineWriter {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern DASH_OR_NUMBER = Pattern.compile("-|[+-](\\d++\\.?\\d*|\\.\\d+)");

    private final Columns columns;
    private final boolean showsPeriod;
    private final boolean showsGroup;

    /** A file's name may tell the period and the group in place of columns. */
    CsvWriter(Columns columns, boolean showsPeriod, boolean showsGroup, OutputStream out) {
        super(out);
        this.columns = columns;
        this.showsPeriod = showsPeriod && columns.period != null;
        this.showsGroup = showsGroup;
    }

    CsvWriter withHeader() throws IOException {
        if (showsPeriod) {
            appendCell(requireNonNull(columns.period));
        }
        if (showsGroup) {
            columns.groups.forEach(this::appendCell);
        }
        if (columns.ranked) {
            appendCell(Columns.RANK);
        }
        columns.keys.forEach(this::appendCell);
        line.append(columns.count);
        for (String name : columns.measures) {
            line.appendByte(',').append(cellOf(name));
        }
        endLine();
        return this;
    }

    @Override
    public void row(Row row) throws IOException {
        if (showsPeriod) {
            line.append(period).appendByte(',');
        }
        if (showsGroup) {
            appendCells(group.values);
        }
        if (columns.ranked) {
            line.appendDecimal(row.rank).appendByte(',');
        }
        appendCells(row.key);
        line.appendDecimal(row.count);
        for (String measure : row.measures) {
            line.appendByte(',').append(measure == null ? "" : measure);
        }
        endLine();
    }

    @Override
    public RowSink fork(ByteArrayOutputStream buffer) throws IOException {
        return inSameGroup(new CsvWriter(columns, showsPeriod, showsGroup, buffer));
    }

    private void appendCells(List<byte[]> values) {
        for (byte[] value : values) {
            appendCell(Printable.decode(value, 0, value.length));
        }
    }

    private void appendCell(String text) {
        line.append(cellOf(text)).appendByte(',');
    }

    static String cellOf(String text) {
        boolean isFormula = !text.isEmpty()
                && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                && !DASH_OR_NUMBER.matcher(text).matches();
        String cell = isFormula ? "'" + text : text;
        boolean quoted = text.contains(",") || text.contains("\"") || text.contains("\n") || text.contains("\r");
        return quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }
}
