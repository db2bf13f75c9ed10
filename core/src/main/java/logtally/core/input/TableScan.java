package logtally.core.input;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import logtally.core.Wire;

/** The part of a Parquet or ORC file that a run needs. A file with no scan is read whole, as JSON lines. */
public final class TableScan {
    /** False if a query looks at a row's text, so that each row must be made into JSON. */
    public final boolean byColumns;

    public final List<String> columns;
    /** The row groups in which no query would count a row. */
    public final BitSet passedOver;

    public TableScan(boolean byColumns, Collection<String> columns, BitSet passedOver) {
        this.byColumns = byColumns;
        this.columns = List.copyOf(columns);
        this.passedOver = passedOver;
    }

    void write(Wire.Writer out) {
        out.flag(byColumns).texts(columns).bytes(passedOver.toByteArray());
    }

    static TableScan read(Wire.Reader in) {
        return new TableScan(in.flag(), in.texts(), BitSet.valueOf(in.bytes()));
    }
}
