package logtally.core.input;

/** What a column of a table holds, as far as questions care. */
public enum ColumnType {
    TEXT,
    INTEGER,
    /** Floating point. */
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    /** A timestamp or a date. */
    TIME,
    /** Any other single value. */
    OTHER,
    STRUCT,
    LIST,
    MAP;

    public boolean isNumber() {
        return this == INTEGER || this == DOUBLE || this == DECIMAL;
    }

    public boolean isNested() {
        return this == STRUCT || hasFreeNames();
    }

    /** Whether the names of its members may differ from row to row. */
    public boolean hasFreeNames() {
        return this == LIST || this == MAP;
    }
}
