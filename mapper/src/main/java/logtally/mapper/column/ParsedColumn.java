package logtally.mapper.column;

import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;

/** A field that stands in the records, or comes with their input. {@link RecordParser} fills it as it scans them. */
final class ParsedColumn extends FieldColumn {
    final Field field;

    private final boolean needsFormat;
    private final boolean alwaysHeld;
    /** The last batch that had a record too short for the field. */
    private long missingIn;

    ParsedColumn(Batch batch, Field field, boolean needsFormat) {
        super(batch);
        this.field = field;
        this.needsFormat = needsFormat;
        alwaysHeld = field.isAlwaysHeld();
    }

    /** As {@link #take}, for a record that does not fit its format. */
    void takeOfMisfit(int row) {
        if (needsFormat) {
            values.setNone(row, Column.ABSENT);
        } else {
            take(row);
        }
    }

    @Override
    public boolean needsFormat() {
        return needsFormat;
    }

    /** Takes the field of the record that was scanned last. */
    void take(int row) {
        Span value = field.text();
        if (value.isNone()) {
            takeNone(row);
        } else {
            values.set(row, value);
        }
    }

    private void takeNone(int row) {
        values.setNone(row, (field.isHeld() ? 0 : Column.ABSENT) | (field.missing ? Column.MISSING : 0));
        if (field.missing) {
            missingIn = values.batch.serial;
        }
    }

    @Override
    protected void fill(Selection rows) {}

    @Override
    public Column texts(Selection rows) {
        return values;
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        return isHeld(row) ? field.number(values.get(row, text), into) : Field.Numeric.NO_VALUE;
    }

    @Override
    public boolean isHeld(int row) {
        return !values.is(row, Column.ABSENT);
    }

    @Override
    public boolean isAlwaysHeld() {
        return alwaysHeld;
    }

    @Override
    public boolean hasMissing() {
        return missingIn == values.batch.serial;
    }
}
