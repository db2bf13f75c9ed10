package logtally.formats.table;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.ColumnType;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** One of Parquet's row groups. It puts structs, lists and maps together again from the levels of their leaves. */
final class ParquetGroup implements TableFile.Group {
    private static final int STEP = 256;

    private final ParquetTable file;
    private final List<ColumnChunk> chunks;
    private long left;

    ParquetGroup(ParquetTable file, RowGroup group) {
        this.file = file;
        chunks = group.columns;
        left = group.num_rows;
    }

    @Override
    public int nextRows() {
        int count = (int) Math.min(STEP, left);
        left -= count;
        return count;
    }

    @Override
    public ColumnValues values(TableNode node) {
        ColumnValues values = valuesOf((ParquetNode) node, new ArrayList<>());
        return file.exported == null ? values : file.exported.asWritten(node, values, this::leaf);
    }

    private ParquetLeaf leaf(TableNode node) {
        return new ParquetLeaf(file, (ParquetNode) node, chunks.get(node.id).meta_data);
    }

    /** Adds the node's leaves to the list. */
    private ColumnValues valuesOf(ParquetNode node, List<ParquetLeaf> allLeaves) {
        if (!node.type.isNested()) {
            allLeaves.add(leaf(node));
            return allLeaves.get(allLeaves.size() - 1);
        }
        List<ParquetLeaf> leaves = new ArrayList<>();
        ColumnValues.Struct parts = new ColumnValues.Struct();
        for (TableNode child : node.children) {
            parts.add(child.name, valuesOf((ParquetNode) child, leaves));
        }
        allLeaves.addAll(leaves);
        return new Nested(node, parts, leaves);
    }

    @Override
    public void close() {}

    private static final class Nested extends ColumnValues {
        private final ParquetNode node;
        private final ColumnValues.Struct parts;
        private final List<ParquetLeaf> leaves;

        Nested(ParquetNode node, ColumnValues.Struct parts, List<ParquetLeaf> leaves) {
            super(node.type);
            this.node = node;
            this.parts = parts;
            this.leaves = leaves;
        }

        @Override
        int next(int place) {
            return endsBelow(node.definition) ? NULL : UNCODED;
        }

        /** Where a node is null or empty, each of its leaves has one entry that says so, which this passes over. */
        private boolean endsBelow(int definition) {
            boolean ends = leaves.get(0).nextDefinition() < definition;
            for (int index = 0; ends && index < leaves.size(); index++) {
                leaves.get(index).next(0);
            }
            return ends;
        }

        @Override
        void append(ByteBuilder out) {
            if (type == ColumnType.STRUCT) {
                parts.append(out);
                return;
            }
            out.appendByte(type == ColumnType.MAP ? '{' : '[');
            boolean more = !endsBelow(node.definition + 1);
            while (more) {
                if (type == ColumnType.MAP) {
                    parts.members.get(0).appendName(0, out);
                }
                parts.members.get(parts.members.size() - 1).appendJson(0, out);
                more = leaves.get(0).nextRepetition() == node.repetition;
                if (more) {
                    out.appendByte(',');
                }
            }
            out.appendByte(type == ColumnType.MAP ? '}' : ']');
        }
    }
}
