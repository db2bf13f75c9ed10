package logtally.formats.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.core.result.RecordSink;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import org.jspecify.annotations.Nullable;

/** A result as Parquet, with the columns that it has as CSV. Counts are integers, times text, and other measures doubles. */
final class ParquetResultWriter implements RowSink {
    private static final int ROW_GROUP_BYTES = 8 << 20;

    private final Columns columns;
    private final boolean showsPeriod;
    private final ParquetRows encoder;
    private final RowEncoder.RowFile file;

    private final Decimal number = new Decimal();
    private String period = "";

    /** A file's name may tell the period in place of a column, and its directory always tells the group. */
    ParquetResultWriter(Columns columns, boolean showsPeriod, OutputStream out) throws IOException {
        this.columns = columns;
        this.showsPeriod = showsPeriod && columns.period != null;
        Map<String, ColumnType> types = new LinkedHashMap<>();
        if (this.showsPeriod) {
            types.put(requireNonNull(columns.period), ColumnType.TEXT);
        }
        if (columns.ranked) {
            types.put(Columns.RANK, ColumnType.INTEGER);
        }
        columns.keys.forEach(key -> types.put(key, ColumnType.TEXT));
        types.put(columns.count, ColumnType.INTEGER);
        for (int index = 0; index < columns.measures.size(); index++) {
            String name = columns.measures.get(index);
            ColumnType numbers = columns.fractional.contains(name) ? ColumnType.DOUBLE : ColumnType.INTEGER;
            types.put(name, columns.times.get(index) ? ColumnType.TEXT : numbers);
        }
        encoder = new ParquetRows(types, (day, row) -> addToFile(row));
        file = encoder.open(out, ROW_GROUP_BYTES);
    }

    private void addToFile(ByteBuilder row) throws IOException {
        file.add(row);
    }

    @Override
    public void begin(RowGroup group) {
        period = group.period;
    }

    @Override
    public void row(Row row) throws IOException {
        if (showsPeriod) {
            encoder.text(Span.of(period));
        }
        if (columns.ranked) {
            addNumber(Long.toString(row.rank));
        }
        row.key.forEach(key -> encoder.text(Span.of(key)));
        addNumber(Long.toString(row.count));
        row.measures.forEach(this::addNumber);
        encoder.endRow(RecordSink.NO_DAY);
    }

    private void addNumber(@Nullable String printed) {
        Span text = printed == null ? new Span() : Span.of(printed);
        if (number.parse(text)) {
            encoder.number(number, text);
        } else {
            encoder.text(text);
        }
    }

    @Override
    public void finish() throws IOException {

        file.finish();
    }
}
