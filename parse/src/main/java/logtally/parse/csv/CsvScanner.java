package logtally.parse.csv;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table whose {@link TableLayout} is known. */
final class CsvScanner extends FormatScanner {

    private final TableLayout table;
    private final CsvCells cells;
    private final OpeningRows openingRows;
    /** How many cells a row must have; 0 if there is no header to say. */
    private final int width;

    private final List<CellField> columns = new ArrayList<>();
    private final Span row = record.value;
    private String sourceName = "";
    private boolean split;

    CsvScanner(LogFormat format, TableLayout table, boolean quoting) {
        super(format);
        this.table = table;
        cells = new CsvCells(table.separator, quoting);
        openingRows = new OpeningRows(table, cells);
        width = table.names.size();
    }

    @Override
    public @Nullable Field ownField(String name) {
        int index = table.columnOf(name);
        if (index < 0) {
            return null;
        }
        int last =
                Query.isNumber(name) ? index : TableLayout.folded(table.names).lastIndexOf(TableLayout.folded(name));
        if (last != index) {
            return new Ambiguous("columns " + (index + 1) + " and " + (last + 1) + " are both called '" + name + "'");
        }
        for (CellField column : columns) {
            if (column.index == index) {
                return column;
            }
        }
        CellField column = new CellField(cells, table, index);
        columns.add(column);
        return column;
    }

    @Override
    public List<String> ownNames() {
        return table.names;
    }

    @Override
    protected @Nullable LineTime timeWithoutField(TimeRules rules) {
        return width == 0 ? Times.inLine(rules, record) : null;
    }

    @Override
    public boolean isBrokenOff() {
        return cells.count() > 1;
    }

    @Override
    public void begin(Source source, Block block) {
        sourceName = source.toString();
        for (CellField column : columns) {
            column.begin(source);
        }
    }

    @Override
    public boolean hasHeaders() {
        return table.dataStart > 0;
    }

    @Override
    public boolean isHeader(byte[] bytes, int from, int to, long offset) {
        return offset < table.dataStart || openingRows.include(bytes, from, to, sourceName);
    }

    @Override
    public boolean isBlank(byte[] bytes, int from, int to) {
        return cells.isBlank(bytes, from, to);
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        row.set(bytes, from, to);
        split = cells.split(bytes, from, to);
        if (width > 0) {
            return split && cells.count() == width;
        }
        for (int index = 0; index < columns.size(); index++) {
            CellField column = columns.get(index);
            column.missing = column.index >= cells.count();
        }
        return split;
    }

    @Override
    public String fault() {
        return split
                ? "the row has " + cells.count() + (cells.count() == 1 ? " cell" : " cells") + " and the header "
                        + width + ": '" + Printable.excerpt(row) + "'" + cells.linesSpanned()
                : cells.fault();
    }

    @Override
    public Map<String, String> ownValues() {
        List<String> texts = cells.texts();
        Map<String, String> all = new LinkedHashMap<>();
        for (int index = 0; index < texts.size(); index++) {
            String name = index < width ? table.names.get(index) : "";
            String text = texts.get(index);
            all.put(
                    name.isEmpty() || all.containsKey(name) ? Integer.toString(index + 1) : name,
                    table.spaced ? text.strip() : text);
        }
        return all;
    }

    /** A name that two columns have. It ends the run of a question that reads it, and of no other. */
    private final class Ambiguous extends Field {
        private final String cause;

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        Ambiguous(String cause) {
            this.cause = cause;
        }

        @Override
        public Span text() {
            throw Failure.usage(Printable.of(sourceName + ": " + cause
                    + "; give --log-format csv or tsv with the column's number, or rename one"));
        }
    }
}
