package logtally.nightly.query;

import java.util.ArrayList;
import java.util.List;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;

/** Keeps the first rows of an answer, each with the fields of its group before those of its key. */
public final class FirstRows implements RowSink {
    public final List<Row> rows = new ArrayList<>();
    /** The label of each row's period. */
    public final List<String> periods = new ArrayList<>();
    /** Of all keys, kept or not. */
    public long lines;

    public long keys;

    private final int limit;
    private RowGroup group = new RowGroup("", 0, 0);

    public FirstRows(int limit) {
        this.limit = limit;
    }

    @Override
    public void begin(RowGroup next) {
        group = next;
        lines += next.lines;
        keys += next.keys;
    }

    @Override
    public void row(Row row) {
        if (rows.size() < limit) {
            List<byte[]> key = new ArrayList<>(group.values);
            key.addAll(row.key);
            rows.add(new Row(row.rank, key, row.count, row.measures));
            periods.add(group.period);
        }
    }

    @Override
    public void finish() {}
}
