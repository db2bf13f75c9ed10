package logtally.formats.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.formats.table.ValueTexts;

/** An export's rows as JSON Lines or CSV. A number keeps its spelling where JSON allows that. */
final class TextRows extends RowEncoder {
    private static final byte[] NULL = "null".getBytes(US_ASCII);

    private final boolean isCsv;
    /** What comes before each column's value. */
    private final byte[][] leads;

    private final ValueTexts texts = new ValueTexts();

    TextRows(Map<String, ColumnType> columns, boolean isCsv, Destination destination) {
        super(columns, destination);
        this.isCsv = isCsv;
        leads = new byte[names.length][];
        for (int index = 0; index < leads.length; index++) {
            ByteBuilder lead = new ByteBuilder().append(index > 0 ? "," : isCsv ? "" : "{");
            leads[index] =
                    (isCsv ? lead : lead.append(ValueTexts.quoted(names[index])).appendByte(':')).toArray();
        }
    }

    @Override
    public byte[] header() {
        return isCsv
                ? (Stream.of(names).map(CsvWriter::cellOf).collect(joining(",")) + "\n").getBytes(UTF_8)
                : super.header();
    }

    @Override
    public void text(Span value) {
        row.append(leads[column++]);
        if (isCsv) {
            // Quotes tell an empty text from no value, and keep a row of one empty cell from being a blank line.
            boolean isEmpty = value.length() == 0 || (value.isNone() && names.length == 1);
            row.append(
                    isEmpty
                            ? "\"\""
                            : value.isNone()
                                    ? ""
                                    : CsvWriter.cellOf(Printable.decode(value.bytes, value.from, value.to)));
        } else if (value.isNone()) {
            row.append(NULL);
        } else {
            Span text = asUtf8(value);
            ValueTexts.appendQuoted(text.bytes, text.from, text.to, row);
        }
    }

    @Override
    public void number(Decimal value, Span text) {
        if (text.isNone()) {
            value.appendTo(row.append(leads[column++]));
        } else if (ValueTexts.isJsonNumber(text.bytes, text.from, text.to)) {
            row.append(leads[column++]).append(text);
        } else {
            text(text);
        }
    }

    @Override
    public void time(long seconds, int nanos, int offset) {
        String quote = isCsv ? "" : "\"";
        texts.appendTime(
                seconds,
                nanos,
                ValueTexts.SHORTEST,
                offset,
                row.append(leads[column++]).append(quote));
        row.append(quote);
    }

    @Override
    public void endRow(int day) {
        (isCsv ? row : row.appendByte('}')).appendByte('\n');
        super.endRow(day);
    }
}
