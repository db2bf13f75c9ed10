package logtally.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;

/**
 * Holds back each key's rows, and adds them to its {@link Tally} many at a time. The way from an entry to a sketch's cell
 * is a chain of cache misses, which is then walked once for many rows. Most keys have few rows and are never listed, so
 * they never get a tally at all. No measure depends on the order.
 *
 * <p>A row has a word for each measure: {@link Accumulator#ABSENT}, a {@link Decimal#toWord number}, or the hash of a text.
 *
 * <p>An entry's payload holds, from the low bits up: how many rows are held back, their newest chunk, and the place of
 * the key's tally from 1. It is never 0 once a row has been added. {@link Entries#MAX_BYTES} bounds all three.
 */
final class MeasureBatch {
    private static final int ROW_BITS = 11;
    private static final int CHUNK_BITS = 27;
    private static final int PLACE_SHIFT = ROW_BITS + CHUNK_BITS;
    private static final int MEMBER_ROWS = (1 << ROW_BITS) - 1;

    /** A sketch takes about as much memory as so many rows. */
    private static final int MAX_ROWS_OF_SKETCH = 1024;

    private static final int MAX_ROWS_OF_OTHERS = 32;
    /** Past this much, a key holds back only one chunk, since rows whose values repeat take less room in a tally. */
    private static final long MAX_HELD_BYTES = 96 << 20;

    /** What a tally's reference takes in {@link #tallies}, just after the list has grown. */
    private static final int BYTES_IN_LIST = 3 * Integer.BYTES;

    private final Entries entries;
    private final MeasureKind[] kinds;
    private final int maxRows;
    private final RowChunks chunks;
    private final List<Tally> tallies = new ArrayList<>();
    private final long[] column;
    private long tallyBytes;

    MeasureBatch(Entries entries, MeasureKind[] kinds) {
        this.entries = entries;
        this.kinds = kinds;
        List<MeasureKind> all = List.of(kinds);
        boolean sketches = all.contains(MeasureKind.PERCENTILE) || all.contains(MeasureKind.UNIQUES);
        maxRows = sketches ? MAX_ROWS_OF_SKETCH : MAX_ROWS_OF_OTHERS;
        chunks = new RowChunks(kinds.length);
        column = new long[Math.max(maxRows, Batch.CAPACITY)];
    }

    /** Takes the entry of each selected row, and for each measure the words of the batch. */
    void add(int[] addresses, Selection rows, long[][] words) {
        if (rows.size > MAX_ROWS_OF_OTHERS && areOfOneKey(addresses, rows.size)) {
            addToOneKey(addresses[0], rows, words);
            return;
        }
        for (int i = 0; i < rows.size; i++) {
            long payload = entries.payload(addresses[i]);
            if (rowsOf(payload) % RowChunks.ROWS == 0) {
                payload = makeRoom(payload);
            }
            chunks.put(chunkOf(payload), rowsOf(payload), words, rows.rows[i]);
            entries.setPayload(addresses[i], payload + 1);
        }
    }

    private static boolean areOfOneKey(int[] addresses, int count) {
        return Arrays.equals(addresses, 0, count - 1, addresses, 1, count);
    }

    /** Rows that all have one key, as for a total or a timeline, go straight to its tally. */
    private void addToOneKey(int address, Selection rows, long[][] words) {
        entries.setPayload(address, flush(entries.payload(address)));
        Tally tally = tallyOf(entries.payload(address));
        tallyBytes -= tally.retainedBytes();
        tally.count += rows.size;
        for (int measure = 0; measure < kinds.length; measure++) {
            int count = 0;
            for (int i = 0; i < rows.size; i++) {
                column[count] = words[measure][rows.rows[i]];
                count += column[count] == Accumulator.ABSENT ? 0 : 1;
            }
            tally.slot(measure).addAll(column, count);
        }
        tallyBytes += tally.retainedBytes();
    }

    private long makeRoom(long full) {
        int rows = rowsOf(full);
        long payload = rows == maxRows || (rows > 0 && chunks.bytesInUse() > MAX_HELD_BYTES) ? flush(full) : full;
        return payload(placeOf(payload), chunks.extend(chunkOf(payload)), rowsOf(payload));
    }

    /** Adds a value that fits no word. */
    void addNow(int address, int measure, Decimal number) {
        entries.setPayload(address, flush(entries.payload(address)));
        Accumulator slot = tallies.get(placeOf(entries.payload(address)) - 1).slot(measure);
        tallyBytes -= slot.retainedBytes();
        slot.add(number);
        tallyBytes += slot.retainedBytes();
    }

    /** Returns the payload of the key with a tally and no rows held back. */
    private long flush(long payload) {
        Tally tally = tallyOf(payload);
        if (placeOf(payload) == 0) {
            tallies.add(tally);
            tallyBytes += BYTES_IN_LIST;
        } else {
            tallyBytes -= tally.retainedBytes();
        }
        addRows(payload, tally, column);
        tallyBytes += tally.retainedBytes();
        chunks.free(chunkOf(payload));
        return payload(placeOf(payload) == 0 ? tallies.size() : placeOf(payload), 0, 0);
    }

    private Tally tallyOf(long payload) {
        return placeOf(payload) == 0 ? new Tally(kinds) : tallies.get(placeOf(payload) - 1);
    }

    private void addRows(long payload, Tally tally, long[] scratch) {
        tally.count += rowsOf(payload);
        for (int measure = 0; measure < kinds.length; measure++) {
            int count = chunks.copyColumn(chunkOf(payload), rowsOf(payload), measure, scratch);
            tally.slot(measure).addAll(scratch, count);
        }
    }

    /**
     * Whether the entry is a member. A {@code distinct}'s has the payload 0. A peak's has its line count, above a
     * number of held rows that no key can have.
     */
    static boolean isMember(long payload) {
        return payload == 0 || rowsOf(payload) == MEMBER_ROWS;
    }

    static long memberWithOneMoreLine(long payload) {
        return (payload | MEMBER_ROWS) + (1 << ROW_BITS);
    }

    static long linesOfMember(long payload) {
        return payload >>> ROW_BITS;
    }

    long countOf(long payload) {
        return rowsOf(payload) + (placeOf(payload) == 0 ? 0 : tallyOf(payload).count);
    }

    long earlierCountOf(long payload) {
        return chunks.countInLastColumn(chunkOf(payload), rowsOf(payload))
                + (placeOf(payload) == 0 ? 0 : tallyOf(payload).earlierCount());
    }

    /** The key's whole tally. It uses up the entry. Threads may take those of different keys at once. */
    Tally take(long payload) {
        Tally tally = tallyOf(payload);
        addRows(payload, tally, new long[rowsOf(payload)]);
        return tally;
    }

    private static long payload(int place, int chunk, int rows) {
        return (long) place << PLACE_SHIFT | (long) chunk << ROW_BITS | rows;
    }

    private static int rowsOf(long payload) {
        return (int) payload & ((1 << ROW_BITS) - 1);
    }

    private static int chunkOf(long payload) {
        return (int) (payload >>> ROW_BITS) & ((1 << CHUNK_BITS) - 1);
    }

    private static int placeOf(long payload) {
        return (int) (payload >>> PLACE_SHIFT);
    }

    long retainedBytes() {
        return tallyBytes + chunks.retainedBytes();
    }

    void clear() {
        chunks.clear();
        tallies.clear();
        tallyBytes = 0;
    }
}
