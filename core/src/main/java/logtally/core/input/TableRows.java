package logtally.core.input;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a {@link Block} that comes from a table. Their texts lie before the block's lines. Each line is a
 * placeholder for a row, so that rows are cut into batches, numbered and accounted for as lines are.
 *
 * <p>It notes which columns are read. A field that was worked out from one column alone is the same in every row that has
 * the same code there, whatever names and conversions lay between.
 */
public final class TableRows {
    /** The column that has, as JSON, the part of each row with the lists, maps and whole structs that were asked for. */
    public static final String NESTED = "\0";

    public static final int PLACEHOLDER_BYTES = 2;

    private final Map<String, TableColumn> columns = new LinkedHashMap<>();
    private @Nullable TableColumn firstRead;
    private boolean readSeveral;

    /** The table of a block that is about to be filled, with no rows. */
    public static TableRows startIn(Block block) {
        block.table = block.table != null ? block.table : new TableRows();
        block.table.columns.values().forEach(TableColumn::clear);
        return block.table;
    }

    /** Gives the block the texts, followed by so many placeholders. */
    public static void finishIn(Block block, ByteBuilder texts, int rows) {
        block.from = texts.length();
        block.to = block.from + rows * PLACEHOLDER_BYTES;
        block.bytes = texts.reserve(rows * PLACEHOLDER_BYTES);
        for (int at = block.from; at < block.to; at += PLACEHOLDER_BYTES) {
            block.bytes[at] = '#';
            block.bytes[at + 1] = '\n';
        }
    }

    /** The row whose placeholder starts there. */
    public static int rowAt(Block block, int place) {
        return (place - block.from) / PLACEHOLDER_BYTES;
    }

    /** Added, with no rows, if it is new. */
    public TableColumn column(String path) {
        return columns.computeIfAbsent(path, unused -> new TableColumn());
    }

    public Set<String> paths() {
        return columns.keySet();
    }

    public Span read(TableColumn column, int row, byte[] block, Span into) {

        if (firstRead != column) {
            readSeveral |= firstRead != null;
            firstRead = firstRead != null ? firstRead : column;
        }
        return column.text(row, block, into);
    }

    public void forgetReads() {
        firstRead = null;
        readSeveral = false;
    }

    /** Since {@link #forgetReads}; null if none was read, or several were. */
    public @Nullable TableColumn onlyColumnRead() {
        return readSeveral ? null : firstRead;
    }

    public boolean anyColumnRead() {
        return firstRead != null;
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(columns.size());
        for (Map.Entry<String, TableColumn> column : columns.entrySet()) {
            out.writeUTF(column.getKey());
            column.getValue().write(out);
        }
    }

    public static TableRows read(DataInput in) throws IOException {
        TableRows table = new TableRows();
        for (int left = in.readInt(); left > 0; left--) {
            table.column(in.readUTF()).read(in);
        }
        return table;
    }
}
