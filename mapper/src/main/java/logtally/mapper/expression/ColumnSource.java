package logtally.mapper.expression;

import logtally.mapper.column.FieldColumn;

/** Gives the columns that conditions and expressions read. */
public interface ColumnSource {
    FieldColumn column(String name);

    /** As {@link #column}, for comparing with one value: of a list of upstream statuses, only the last. */
    FieldColumn comparedColumn(String name);
}
