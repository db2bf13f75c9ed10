package logtally.formats.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.Block;
import logtally.core.input.TableRows;
import logtally.core.input.TableScan;
import logtally.formats.codec.RecordInput;
import org.jspecify.annotations.Nullable;

/**
 * The row groups of a table that start in a range of its bytes. With a {@link TableScan} it makes blocks itself, and
 * otherwise it is a stream of JSON lines. A table has no part that can be salvaged, so damage is a {@link Failure}.
 */
public final class TableInput extends RecordInput {
    /** For each byte that a block of text would have. The more rows a block has, the more of them share a value. */
    private static final int ROWS_PER_BYTE = 2;

    private static final int BYTES_PER_ROW = 16;

    public final TableFile file;
    private final long from;
    private final long to;
    private final boolean onlyStart;
    private final List<BlockColumn> columns = new ArrayList<>();
    private final ByteBuilder texts = new ByteBuilder();

    private int groupIndex = -1;
    private TableFile.@Nullable Group group;
    /** Null while columns are read. */
    private @Nullable ColumnValues wholeRows;

    private long leftInGroup;
    private int place;
    private int count;
    private long passedOver;

    public TableInput(TableFile file, long from, long to) {
        this(file, from, to, false);
    }

    TableInput(TableFile file, long from, long to, boolean onlyStart) {
        super("the table", () -> {});
        this.file = file;
        this.from = from;
        this.to = to;
        this.onlyStart = onlyStart;
    }

    /** How many rows lay in the groups that the scan has passed over so far. */
    public long passedOver() {
        return passedOver;
    }

    /** How far into the file the reading has come, in bytes. */
    public long position() {
        return groupIndex < file.groups()
                ? Math.max(from, groupIndex < 0 ? 0 : file.offsetOf(groupIndex))
                : file.ranges.size();
    }

    @Override
    protected boolean convert(ByteBuilder into) {
        try {
            boolean more = true;
            while (more && into.length() < STEP) {
                more = appendRow(into);
            }
            return more;
        } catch (IOException | RuntimeException e) {
            throw file.damage(e);
        }
    }

    boolean appendRow(ByteBuilder into) throws IOException {
        if (!hasRows() && !openNextGroup(null)) {
            return false;
        }
        requireNonNull(wholeRows).appendJson(place++, into);
        into.appendByte('\n');
        return true;
    }

    /** Fills the block with rows of one group. False if none are left. */
    public boolean next(TableScan scan, int blockSize, Block block) {
        try {
            if (!hasRows() && !openNextGroup(scan)) {
                return false;
            }
            block.overlong = false;
            block.context = null;
            block.passedOver = passedOver;
            texts.adopt(block.bytes, 0);
            if (scan.byColumns) {
                fillColumns(block, ROWS_PER_BYTE * blockSize);
            } else {
                fillLines(block, blockSize);
            }
            return true;
        } catch (IOException | RuntimeException e) {
            throw file.damage(e);
        }
    }

    private void fillLines(Block block, int blockSize) throws IOException {
        while (texts.length() < blockSize && hasRows()) {
            appendRow(texts);
        }
        block.table = null;
        block.bytes = texts.bytes();
        block.from = 0;
        block.to = texts.length();
    }

    private void fillColumns(Block block, int mostRows) throws IOException {
        TableRows table = TableRows.startIn(block);
        columns.forEach(column -> column.begin(table));
        int rows = 0;
        while (rows < mostRows && texts.length() < (long) mostRows * BYTES_PER_ROW && hasRows()) {
            int end = Math.min(count, place + mostRows - rows);
            for (BlockColumn column : columns) {
                column.add(place, end, texts);
            }
            rows += end - place;
            place = end;
        }
        TableRows.finishIn(block, texts, rows);
    }

    /** Whether the open group has a row left. */
    private boolean hasRows() throws IOException {
        if (place == count && group != null) {
            place = 0;
            count = group.nextRows();
            leftInGroup -= count;
            if (count == 0 && leftInGroup != 0 && !onlyStart) {
                throw new IOException("a group does not hold the rows that it counts");
            }
        }
        return place < count;
    }

    private boolean openNextGroup(@Nullable TableScan scan) throws IOException {
        close();
        while (groupIndex < file.groups() && ++groupIndex < file.groups()) {
            leftInGroup = file.rowsOf(groupIndex);
            if (leftInGroup == 0 || file.offsetOf(groupIndex) < from || file.offsetOf(groupIndex) >= to) {
                continue;
            }
            if (scan == null || !scan.passedOver.get(groupIndex)) {
                group = file.open(groupIndex, onlyStart);
                wholeRows = scan != null && scan.byColumns ? null : file.rowsOf(group);
                if (scan != null && scan.byColumns) {
                    openColumns(group, scan.columns);
                }
                return hasRows();
            }
            passedOver += leftInGroup;
        }
        return false;
    }

    /** A nested column is a member of one JSON object under its whole path, which names mean as they do its steps. */
    private void openColumns(TableFile.Group opened, List<String> paths) throws IOException {
        columns.clear();
        ColumnValues.Struct nested = new ColumnValues.Struct();
        for (String path : paths) {
            TableNode node = file.nodes.get(path);
            if (node == null) {
                throw new IOException("it has changed, and lost the column " + path);
            } else if (!node.type.isNested()) {
                columns.add(new BlockColumn(path, opened.values(node)));
            } else if (paths.stream().noneMatch(outer -> isInside(node, file.nodes.get(outer)))) {
                nested.add(path, opened.values(node));
            }
        }
        if (!nested.members.isEmpty()) {
            columns.add(new BlockColumn(TableRows.NESTED, nested));
        }
    }

    private static boolean isInside(TableNode node, @Nullable TableNode outer) {
        return outer != null && outer.children.stream().anyMatch(child -> child == node || isInside(node, child));
    }

    @Override
    public void close() throws IOException {
        if (group != null) {
            group.close();
            group = null;
        }
    }
}
