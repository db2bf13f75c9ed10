package logtally.formats.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.storage.ByteRanges;
import logtally.parse.spi.LineTime;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file. The library decodes its footer and its pages; parquet-hadoop, which would find them, needs Hadoop's
 * classes, and a task's child has none.
 */
final class ParquetTable extends TableFile {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    /** The footer's length, and the magic. */
    private static final int TAIL_BYTES = 8;

    private static final String ENCRYPTED = "is encrypted, and logtally takes no keys; write a plain copy first";

    /** Null unless logtally wrote it. */
    final @Nullable ExportedColumns exported;

    private final FileMetaData footer;

    static TableFile of(Source source, ByteRanges ranges) throws IOException {
        return new ParquetTable(source, ranges);
    }

    private ParquetTable(Source source, ByteRanges ranges) throws IOException {
        super(source, ranges);
        footer = readFooter();
        ParquetNode.Reader schema = new ParquetNode.Reader(footer.schema);
        List<TableNode> columns = schema.columns();
        for (RowGroup group : footer.row_groups) {
            check(group, schema.leaves);
        }
        ExportedColumns found = null;
        for (KeyValue entry : footer.isSetKey_value_metadata() ? footer.key_value_metadata : List.<KeyValue>of()) {
            found = entry.key.equals(ExportedColumns.KEY)
                    ? new ExportedColumns(Objects.toString(entry.value, ""), columns)
                    : found;
        }
        exported = found;
        setColumns(columns);
    }

    private FileMetaData readFooter() throws IOException {
        long end = ranges.size() - TAIL_BYTES;
        byte[] tail = end < MAGIC.length() ? new byte[TAIL_BYTES] : read(end, TAIL_BYTES);
        String magic = new String(tail, Integer.BYTES, MAGIC.length(), ISO_8859_1);
        if (!magic.equals(MAGIC)) {
            throw refusal(magic.equals(ENCRYPTED_MAGIC) ? ENCRYPTED : SliceEnd.CUT_SHORT + ": it ends with no footer");
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        FileMetaData read = Util.readFileMetaData(new ByteArrayInputStream(read(end - length, length)));
        if (read.isSetEncryption_algorithm()) {
            throw refusal(ENCRYPTED);
        }
        return read;
    }

    private void check(RowGroup group, int leaves) throws IOException {
        if (group.columns.size() != leaves || group.num_rows < 0) {
            throw new IOException("a row group does not fit the schema");
        }
        for (ColumnChunk chunk : group.columns) {
            if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
                throw refusal("only describes other files; name those");
            }
        }
    }

    @Override
    public String kind() {
        return "parquet";
    }

    @Override
    public boolean isExport() {
        return exported != null;
    }

    @Override
    public int groups() {
        return footer.row_groups.size();
    }

    @Override
    long offsetOf(int group) {
        List<ColumnChunk> chunks = footer.row_groups.get(group).columns;
        long start = chunks.isEmpty() ? 0 : ParquetPages.startOf(chunks.get(0).meta_data);
        return Math.max(0, Math.min(start, ranges.size() - 1));
    }

    @Override
    long rowsOf(int group) {
        return footer.row_groups.get(group).num_rows;
    }

    @Override
    Group open(int group, boolean onlyStart) {
        return new ParquetGroup(this, footer.row_groups.get(group));
    }

    @Override
    public @Nullable Bounds bounds(int group, String column) {
        TableNode node = nodes.get(column);
        Statistics values = node == null || node.type.isNested() ? null : statistics(group, node);
        if (node == null
                || values == null
                || !values.isSetMin_value()
                || (exported != null && exported.isRewritten(node))) {
            return null;
        }
        ParquetSpelling least = new ParquetSpelling(((ParquetNode) node).element);
        ParquetSpelling greatest = new ParquetSpelling(((ParquetNode) node).element);
        if (exported != null && exported.hasOffsets(node)) {
            // No row's clock reads less than the first instant on the most western clock, and likewise for the last.
            Statistics offsets = statistics(group, requireNonNull(exported.offset));
            if (offsets == null || (offsets.isSetMin_value() && offsets.null_count > 0)) {
                return null;
            }
            least.offset = offsetIn(offsets.getMin_value());
            greatest.offset = offsetIn(offsets.getMax_value());
        }
        byte[] from = least.bound(values.getMin_value());
        byte[] to = values.isSetMax_value() ? greatest.bound(values.getMax_value()) : null;
        return from == null || to == null
                ? null
                : new Bounds(from, to, !values.isSetNull_count() || values.null_count > 0);
    }

    private static int offsetIn(byte @Nullable [] bound) {
        return bound == null
                ? LineTime.NO_OFFSET
                : ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    /** Without a stated order, the bounds may be in any: old writers compared bytes as signed. */
    private @Nullable Statistics statistics(int group, TableNode leaf) {
        boolean isOrdered = leaf.id < footer.getColumn_ordersSize()
                && footer.column_orders.get(leaf.id).isSetTYPE_ORDER();
        return isOrdered ? footer.row_groups.get(group).columns.get(leaf.id).meta_data.statistics : null;
    }
}
