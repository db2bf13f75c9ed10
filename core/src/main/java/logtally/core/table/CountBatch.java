package logtally.core.table;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;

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
    private final ByteBuilder keys = new ByteBuilder();
    private final int[] ends = new int[SIZE];
    private final int[] periods = new int[SIZE];
    private final long[] hashes = new long[SIZE];
    /** Loads are written here only so that the compiler cannot drop them. */
    private final long[] touched = new long[SIZE];

    private int size;

    CountBatch(KeyTable table) {
        this.table = table;
    }

    void add(int period, Span key) {
        if (key.length() > MAX_KEY) {
            increment(table.entryOf(period, key));
            return;
        }
        hashes[size] = table.hashOf(period, key.bytes, key.from, key.to);
        periods[size] = period;
        ends[size] = keys.append(key).length();
        if (++size == SIZE) {
            flush();
        }
    }

    void flush() {
        touch();
        int from = 0;
        for (int i = 0; i < size; i++) {
            increment(table.entryOf(hashes[i], periods[i], keys.bytes(), from, ends[i]));
            from = ends[i];
        }
        keys.clear();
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

    private void increment(int address) {
        table.entries.setPayload(address, table.entries.payload(address) + 1);
    }
}
