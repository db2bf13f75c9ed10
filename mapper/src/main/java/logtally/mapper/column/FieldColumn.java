package logtally.mapper.column;

import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.ResultsByCode;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.Span;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.core.measure.Sizes;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** The values of one field in a batch. Each row is worked out once, when the first query asks for it. */
public abstract class FieldColumn {
    /** This and the next two are the words in {@link #numbers} that stand for no number. */
    public static final long NO_VALUE = Accumulator.ABSENT;

    public static final long TEXT = Decimal.WORD_SCALES;
    /** A number that fits no word. Ask {@link #quantity} for it. */
    public static final long LARGE = 2 * Decimal.WORD_SCALES;

    protected final Column values;
    /** Scratch space for reading one value. */
    protected final Span text = new Span();

    private final DoneRows filled;
    private final DoneRows parsed;
    private final ResultsByCode textsByCode = new ResultsByCode();
    private final ResultsByCode wordsByCode = new ResultsByCode();
    private final long[] words = new long[Batch.CAPACITY];
    private final Decimal number = new Decimal();
    private final Durations durations = new Durations();

    protected FieldColumn(Batch batch) {
        values = new Column(batch);
        filled = new DoneRows(batch);
        parsed = new DoneRows(batch);
    }

    /** Sets {@link #values} for rows that have none yet. */
    protected abstract void fill(Selection rows);

    /** Reads a filled row as a number. */
    public abstract Field.Numeric number(int row, Decimal into);

    /** As {@link #number}, where a duration with its unit is a number of seconds, and a size one of bytes. */
    public final Field.Numeric quantity(int row, Decimal into) {
        Field.Numeric found = number(row, into);
        boolean hasUnit = found == Field.Numeric.TEXT
                && (durations.parse(Values.trim(values.get(row, text)), into) || Sizes.parse(text, into));
        return hasUnit ? Field.Numeric.NUMBER : found;
    }

    /** Sets the number that a row's word from {@link #numbers} stands for. False if it stands for none. */
    public final boolean read(long word, int row, Decimal into) {
        if (Decimal.isWord(word)) {
            into.setWord(word);
            return true;
        }
        return word == LARGE && quantity(row, into) == Field.Numeric.NUMBER;
    }

    /** Whether any of the rows has a value. A dash for the size of an empty response counts, since it means 0. */
    public final boolean hasAnyValue(Selection rows) {
        texts(rows);
        for (int i = 0; i < rows.size; i++) {
            if (Field.hasValue(textOf(rows.rows[i])) || number(rows.rows[i], number) == Field.Numeric.NUMBER) {
                return true;
            }
        }
        return false;
    }

    /** The text of a filled row. Valid until the column is next used. */
    public final Span textOf(int row) {
        return values.get(row, text);
    }

    /** The column whose text alone decides this one's. */
    public FieldColumn origin() {
        return this;
    }

    /** Whether the record holds the field, or what it is derived from. */
    public boolean isHeld(int row) {
        return true;
    }

    /** Whether every record holds the field, so that no fallback is needed. */
    public boolean isAlwaysHeld() {
        return true;
    }

    /** Whether the value is read by a name from the record, so that one which does not fit its format cannot give it. */
    public boolean needsFormat() {
        return false;
    }

    /** Whether the row's value is worked out from its time. */
    public boolean needsTime(int row) {
        return mayNeedTime();
    }

    public boolean mayNeedTime() {
        return false;
    }

    /** Whether any row of the batch may be {@link Column#MISSING}. */
    public boolean hasMissing() {
        return false;
    }

    /** Null unless the rows with the same code are sure to have the same value, which is then worked out once. */
    public @Nullable ValueCodes codes() {
        return null;
    }

    /** As {@link Field#tableColumn}. */
    public @Nullable String tableColumn() {
        return null;
    }

    /** Whether it is a part of the input's path, or a numbered word. */
    public boolean isOfPathOrWord() {
        return false;
    }

    /** The column, filled for at least these rows. */
    public Column texts(Selection rows) {
        Selection wanted = filled.claim(rows);
        values.codes = codes();
        if (values.codes == null) {
            fill(wanted);
        } else {
            fill(textsByCode.unknown(values.batch, values.codes, wanted));
            textsByCode.spread(values, wanted);
        }
        return values;
    }

    /** For at least these rows, a {@link Decimal#toWord word}, {@link #NO_VALUE}, {@link #TEXT} or {@link #LARGE}. */
    public final long[] numbers(Selection rows) {
        texts(rows);
        Selection wanted = parsed.claim(rows);
        ValueCodes codes = codes();
        if (codes == null) {
            readNumbers(wanted);
            return words;
        }
        Selection unknown = wordsByCode.unknown(values.batch, codes, wanted);
        readNumbers(unknown);
        for (int i = 0; i < unknown.size; i++) {
            wordsByCode.put(unknown.rows[i], words[unknown.rows[i]]);
        }
        for (int i = 0; i < wanted.size; i++) {
            words[wanted.rows[i]] = wordsByCode.get(wanted.rows[i]);
        }
        return words;
    }

    private void readNumbers(Selection wanted) {
        for (int i = 0; i < wanted.size; i++) {
            int row = wanted.rows[i];
            Field.Numeric found = quantity(row, number);
            words[row] = found == Field.Numeric.NUMBER
                    ? number.toWord(LARGE)
                    : found == Field.Numeric.TEXT ? TEXT : NO_VALUE;
        }
    }
}
