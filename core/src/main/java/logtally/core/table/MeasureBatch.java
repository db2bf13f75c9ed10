package logtally.core.table;

import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.measure.Value;
import org.jspecify.annotations.Nullable;

/**
 * Holds lines back, and then adds them to their tallies key by key. The way from an entry to a sketch's cell is a chain
 * of cache misses, which is then walked once for each key and not for each line. No measure depends on the order.
 *
 * <p>A line is a row of words: the place of its tally, and for each measure {@link #ABSENT}, a packed number, or where
 * its text starts and ends. A value that fits no word is added at once.
 */
final class MeasureBatch {
    /** A few megabytes. Fewer lines seldom meet a key twice, and more fall out of the cache themselves. */
    private static final int MAX_WORDS = 1 << 19;

    private static final int MIN_LINES = 16;
    /** The batch grows with the table, so that a small table stays within a small bound. */
    private static final int LINES_PER_TALLY = 2;

    private static final int MAX_TEXT = 256;
    /** For a word held here, and for what its accumulator will grow by. */
    private static final int WORD_WEIGHT = 32;

    private static final long ABSENT = Decimal.NO_WORD;

    private final List<Tally> tallies;
    private final MeasureKind[] kinds;
    private final int width;
    private final ByteBuilder texts = new ByteBuilder();
    private final Value value = new Value();
    private long[] rows = {};
    private int[] order = {};
    private int[] starts = {};
    private int lines;
    private long growth;

    MeasureBatch(List<Tally> tallies, MeasureKind[] kinds) {
        this.tallies = tallies;
        this.kinds = kinds;
        width = 1 + kinds.length;
    }

    void add(int place, @Nullable Value[] values) {
        if (lines == order.length) {
            flush();
        }
        int at = lines++ * width;
        rows[at] = place;
        for (int measure = 0; measure < kinds.length; measure++) {
            Value given = values[measure];
            long word = given == null ? ABSENT : pack(given, kinds[measure].input);
            rows[at + 1 + measure] = word;
            if (given != null && word == ABSENT) {
                addTo(tallies.get(place).slot(measure), given);
            }
        }
    }

    private long pack(Value given, MeasureKind.Input input) {
        if (input != MeasureKind.Input.TEXT) {
            return input == MeasureKind.Input.NUMBER ? given.number.toWord() : 0;
        }
        long start = texts.length();
        return given.text.length() > MAX_TEXT
                ? ABSENT
                : (start << Integer.SIZE) | texts.append(given.text).length();
    }

    private Value unpack(long word, MeasureKind.Input input) {
        if (input == MeasureKind.Input.TEXT) {
            value.text.set(texts.bytes(), (int) (word >>> Integer.SIZE), (int) word);
        } else if (input == MeasureKind.Input.NUMBER) {
            value.number.setWord(word);
        }
        return value;
    }

    private void addTo(Accumulator slot, Value added) {
        growth -= slot.weight();
        slot.add(added);
        growth += slot.weight();
    }

    void flush() {
        sortByPlace();
        for (int i = 0; i < lines; i++) {
            addLine(order[i] * width);
        }
        lines = 0;
        texts.clear();
        int wanted = (int) Math.min(MAX_WORDS / width, MIN_LINES + (long) LINES_PER_TALLY * tallies.size());
        if (order.length < wanted) {
            order = new int[Math.min(MAX_WORDS / width, Math.max(wanted, 2 * order.length))];
            starts = new int[order.length + 1];
            rows = new long[order.length * width];
        }
    }

    private void addLine(int at) {
        Tally tally = tallies.get((int) rows[at]);
        tally.count++;
        for (int measure = 0; measure < kinds.length; measure++) {
            long word = rows[at + 1 + measure];
            if (word != ABSENT) {
                addTo(tally.slot(measure), unpack(word, kinds[measure].input));
            }
        }
    }

    /** A counting sort. With more tallies than lines, neighbours share a bucket. */
    private void sortByPlace() {
        if (lines == 0) {
            return;
        }
        int shift = Integer.SIZE - Integer.numberOfLeadingZeros(tallies.size() / order.length);
        Arrays.fill(starts, 0);
        for (int line = 0; line < lines; line++) {
            starts[((int) rows[line * width] >>> shift) + 1]++;
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int line = 0; line < lines; line++) {
            order[starts[(int) rows[line * width] >>> shift]++] = line;
        }
    }

    /** What the accumulators have grown by since {@link #clear}, and what the lines held back will take. */
    long weight() {
        return growth + (long) lines * width * WORD_WEIGHT + texts.length();
    }

    void clear() {
        lines = 0;
        growth = 0;
        texts.clear();
    }
}
