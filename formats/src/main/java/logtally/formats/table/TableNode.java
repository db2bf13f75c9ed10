package logtally.formats.table;

import java.util.List;
import logtally.core.input.ColumnType;

/** A column of a table's schema, or a part of one. A list has its item as its child, and a map its key and its value. */
class TableNode {
    final String name;
    final ColumnType type;
    final List<TableNode> children;
    /** The column's number in the Parquet or ORC file. */
    final int id;

    TableNode(String name, ColumnType type, List<TableNode> children, int id) {
        this.name = name;
        this.type = type;
        this.children = children;
        this.id = id;
    }
}
