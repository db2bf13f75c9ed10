package logtally.core.table;

import logtally.core.bytes.ByteBuilder;
import logtally.core.measure.Accumulator;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.measure.Value;
import org.jspecify.annotations.Nullable;

/**
 * Adds lines to their tallies a batch at a time. The way from an entry to a sketch's cell is a chain of cache misses;
 * taking each link for the whole batch before the next lets the misses of different keys overlap.
 */
final class MeasureBatch {
    private static final int SIZE = 64;
    /** A line with a longer text is added at once, which bounds the copies held here. */
    private static final int MAX_TEXT = 1024;

    private final TallyTable table;
    private final int[] addresses = new int[SIZE];
    private final Tally[] tallies = new Tally[SIZE];
    private final Accumulator[] slots = new Accumulator[SIZE];
    private final Column[] columns;
    private final ByteBuilder texts = new ByteBuilder();
    /** Loads are written here only so that the compiler cannot drop them. */
    private final long[] touched = new long[SIZE];

    private int size;

    /** The values that the batch has for one measure, and the lines that they came from. */
    private static final class Column {
        final MeasureKind.Input input;
        final Value[] values = new Value[SIZE];
        final int[] lines = new int[SIZE];
        int size;

        Column(MeasureKind.Input input) {
            this.input = input;
            for (int i = 0; i < SIZE; i++) {
                values[i] = new Value();
            }
        }
    }

    MeasureBatch(TallyTable table, MeasureKind[] kinds) {
        this.table = table;
        columns = new Column[kinds.length];
        for (int measure = 0; measure < kinds.length; measure++) {
            columns[measure] = new Column(kinds[measure].input);
        }
    }

    void add(int address, @Nullable Value[] values) {
        boolean borrowed = false;
        for (int measure = 0; measure < columns.length; measure++) {
            Value value = values[measure];
            if (value != null) {
                borrowed |= !copy(value, columns[measure]);
            }
        }
        addresses[size++] = address;
        if (size == SIZE || borrowed) {
            flush();
        }
    }

    /** False if the copy still points at the caller's bytes. */
    private boolean copy(Value value, Column column) {
        column.lines[column.size] = size;
        Value copy = column.values[column.size++];
        if (column.input != MeasureKind.Input.TEXT) {
            copy.number.set(value.number);
            return true;
        }
        if (value.text.length() > MAX_TEXT) {
            copy.text.set(value.text);
            return false;
        }
        // Should the builder grow, earlier copies keep the array that they were made in.
        int from = texts.length();
        copy.text.set(texts.append(value.text).bytes(), from, texts.length());
        return true;
    }

    void flush() {
        for (int line = 0; line < size; line++) {
            tallies[line] = table.tallyOf(addresses[line]);
        }
        for (int line = 0; line < size; line++) {
            tallies[line].count++;
        }
        for (int measure = 0; measure < columns.length; measure++) {
            touch(measure, columns[measure]);
            addValues(columns[measure]);
        }
        texts.clear();
        size = 0;
    }

    private void touch(int measure, Column column) {
        for (int i = 0; i < column.size; i++) {
            slots[i] = tallies[column.lines[i]].slot(measure);
        }
        for (int i = 0; i < column.size; i++) {
            touched[i] = slots[i].weight();
        }
        for (int i = 0; i < column.size; i++) {
            touched[i] = slots[i].touch(column.values[i]);
        }
    }

    private void addValues(Column column) {
        long growth = 0;
        for (int i = 0; i < column.size; i++) {
            growth -= slots[i].weight();
            slots[i].add(column.values[i]);
            growth += slots[i].weight();
        }
        table.grewBy(growth);
        column.size = 0;
    }
}
