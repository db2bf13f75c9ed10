package logtally.formats.table;

import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.TableColumn;
import logtally.core.input.TableRows;

/** Puts the values of a column into block after block. A value of a dictionary is spelled once in each. */
final class BlockColumn {
    private final String path;
    private final ColumnValues values;
    private TableColumn column = new TableColumn();
    /** By place in the dictionary, the value's code in the block; {@link TableColumn#NULL} while it has none. */
    private int[] codes = {};
    /** The code of the last value that was in no dictionary. */
    private int lastCode;

    BlockColumn(String path, ColumnValues values) {
        this.path = path;
        this.values = values;
    }

    void begin(TableRows table) {
        column = table.column(path);
        Arrays.fill(codes, TableColumn.NULL);
        lastCode = TableColumn.NULL;
    }

    void add(int from, int to, ByteBuilder texts) {
        for (int place = from; place < to; place++) {
            int id = values.next(place);
            column.addRow(
                    id >= 0 ? codeOf(id, texts) : id == ColumnValues.NULL ? TableColumn.NULL : uncoded(id, texts));
        }
    }

    private int codeOf(int id, ByteBuilder texts) {
        if (id >= codes.length || codes[id] == TableColumn.NULL) {
            int code = spell(texts); // First, since it fails for an id that no dictionary has.
            codes = id < codes.length ? codes : Arrays.copyOf(codes, 2 * id + 1);
            codes[id] = code;
        }
        return codes[id];
    }

    private int uncoded(int id, ByteBuilder texts) {
        if (id != ColumnValues.REPEATED || lastCode == TableColumn.NULL) {
            lastCode = spell(texts);
        }
        return lastCode;
    }

    private int spell(ByteBuilder texts) {
        int start = texts.length();
        values.append(texts);
        return column.addValue(start, texts.length());
    }
}
