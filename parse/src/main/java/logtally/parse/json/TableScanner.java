package logtally.parse.json;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.ColumnType;
import logtally.core.input.Source;
import logtally.core.input.TableColumn;
import logtally.core.input.TableRows;
import logtally.core.measure.Decimal;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.names.NameMapper;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a Parquet or ORC file, which have the names of their JSON. A block brings either {@link TableRows}, whose
 * columns are read in place, or each row as a JSON line. Lists, maps and whole structs are always read from JSON.
 *
 * <p>A column is held by every row, also where it or a struct around it is null.
 */
final class TableScanner extends FormatScanner {
    private static final Field HELD = new Field();

    private final Map<String, ColumnType> columns;
    private final String prefix;
    private final boolean isExport;
    private final JsonScanner json;
    private final Map<String, Cell> cells = new HashMap<>();
    private final Map<Field, Field> nestedFields = new HashMap<>();
    /** The columns that the nested fields lie in. */
    private final Set<String> nestedColumns = new HashSet<>();

    private final ColourCodes colours = new ColourCodes();
    private final Span nestedText = new Span();
    private Block block = new Block();
    private @Nullable TableRows table;
    private TableColumn nested = new TableColumn();
    private byte[] bytes = block.bytes;
    private int row;
    private int scannedLayout;

    TableScanner(LogFormat format, String prefix, Map<String, ColumnType> columns) {
        super(format);
        this.columns = columns;
        this.prefix = prefix;
        isExport = format.spec.engine() == FormatEngine.TABLE;
        json = new JsonScanner(format, prefix);
    }

    /** An export has only the common meaning of a name, which must not pass for what its log wrote. */
    @Override
    public @Nullable Field field(String name) {
        return isExport && name.startsWith(NameMapper.RAW) ? ownField(name) : super.field(name);
    }

    @Override
    public @Nullable Field ownField(String name) {
        return fieldOf(name, /* isSource= */ false);
    }

    @Override
    public @Nullable Field sourceField(String name) {
        return fieldOf(name, /* isSource= */ true);
    }

    /** Spares the reading of a column that only tells a shape. */
    @Override
    public @Nullable Field tellingField(String name) {
        return columns.containsKey(name) || columns.containsKey(prefix + name) ? HELD : ownField(name);
    }

    private @Nullable Field fieldOf(String name, boolean isSource) {
        String own = columnWith(name);
        String path = own != null ? own : columnWith(prefix + name);
        ColumnType type = path == null ? null : columns.get(path);
        if (path == null || type == null || (isSource && type == ColumnType.STRUCT)) {
            return null;
        }
        if (!type.isNested()) {
            return cells.computeIfAbsent(path, Cell::new);
        }
        nestedColumns.add(path);
        return nestedFields.computeIfAbsent(isSource ? json.sourceField(name) : json.ownField(name), Nested::new);
    }

    /** The column of that name, or the list or map that the name leads into. */
    private @Nullable String columnWith(String name) {
        if (name.endsWith("]")
                && name.contains("[")
                && !columns.containsKey(name)) { // A shape's word for an item with a name.
            return columnWith(name.substring(0, name.indexOf('[')));
        }
        for (int end = name.length(); end >= 0; end = name.lastIndexOf('.', end - 1)) {
            ColumnType type = columns.get(name.substring(0, end));
            if (type != null) {
                return end == name.length() || type.hasFreeNames() ? name.substring(0, end) : null;
            }
        }
        return null;
    }

    @Override
    public boolean hasFixedNames() {
        return !columns.containsValue(ColumnType.LIST) && !columns.containsValue(ColumnType.MAP);
    }

    @Override
    public Collection<String> ownNames() {
        return columns.keySet();
    }

    /** A map is one field, as a list is. */
    @Override
    protected Collection<String> heldNames() {
        List<String> names = new ArrayList<>(columns.keySet());
        names.removeIf(name -> columns.get(name) == ColumnType.STRUCT);
        return names;
    }

    @Override
    public Map<String, String> ownValues() {
        return json.ownValues();
    }

    /** The planner learns which columns to read from those that this asks the table for. */
    @Override
    public void begin(Source source, Block newBlock) {
        block = newBlock;
        table = block.table;
        if (table != null) {
            for (Cell cell : cells.values()) {
                cell.column = table.column(cell.path);
            }
            nestedColumns.forEach(table::column);
            nested = table.column(TableRows.NESTED);
        }
    }

    @Override
    public boolean scan(byte[] newBytes, int from, int to) {
        layout += nestedColumns.isEmpty() ? 0 : 1;
        if (table == null) {
            return json.scan(newBytes, from, to);
        }
        if (bytes != newBytes) { // Skips the collector's write barrier, row after row.
            bytes = newBytes;
        }
        row = TableRows.rowAt(block, from);
        return true;
    }

    @Override
    public String fault() {
        return json.fault();
    }

    /** A column of single values. */
    private final class Cell extends Field {
        final String path;
        private final ColumnType type;
        private final Field inJson;
        TableColumn column = nested;

        Cell(String path) {
            this.path = path;
            type = requireNonNull(columns.get(path));
            inJson = json.ownField(path);
        }

        @Override
        public Span text() {
            if (table == null) {
                return inJson.text();
            }
            table.read(column, row, bytes, value);
            return type == ColumnType.TEXT ? colours.remove(value) : value;
        }

        /** An export has a dash in a column of numbers only where its log meant 0 by it, as for a size. */
        @Override
        public Numeric number(Span text, Decimal into) {
            Numeric found = super.number(text, into);
            if (found == Numeric.NO_VALUE && isExport && type.isNumber() && text.length() == 1 && !text.isNone()) {
                into.set(0, 0);
                return Numeric.NUMBER;
            }
            return found;
        }

        @Override
        public String tableColumn() {
            return path;
        }

        @Override
        public ColumnType columnType() {
            return type;
        }
    }

    /** A field in the JSON of the row's nested part, which is scanned when the first of them is looked at. */
    private final class Nested extends Field {
        private final Field inJson;

        Nested(Field inJson) {
            this.inJson = inJson;
        }

        private Field scanned() {
            if (table != null) {
                table.read(nested, row, bytes, nestedText);
                if (scannedLayout != layout && !nestedText.isNone()) {
                    scannedLayout = layout;
                    json.scan(nestedText.bytes, nestedText.from, nestedText.to);
                }
            }
            return inJson;
        }

        @Override
        public Span text() {
            return scanned().text();
        }

        @Override
        public boolean isHeld() {
            return scanned().isHeld();
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        @Override
        public boolean isList() {
            return scanned().isList();
        }
    }
}
