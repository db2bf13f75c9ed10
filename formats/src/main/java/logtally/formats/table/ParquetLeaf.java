package logtally.formats.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import logtally.core.bytes.ByteBuilder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** The values of one of Parquet's leaves in a row group. */
final class ParquetLeaf extends ColumnValues {
    final ParquetSpelling spelling;
    private final ParquetPages pages;
    private final int greatestDefinition;
    private long leftInChunk;
    private int leftInPage;

    /** Whether the two levels are those of the value that {@link #next} will move to. */
    private boolean isAhead;

    private int definition;
    private int repetition;

    /** The current value: its place in the dictionary, or else one of the next two. */
    private int id = NULL;

    private Binary binary = Binary.EMPTY;
    private long bits;
    private boolean hasBits;

    ParquetLeaf(TableFile file, ParquetNode node, ColumnMetaData chunk) {
        super(node.type);
        spelling = new ParquetSpelling(node.element);
        greatestDefinition = node.definition;
        leftInChunk = chunk.num_values;
        Type stored = node.element.type;
        PrimitiveTypeName name =
                stored == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(stored.name());
        PrimitiveType primitive = new PrimitiveType(Repetition.OPTIONAL, name, node.element.type_length, node.name);
        pages = new ParquetPages(
                file,
                chunk,
                new ColumnDescriptor(new String[] {node.name}, primitive, node.repetition, node.definition));
    }

    /** Of the value that {@link #next} will move to. It tells the nodes above the leaf whether they are null or empty. */
    int nextDefinition() {
        if (!isAhead) {
            while (leftInPage == 0) {
                turnPage();
            }
            leftInPage--;
            repetition = pages.repetitions.next();
            definition = pages.definitions.next();
            isAhead = true;
        }
        return definition;
    }

    /** Tells which list that value goes on with; 0 if it starts a row, or the chunk has ended. */
    int nextRepetition() {
        if (!isAhead && leftInPage == 0 && leftInChunk == 0) {
            return 0;
        }
        nextDefinition();
        return repetition;
    }

    private void turnPage() {
        try {
            leftInPage = pages.next();
            leftInChunk -= leftInPage;
            if (leftInPage < 0 || leftInChunk < 0) {
                throw new IOException("a column's pages do not hold the values that it counts");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    int next(int place) {
        boolean isNull = nextDefinition() < greatestDefinition;
        isAhead = false;
        if (isNull) {
            return NULL;
        }
        ParquetRuns ids = pages.ids;
        id = ids != null ? ids.next() : readValue(requireNonNull(pages.values));
        return id;
    }

    private int readValue(ValuesReader values) {
        if (spelling.isBinary()) {
            binary = values.readBytes();
            return UNCODED;
        }
        long before = bits;
        bits = readBits(values);
        boolean isRepeated = hasBits && bits == before;
        hasBits = true;
        return isRepeated ? REPEATED : UNCODED;
    }

    private long readBits(ValuesReader values) {
        switch (spelling.stored) {
            case INT64:
                return values.readLong();
            case INT32:
                return values.readInteger();
            case FLOAT:
                return Float.floatToRawIntBits(values.readFloat());
            case DOUBLE:
                return Double.doubleToRawLongBits(values.readDouble());
            default:
                return values.readBoolean() ? 1 : 0;
        }
    }

    /** The current value of a leaf that is not binary. */
    long bits() {
        if (id < 0) {
            return bits;
        }
        Dictionary dictionary = requireNonNull(pages.dictionary);
        switch (spelling.stored) {
            case INT64:
                return dictionary.decodeToLong(id);
            case INT32:
                return dictionary.decodeToInt(id);
            case FLOAT:
                return Float.floatToRawIntBits(dictionary.decodeToFloat(id));
            default:
                return Double.doubleToRawLongBits(dictionary.decodeToDouble(id));
        }
    }

    @Override
    void append(ByteBuilder out) {
        if (spelling.isBinary()) {
            spelling.append(id < 0 ? binary : requireNonNull(pages.dictionary).decodeToBinary(id), out);
        } else {
            spelling.append(bits(), out);
        }
    }
}
