package logtally.core.batch;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * A value for each row of a {@link Batch}: {@code batch.bytes()[from[row]..to[row])}. Only the rows that were set since
 * the batch began mean anything. A row with no value points at one of the arena's dashes, and which one tells the
 * reason.
 */
public final class Column {
    /** The record does not name the field, as a JSON line may not. */
    public static final int ABSENT = 1;
    /** The record is too short for the field's number, which rejects it. */
    public static final int MISSING = 2;

    public final Batch batch;
    public final int[] from = new int[Batch.CAPACITY];
    public final int[] to = new int[Batch.CAPACITY];
    /** Null unless the values are known to repeat. */
    public @Nullable ValueCodes codes;

    public Column(Batch batch) {
        this.batch = batch;
    }

    public Span get(int row, Span into) {
        return causesOfNone(row) < 0 ? into.set(batch.bytes(), from[row], to[row]) : into.setNone();
    }

    public void set(int row, int start, int end) {
        from[row] = start;
        to[row] = end;
    }

    /** Copies the value to the arena, unless it lies in the batch already. */
    public void set(int row, Span value) {
        if (value.bytes == batch.bytes()) {
            set(row, value.from, value.to);
        } else if (value.isNone()) {
            setNone(row, 0);
        } else {
            int start = batch.arena.length();
            set(row, start, batch.arena.append(value).length());
        }
    }

    /** Gives the row no value. {@code causes} is 0, or the bits {@link #ABSENT} and {@link #MISSING}. */
    public void setNone(int row, int causes) {
        set(row, batch.dashes + causes, batch.dashes + causes + 1);
    }

    /** Whether the row has no value, for that cause. */
    public boolean is(int row, int cause) {
        return causesOfNone(row) > 0 && (causesOfNone(row) & cause) != 0;
    }

    /** Whether two rows have the same text, or lack one for the same causes. */
    public boolean areEqual(int row, int other) {
        int length = to[row] - from[row];
        return length == to[other] - from[other]
                && (length != 1 || causesOfNone(row) == causesOfNone(other))
                && Bytes.equal(batch.bytes(), from[row], batch.bytes(), from[other], length);
    }

    /** Negative if the row has a value. */
    private int causesOfNone(int row) {
        int dash = from[row] - batch.dashes;
        return dash <= (ABSENT | MISSING) && to[row] == from[row] + 1 ? dash : -1;
    }
}
