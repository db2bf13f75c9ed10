package logtally.mapper.dialect.csv;

import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.mapper.dialect.Field;
import org.jspecify.annotations.Nullable;

/** One column's cell in the current row. */
final class Column extends Field {
    final int index;

    private final CsvCells cells;
    private final TableLayout layout;
    private final ByteBuilder unquoted = new ByteBuilder();
    private final Span trimmed = new Span();
    private final @Nullable LocalNumbers localNumbers;
    private final LocalNumbers.Point point;
    private String sourceName = "";

    Column(CsvCells cells, TableLayout layout, int index) {
        this.cells = cells;
        this.layout = layout;
        this.index = index;
        localNumbers = layout.separator == ';' ? new LocalNumbers() : null;
        point = index < layout.points.length()
                ? LocalNumbers.Point.of(layout.points.charAt(index))
                : LocalNumbers.Point.UNKNOWN;
    }

    void begin(Source source) {
        sourceName = source.toString();
    }

    @Override
    public Span text() {
        if (index >= cells.count()) {
            return value.setNone();
        }
        cells.text(index, unquoted, value);
        return layout.spaced ? CsvCells.trim(value) : value;
    }

    @Override
    public Numeric number(Decimal into) {
        Span text = CsvCells.trim(trimmed.set(text()));
        if (localNumbers == null ? into.parse(text) : parseLocal(localNumbers, text, into)) {
            return Numeric.NUMBER;
        }
        return hasValue(text) ? Numeric.TEXT : Numeric.NO_VALUE;
    }

    /** To call an ambiguous number text would drop its row from a comparison without a word, so it ends the run. */
    private boolean parseLocal(LocalNumbers numbers, Span text, Decimal into) {
        boolean parsed = numbers.parse(text, into);
        if (!parsed || !numbers.wasAmbiguous(text) || point == LocalNumbers.Point.THOUSANDS) {
            return parsed;
        }
        if (point == LocalNumbers.Point.DECIMAL) {
            return into.parse(text);
        }
        String name = layout.names.isEmpty() ? Integer.toString(index + 1) : "'" + layout.names.get(index) + "'";
        throw Failure.run(Printable.of(sourceName + ": the first rows do not show whether the point in '" + text
                + "' (column " + name + ") marks thousands or decimals; save the numbers without thousands separators"
                + " and with decimal commas, or the file with commas between its cells"));
    }
}
