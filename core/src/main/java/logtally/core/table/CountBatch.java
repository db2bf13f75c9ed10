package logtally.core.table;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;

/**
 * Counts keys in a {@link KeyTable} a batch at a time. A probe waits for memory twice, for the slot and for the entry;
 * in a batch those loads do not depend on each other, so the processor overlaps them.
 */
final class CountBatch {
    /** Several times the misses that a core can have in flight, and still within the first-level cache. */
    private static final int SIZE = 64;

    /** A longer key is probed at once, which bounds the copies held here. */
    private static final int MAX_KEY = 1024;

    private static final int CACHE_LINE = 64;

    private final KeyTable table;
    private final Hash hash;
    /** Key i is {@code keys[starts[i]..starts[i + 1])}. */
    private final byte[] keys = new byte[SIZE * MAX_KEY + Bytes.SLACK];

    private final int[] starts = new int[SIZE + 1];
    private final int[] periods = new int[SIZE];
    private final long[] hashes = new long[SIZE];
    /** Loads are written here only so that the compiler cannot drop them. */
    private final long[] touched = new long[SIZE];

    private int size;

    CountBatch(KeyTable table, Hash hash) {
        this.table = table;
        this.hash = hash;
    }

    void add(int period, Span key) {
        if (key.length() > MAX_KEY) {
            table.entries.increment(table.entryOf(period, key));
        } else {
            stage(period, key);
            keep();
        }
    }

    /** Adds bytes that are their own escaped form; for any others it returns false. */
    boolean addIfPlain(int period, Span text) {
        if (text.length() > MAX_KEY || stage(period, text) != 0) {
            return false;
        }
        keep();
        return true;
    }

    /** Copies, hashes and checks the key in one pass. Returns 0 if it has no byte that {@link Keys} would escape. */
    private long stage(int period, Span key) {
        byte[] bytes = key.bytes;
        int from = key.from;
        int length = key.length();
        int start = starts[size];
        long state = hash.start(period, length);
        long special = 0;
        int at = 0;
        long word = Bytes.word(bytes, from);
        while (length - at >= Long.BYTES) {
            Bytes.putWord(keys, start + at, word);
            state = hash.step(state, word);
            special |= Keys.specialBytes(word);
            at += Long.BYTES;
            word = Bytes.word(bytes, from + at);
        }
        Bytes.putWord(keys, start + at, word);
        hashes[size] = hash.finish(state, Bytes.firstBytes(word, length - at));
        periods[size] = period;
        starts[size + 1] = start + length;
        return special | Bytes.firstBytes(Keys.specialBytes(word), length - at);
    }

    private void keep() {
        if (++size == SIZE) {
            flush();
        }
    }

    void flush() {
        touch();
        for (int i = 0; i < size; i++) {
            table.entries.increment(table.entryOf(hashes[i], periods[i], keys, starts[i], starts[i + 1]));
        }
        size = 0;
    }

    /** Java has no prefetch, so this reads what the probes are about to need. */
    private void touch() {
        for (int i = 0; i < size; i++) {
            touched[i] = table.homeSlot(hashes[i]);
        }
        for (int i = 0; i < size; i++) {
            int address = (int) touched[i];
            if (address != 0) {
                byte[] page = table.entries.pageOf(address);
                int offset = Entries.offsetOf(address);
                touched[i] = page[offset] + (long) page[offset + CACHE_LINE - 1];
            }
        }
    }
}
