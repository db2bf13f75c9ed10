package logtally.mapper.column;

import java.util.function.IntConsumer;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.ResultsByCode;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.Span;
import logtally.core.input.TableColumn;
import logtally.core.input.TableRows;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** A field that stands in the records, or comes with their input. {@link RecordParser} fills it as it scans them. */
final class ParsedColumn extends FieldColumn {
    final Field field;

    private final boolean needsFormat;
    private final boolean alwaysHeld;
    /** The last batch that had a record too short for the field. */
    private long missingIn;
    /** Set once the field has been seen to read several columns of a table, or none. */
    private boolean isUncoded;

    private @Nullable RepeatedValues repeats;
    private final ValueCodes codes = new ValueCodes();
    private final ResultsByCode taken = new ResultsByCode();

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

    /**
     * Takes the field of a table's rows, of which the batch starts at {@code first}. If it comes from one column that
     * repeats its values, it is worked out once for each value.
     */
    void takeAll(TableRows table, int first, Selection rows, IntConsumer scan) {
        table.forgetReads();
        scan.accept(rows.rows[0]);
        take(rows.rows[0]);
        TableColumn source = table.onlyColumnRead();
        if (!isUncoded && source != null && source.repeats()) {
            System.arraycopy(source.codes, first, codes.ofRow, 0, values.batch.size);
            codes.count = source.codeCount;
            takeEach(taken.unknown(values.batch, codes, rows), scan);
            if (table.onlyColumnRead() != null) {
                taken.spread(values, rows);
                values.codes = codes;
                return;
            }
        }
        takeEach(rows, scan);
        isUncoded |= table.onlyColumnRead() == null;
        values.codes = null;
    }

    private void takeEach(Selection rows, IntConsumer scan) {
        for (int i = 0; i < rows.size; i++) {
            scan.accept(rows.rows[i]);
            take(rows.rows[i]);
        }
    }

    /** Called once the rows, and no others, have been taken from records. */
    void findRepeats(Selection rows) {
        repeats = repeats != null ? repeats : new RepeatedValues();
        values.codes = repeats.codesOf(values, rows);
    }

    @Override
    public @Nullable ValueCodes codes() {
        return values.codes;
    }

    @Override
    public @Nullable String tableColumn() {
        return field.tableColumn();
    }

    @Override
    public boolean isOfPathOrWord() {
        return !needsFormat;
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
