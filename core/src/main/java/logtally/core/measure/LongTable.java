package logtally.core.measure;

import java.util.Arrays;
import java.util.SplittableRandom;

/** A set of longs other than 0, with or without a count for each, in one array that starts empty and doubles. */
final class LongTable {
    private static final long FREE = 0;
    private static final long[] NO_CELLS = {};
    private static final int FIRST_SLOTS = 2;
    /** This object and the head of its array. */
    private static final int WEIGHT = 40;
    /** Differs from run to run, so that no log can be written to fill one stretch of a table. */
    private static final long SPREAD = new SplittableRandom().nextLong() | 1;

    /** Cells in a slot: the key, and perhaps its count. */
    private final int stride;
    /** Open addressing over a power of two of slots, at most three quarters full. */
    private long[] cells = NO_CELLS;

    private int size;

    private LongTable(int stride) {
        this.stride = stride;
    }

    static LongTable ofKeys() {
        return new LongTable(1);
    }

    static LongTable withCounts() {
        return new LongTable(2);
    }

    int size() {
        return size;
    }

    void add(long key) {
        claim(key);
    }

    /** Only for a table {@link #withCounts}. */
    void add(long key, long count) {
        int at = claim(key);
        cells[at + 1] += count;
    }

    /** The count of a key that is there. */
    long count(long key) {
        return cells[find(key) + 1];
    }

    private int claim(long key) {
        if (size == 0) {
            reserve(1);
        }
        int at = find(key);
        if (cells[at] == FREE) {
            if (!fits(size + 1, cells.length)) {
                reserve(size + 1);
                at = find(key);
            }
            cells[at] = key;
            size++;
        }
        return at;
    }

    /** The cell that holds the key, or the free one where it belongs. */
    private int find(long key) {
        // Mixing in the length keeps the order of one table's keys from crowding a smaller table that takes them.
        long mixed = (key ^ cells.length) * SPREAD;
        mixed = (mixed ^ (mixed >>> Integer.SIZE)) * SPREAD;
        int mask = cells.length - stride;
        int at = (int) (mixed >>> Integer.SIZE) & mask;
        while (cells[at] != key && cells[at] != FREE) {
            at = (at + stride) & mask;
        }
        return at;
    }

    private boolean fits(int keys, int length) {
        return 4 * keys * stride <= 3 * length;
    }

    /** Makes room for this many keys in all. */
    void reserve(int keys) {
        if (fits(keys, cells.length)) {
            return;
        }
        int length = Math.max(cells.length, FIRST_SLOTS * stride);
        while (!fits(keys, length)) {
            length *= 2;
        }
        long[] old = cells;
        cells = new long[length];
        for (int from = 0; from < old.length; from += stride) {
            if (old[from] != FREE) {
                int to = find(old[from]);
                cells[to] = old[from];
                cells[to + stride - 1] = old[from + stride - 1];
            }
        }
    }

    /** In no particular order. */
    long[] keys() {
        long[] keys = new long[size];
        for (int at = 0, found = 0; found < size; at += stride) {
            keys[found] = cells[at];
            found += cells[at] == FREE ? 0 : 1;
        }
        return keys;
    }

    long[] sortedKeys() {
        long[] keys = keys();
        Arrays.sort(keys);
        return keys;
    }

    int weight() {
        return WEIGHT + cells.length * Long.BYTES;
    }
}
