package logtally.formats.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import logtally.core.batch.Batch;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.ColumnType;
import logtally.formats.table.ExportedColumns;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet file of flat columns. It encodes {@link ParquetRows} as they come. */
final class ParquetWriter extends RowEncoder.RowFile {
    /** Enough for dictionaries to pay, and few enough for statistics to pass over most of a busy day. */
    private static final int MOST_GROUP_ROWS = 256 << 10;

    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    private final ParquetChunk[] columns;
    private final Batch batch;
    private final long groupBytes;
    private final List<RowGroup> groups = new ArrayList<>();
    private final Set<String> rewritten;
    private final OutputStream out;
    private long position = MAGIC.length;
    private long rowsInFile;
    private int rowsInGroup;

    /** The columns are empty, and read the batch. */
    ParquetWriter(List<ParquetChunk> columns, Batch batch, Set<String> rewritten, long groupBytes, OutputStream out)
            throws IOException {
        this.columns = columns.toArray(new ParquetChunk[0]);
        this.batch = batch;
        this.groupBytes = groupBytes;
        this.rewritten = rewritten;
        this.out = out;
        out.write(MAGIC);
    }

    /** Spark reads no unit finer than microseconds. */
    static SchemaElement elementOf(String name, ColumnType type) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        if (type == ColumnType.TEXT) {
            element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
        } else if (type == ColumnType.TIME) {
            element.setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                    .setLogicalType(
                            LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()))));
        }
        return element.setType(
                type == ColumnType.TEXT ? Type.BYTE_ARRAY : type == ColumnType.DOUBLE ? Type.DOUBLE : Type.INT64);
    }

    @Override
    void write(ByteBuilder rows) throws IOException {
        Block block = new Block();
        block.bytes = rows.reserve(Bytes.SLACK);
        block.to = rows.length();
        batch.begin(block, 0);
        for (int at = 0; at < block.to; ) {
            int most = Math.min(Batch.CAPACITY, MOST_GROUP_ROWS - rowsInGroup);
            for (batch.size = 0; batch.size < most && at < block.to; batch.size++) {
                for (ParquetChunk column : columns) {
                    at = column.take(batch.size, block.bytes, at);
                }
            }
            long held = 0;
            for (ParquetChunk column : columns) {
                column.addBatch(batch.size);
                held += column.heldBytes();
            }
            rowsInGroup += batch.size;
            if (rowsInGroup == MOST_GROUP_ROWS || held >= groupBytes) {
                writeGroup();
            }
        }
    }

    private void writeGroup() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        long unpacked = 0;
        for (ParquetChunk column : columns) {
            ColumnChunk chunk = column.writeTo(out, position);
            column.clear();
            chunks.add(chunk);
            position += chunk.meta_data.total_compressed_size;
            unpacked += chunk.meta_data.total_uncompressed_size;
        }
        groups.add(new RowGroup(chunks, unpacked, rowsInGroup));
        rowsInFile += rowsInGroup;
        rowsInGroup = 0;
    }

    @Override
    void finish() throws IOException {
        super.finish();
        if (rowsInGroup > 0) {
            writeGroup();
        }
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("record").setNum_children(columns.length));
        for (ParquetChunk column : columns) {
            elements.add(column.element);
        }
        FileMetaData footer = new FileMetaData(1, elements, rowsInFile, groups)
                .setCreated_by("logtally")
                .setColumn_orders(Collections.nCopies(columns.length, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(
                        List.of(new KeyValue(ExportedColumns.KEY).setValue(String.join("&", rewritten))));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .array());
        bytes.writeBytes(MAGIC);
        bytes.writeTo(out);
    }
}
