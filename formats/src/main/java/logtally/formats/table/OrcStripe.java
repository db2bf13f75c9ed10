package logtally.formats.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.ColumnType;
import logtally.parse.spi.LineTime;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** One of ORC's stripes, whose values the library decodes into vectors. */
final class OrcStripe implements TableFile.Group {
    /** A text's start in a dictionary serves as its id, and larger ids would need too large a table. */
    private static final int MOST_DICTIONARY_BYTES = 4 << 20;

    private static final long MILLIS_PER_SECOND = 1000;

    private final Reader file;
    private final StripeInformation stripe;
    private final boolean onlyStart;
    private final VectorizedRowBatch batch;
    private final boolean[] included;
    private final ValueTexts texts = new ValueTexts();
    private @Nullable RecordReader rows;
    private List<OrcProto.ColumnEncoding> encodings = List.of();

    OrcStripe(Reader file, StripeInformation stripe, boolean onlyStart) {
        this.file = file;
        this.stripe = stripe;
        this.onlyStart = onlyStart;
        batch = file.getSchema().createRowBatch();
        included = new boolean[file.getSchema().getMaximumId() + 1];
        included[0] = true;
    }

    @Override
    public ColumnValues values(TableNode node) {
        TypeDescription type = file.getSchema().findSubtype(node.id);
        Arrays.fill(included, node.id, type.getMaximumId() + 1, true);
        return new Vector(node, vectorOf(type));
    }

    /** The library gives the members of a null struct as null. */
    private ColumnVector vectorOf(TypeDescription type) {
        TypeDescription parent = type.getParent();
        if (parent == null) {
            return batch.cols[0];
        }
        included[parent.getId()] = true;
        ColumnVector[] siblings =
                parent.getParent() == null ? batch.cols : ((StructColumnVector) vectorOf(parent)).fields;
        int index = 0;
        while (parent.getChildren().get(index).getId() != type.getId()) {
            index++;
        }
        return siblings[index];
    }

    @Override
    public int nextRows() throws IOException {
        if (rows == null) {
            Reader.Options options = file.options().range(stripe.getOffset(), 1).include(included);
            rows = onlyStart && stripe.getIndexLength() > 0 && file.getRowIndexStride() > 0
                    ? new FirstRows((ReaderImpl) file, options)
                    : file.rows(options);
            encodings = ((RecordReaderImpl) rows).readStripeFooter(stripe).getColumnsList();
        }
        return rows.nextBatch(batch) ? batch.size : 0;
    }

    @Override
    public void close() throws IOException {
        if (rows != null) {
            rows.close();
        }
    }

    static String textOf(double number, TypeDescription.Category category) {
        return ValueTexts.ofDouble(
                category == TypeDescription.Category.FLOAT ? Float.toString((float) number) : Double.toString(number));
    }

    /** ORC's plain timestamp is what its writer's clock read. */
    static int offsetOf(TypeDescription.Category category) {
        return category == TypeDescription.Category.TIMESTAMP_INSTANT ? ValueTexts.UTC : LineTime.NO_OFFSET;
    }

    /** Reads the rows of the stripe's first index entry, where the library would fetch all of its hundreds of megabytes. */
    private static final class FirstRows extends RecordReaderImpl {
        FirstRows(ReaderImpl file, Reader.Options options) throws IOException {
            super(file, options);
        }

        @Override
        protected boolean[] pickRowGroups() throws IOException {
            int entries = 1;
            for (OrcProto.RowIndex index : readRowIndex(0, null, null).getRowGroupIndex()) {
                entries = Math.max(entries, index == null ? 0 : index.getEntryCount());
            }
            boolean[] picked = new boolean[entries];
            picked[0] = true;
            return picked;
        }
    }

    private final class Vector extends ColumnValues {
        private final int id;
        private final TypeDescription described;
        private final ColumnVector vector;
        private final ColumnValues.Struct parts = new ColumnValues.Struct();
        private int at;

        Vector(TableNode node, ColumnVector vector) {
            super(node.type);
            id = node.id;
            described = file.getSchema().findSubtype(id);
            this.vector = vector;
            for (TableNode child : node.children) {
                parts.add(child.name, new Vector(child, childVector(parts.members.size())));
            }
        }

        private ColumnVector childVector(int index) {
            if (vector instanceof MapColumnVector) {
                return index == 0 ? ((MapColumnVector) vector).keys : ((MapColumnVector) vector).values;
            } else if (vector instanceof UnionColumnVector) {
                return ((UnionColumnVector) vector).fields[index];
            }
            return vector instanceof ListColumnVector
                    ? ((ListColumnVector) vector).child
                    : ((StructColumnVector) vector).fields[index];
        }

        @Override
        int next(int place) {
            at = vector.isRepeating && !type.isNested() ? 0 : place;
            if (!vector.noNulls && vector.isNull[vector.isRepeating ? 0 : at]) {
                return NULL;
            }
            if (type == ColumnType.TEXT && encodings.get(id).getDictionarySize() > 0) {
                BytesColumnVector bytes = (BytesColumnVector) vector;
                // The empty text starts where its neighbour does.
                return bytes.length[at] == 0
                        ? 0
                        : bytes.start[at] < MOST_DICTIONARY_BYTES ? bytes.start[at] + 1 : UNCODED;
            }
            return UNCODED;
        }

        @Override
        void append(ByteBuilder out) {
            if (vector instanceof BytesColumnVector) {
                BytesColumnVector bytes = (BytesColumnVector) vector;
                if (bytes.length[at] > 0) {
                    out.append(bytes.vector[at], bytes.start[at], bytes.start[at] + bytes.length[at]);
                }
            } else if (vector instanceof LongColumnVector) {
                appendWhole(((LongColumnVector) vector).vector[at], out);
            } else if (vector instanceof TimestampColumnVector) {
                TimestampColumnVector times = (TimestampColumnVector) vector;
                long seconds = Math.floorDiv(times.time[at], MILLIS_PER_SECOND);
                texts.appendTime(seconds, times.nanos[at], ValueTexts.SHORTEST, offsetOf(described.getCategory()), out);
            } else if (vector instanceof DoubleColumnVector) {
                out.append(textOf(((DoubleColumnVector) vector).vector[at], described.getCategory()));
            } else if (vector instanceof DecimalColumnVector) {
                out.append(((DecimalColumnVector) vector).vector[at].toFormatString(described.getScale()));
            } else if (vector instanceof UnionColumnVector) {
                parts.members.get(((UnionColumnVector) vector).tags[at]).appendJson(at, out);
            } else if (vector instanceof StructColumnVector) {
                parts.appendJson(at, out);
            } else {
                appendItems((MultiValuedColumnVector) vector, out);
            }
        }

        private void appendWhole(long value, ByteBuilder out) {
            if (type == ColumnType.INTEGER) {
                out.appendDecimal(value);
            } else if (type == ColumnType.TIME) {
                texts.appendDate(value, out);
            } else {
                out.append(Boolean.toString(value != 0));
            }
        }

        private void appendItems(MultiValuedColumnVector items, ByteBuilder out) {
            out.appendByte(type == ColumnType.MAP ? '{' : '[');
            int first = (int) items.offsets[at];
            for (int item = first; item < first + items.lengths[at]; item++) {
                if (item > first) {
                    out.appendByte(',');
                }
                if (type == ColumnType.MAP) {
                    parts.members.get(0).appendName(item, out);
                }
                parts.members.get(parts.members.size() - 1).appendJson(item, out);
            }
            out.appendByte(type == ColumnType.MAP ? '}' : ']');
        }
    }
}
