package logtally.formats.table;

import logtally.core.bytes.ByteBuilder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** The values of one of Parquet's leaves in a row group, as the library decodes them. */
final class ParquetLeaf extends ColumnValues {
    final ParquetSpelling spelling;
    private final ParquetPages pages;
    private final ColumnReader reader;
    private final int definition;
    private long left;
    /** Whether the reader still stands at the value that was last moved to. */
    private boolean isBehind;

    private boolean hasBits;
    private long lastBits;

    ParquetLeaf(TableFile file, ParquetNode node, ColumnMetaData chunk) {
        super(node.type);
        spelling = new ParquetSpelling(node.element);
        pages = new ParquetPages(file, chunk);
        definition = node.definition;
        left = chunk.num_values;
        Type stored = node.element.type;
        PrimitiveTypeName name =
                stored == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(stored.name());
        PrimitiveType primitive = new PrimitiveType(Repetition.OPTIONAL, name, node.element.type_length, node.name);
        ColumnDescriptor column =
                new ColumnDescriptor(new String[] {node.name}, primitive, node.repetition, definition);
        reader = new ColumnReaderImpl(column, pages, new AskingForIds(), null);
    }

    /** The reader at the value that {@link #next} will move to, whose levels tell the nodes above it what comes. */
    ColumnReader ahead() {
        if (isBehind) {
            isBehind = false;
            reader.consume();
        }
        return reader;
    }

    @Override
    int next(int place) {
        if (left-- == 0) {
            throw new IllegalStateException("a column has fewer values than its group has rows");
        }
        boolean isNull = ahead().getCurrentDefinitionLevel() < definition;
        isBehind = true;
        if (isNull) {
            return NULL;
        }
        if (pages.usesDictionary) {
            return reader.getCurrentValueDictionaryID();
        }
        if (spelling.isBinary()) {
            reader.getBinary(); // The reader moves on only past what it has read.
            return UNCODED;
        }
        long before = lastBits;
        lastBits = bits();
        int id = hasBits && lastBits == before ? REPEATED : UNCODED;
        hasBits = true;
        return id;
    }

    /** The current value of a leaf that is not binary. */
    long bits() {
        switch (spelling.stored) {
            case INT64:
                return reader.getLong();
            case INT32:
                return reader.getInteger();
            case FLOAT:
                return Float.floatToRawIntBits(reader.getFloat());
            case DOUBLE:
                return Double.doubleToRawLongBits(reader.getDouble());
            default:
                return reader.getBoolean() ? 1 : 0;
        }
    }

    @Override
    void append(ByteBuilder out) {
        if (spelling.isBinary()) {
            spelling.append(reader.getBinary(), out);
        } else {
            spelling.append(bits(), out);
        }
    }

    /** Makes the reader give the places of values in a dictionary. */
    private static final class AskingForIds extends PrimitiveConverter {
        @Override
        public boolean hasDictionarySupport() {
            return true;
        }

        @Override
        public void setDictionary(Dictionary dictionary) {}
    }
}
