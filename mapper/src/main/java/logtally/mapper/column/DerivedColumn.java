package logtally.mapper.column;

import java.util.function.UnaryOperator;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** Maps a column to a column, by a field that is worked out from another. */
public class DerivedColumn extends FieldColumn {
    final FieldColumn source;
    /** Shows each value of the source in turn to {@link #output}. */
    private final Field input = new Field();

    private final Field output;
    private boolean keepsMissing;

    public DerivedColumn(FieldColumn source, UnaryOperator<Field> derivation) {
        super(source.values.batch);
        this.source = source;
        output = derivation.apply(input);
    }

    /** Has a line that is too short for the numbered source rejected for this column too. */
    public final DerivedColumn keepingMissing() {
        keepsMissing = true;
        return this;
    }

    @Override
    public boolean hasMissing() {
        return keepsMissing && source.hasMissing();
    }

    @Override
    public @Nullable ValueCodes codes() {
        return source.codes();
    }

    @Override
    protected void fill(Selection rows) {
        Column inputs = source.texts(rows);
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            inputs.get(row, input.value);
            values.set(row, output.text());
        }
        if (hasMissing()) {
            markMissing(inputs, rows);
        }
    }

    private void markMissing(Column inputs, Selection rows) {
        for (int i = 0; i < rows.size; i++) {
            if (inputs.is(rows.rows[i], Column.MISSING)) {
                values.setNone(rows.rows[i], Column.MISSING);
            }
        }
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        return output.number(values.get(row, text), into);
    }

    @Override
    public FieldColumn origin() {
        return source.origin();
    }

    @Override
    public boolean isHeld(int row) {
        return source.isHeld(row);
    }

    @Override
    public boolean isAlwaysHeld() {
        return source.isAlwaysHeld();
    }

    @Override
    public boolean needsTime(int row) {
        return source.needsTime(row);
    }

    @Override
    public boolean mayNeedTime() {
        return source.mayNeedTime();
    }

    @Override
    public boolean needsFormat() {
        return source.needsFormat();
    }
}
