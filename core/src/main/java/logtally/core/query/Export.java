package logtally.core.query;

import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.Wire;
import logtally.core.input.ColumnType;

/** What {@code logtally export} writes of each record that its query would count. */
public final class Export {
    /** The field that is written as the parsed time, and not as the log spelled it. */
    public static final String TIME = "time";
    /**
     * A pseudo-field that finds the columns for an export of all fields. Its value is the names seen so far, joined by
     * NULs.
     */
    public static final String ALL_NAMES = "*\0";

    /** Bounds the columns, since records that use ids as names would add one each. */
    public static final int MOST_COLUMNS = 1000;

    /** The fields in their order, each as text, an integer, a double or a time. */
    public final Map<String, ColumnType> columns;
    /** As {@code --output-format} names it. */
    public final String format;
    /** Whether the records go to a directory for each day. */
    public final boolean byDay;

    public Export(Map<String, ColumnType> columns, String format, boolean byDay) {
        this.columns = columns;
        this.format = format;
        this.byDay = byDay;
    }

    /** A record that has no time is written all the same. */
    public boolean wantsTime() {
        return byDay || columns.containsKey(TIME);
    }

    void write(Wire.Writer out) {
        out.list(
                columns.entrySet(),
                (column, to) -> to.text(column.getKey()).text(column.getValue().name()));
        out.text(format).flag(byDay);
    }

    static Export read(Wire.Reader in) {
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (int left = in.integer(); left > 0; left--) {
            columns.put(in.text(), ColumnType.valueOf(in.text()));
        }
        return new Export(columns, in.text(), in.flag());
    }
}
