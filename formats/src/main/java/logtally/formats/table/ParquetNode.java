package logtally.formats.table;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import logtally.core.input.ColumnType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** A node of Parquet's schema, with its levels. Lists and maps lose the groups that Parquet wraps their items in. */
final class ParquetNode extends TableNode {
    private static final int NO_COLUMN = -1;

    final SchemaElement element;
    /** The least definition level at which it is not null. A list or map has items from the next. */
    final int definition;
    /** For a list or map, the repetition level at which it goes on. */
    final int repetition;

    /** A leaf's id is the place of its chunk in each row group. */
    private ParquetNode(
            SchemaElement element, ColumnType type, List<TableNode> children, int id, int definition, int repetition) {
        super(element.name, type, children, id);
        this.element = element;
        this.definition = definition;
        this.repetition = repetition;
    }

    /** Reads the schema, which lists each group before its children. */
    static final class Reader {
        private final Iterator<SchemaElement> elements;
        int leaves;

        Reader(List<SchemaElement> schema) {
            elements = schema.iterator();
        }

        List<TableNode> columns() {
            return children(elements.next(), 0, 0);
        }

        /** Without the groups that hold nothing, or a variant's encoded bytes. */
        private List<TableNode> children(SchemaElement parent, int definition, int repetition) {
            List<TableNode> children = new ArrayList<>();
            for (int left = parent.num_children; left > 0; left--) {
                SchemaElement element = elements.next();
                ParquetNode node = node(element, definition, repetition);
                boolean isVariant = element.isSetLogicalType() && element.logicalType.isSetVARIANT();
                if (!isVariant && (!node.type.isNested() || !node.children.isEmpty())) {
                    children.add(node);
                }
            }
            return children;
        }

        private ParquetNode node(SchemaElement element, int outerDefinition, int outerRepetition) {
            boolean repeats = element.repetition_type == FieldRepetitionType.REPEATED;
            int definition = outerDefinition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
            int repetition = outerRepetition + (repeats ? 1 : 0);
            ParquetNode value = element.num_children == 0 && element.isSetType()
                    ? new ParquetNode(
                            element, new ParquetSpelling(element).type, List.of(), leaves++, definition, repetition)
                    : group(element, children(element, definition, repetition), definition, repetition);
            List<TableNode> items = value.type.isNested() && value.children.isEmpty() ? List.of() : List.of(value);
            return repeats
                    ? new ParquetNode(element, ColumnType.LIST, items, NO_COLUMN, outerDefinition, repetition)
                    : value;
        }

        private static ParquetNode group(
                SchemaElement element, List<TableNode> children, int definition, int repetition) {
            boolean isList = element.converted_type == ConvertedType.LIST
                    || (element.isSetLogicalType() && element.logicalType.isSetLIST());
            boolean isMap = element.converted_type == ConvertedType.MAP
                    || element.converted_type == ConvertedType.MAP_KEY_VALUE
                    || (element.isSetLogicalType() && element.logicalType.isSetMAP());
            if ((!isList && !isMap) || children.size() != 1 || children.get(0).type != ColumnType.LIST) {
                return new ParquetNode(element, ColumnType.STRUCT, children, NO_COLUMN, definition, repetition);
            }
            TableNode item = children.get(0).children.get(0);
            // In the lists of old writers, the repeated field is itself the item.
            boolean isWrapper = item.type == ColumnType.STRUCT
                    && item.children.size() == (isMap ? 2 : 1)
                    && !item.name.equals("array")
                    && !item.name.equals(element.name + "_tuple");
            ColumnType type = isMap && isWrapper ? ColumnType.MAP : ColumnType.LIST;
            return new ParquetNode(
                    element, type, isWrapper ? item.children : List.of(item), NO_COLUMN, definition, repetition + 1);
        }
    }
}
