package logtally.mapper.column;

import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;

/** One column in the rows that hold it, and another in the rest: a JSON line's own {@code hour}, or its time's. */
public final class CoalescedColumn extends FieldColumn {
    private final FieldColumn first;
    private final FieldColumn second;
    private final Selection ofFirst = new Selection();
    private final Selection ofSecond = new Selection();

    public CoalescedColumn(FieldColumn first, FieldColumn second) {
        super(first.values.batch);
        this.first = first;
        this.second = second;
    }

    @Override
    protected void fill(Selection rows) {
        ofFirst.clear();
        ofSecond.clear();
        for (int i = 0; i < rows.size; i++) {
            (first.isHeld(rows.rows[i]) ? ofFirst : ofSecond).add(rows.rows[i]);
        }
        copy(first.texts(ofFirst), ofFirst);
        copy(second.texts(ofSecond), ofSecond);
    }

    private void copy(Column column, Selection rows) {
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            values.set(row, column.from[row], column.to[row]);
        }
    }

    private FieldColumn sourceOf(int row) {
        return first.isHeld(row) ? first : second;
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        return sourceOf(row).number(row, into);
    }

    @Override
    public boolean isHeld(int row) {
        return first.isHeld(row) || second.isHeld(row);
    }

    @Override
    public boolean isAlwaysHeld() {
        return second.isAlwaysHeld();
    }

    @Override
    public boolean needsTime(int row) {
        return sourceOf(row).needsTime(row);
    }

    @Override
    public boolean mayNeedTime() {
        return first.mayNeedTime() || second.mayNeedTime();
    }

    @Override
    public boolean needsFormat() {
        return first.needsFormat() && second.needsFormat();
    }
}
