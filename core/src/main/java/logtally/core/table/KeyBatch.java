package logtally.core.table;

import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.bytes.Spans;
import logtally.core.shuffle.Keys;

/**
 * Finds or makes the entries of keys in a {@link KeyTable} a batch at a time. A probe waits for memory twice, for the slot
 * and for the entry; in a batch those loads do not depend on each other, so the processor overlaps them.
 */
final class KeyBatch {
    /** Is given the entry of every key, in the order in which the keys were added. */
    interface Taker {
        void take(int[] addresses, int count);
    }
    /** Several times the misses that a core can have in flight, and a bit for each in one word. */
    private static final int SIZE = Long.SIZE;

    /** A longer key is probed at once, which bounds the copies held here. */
    private static final int MAX_KEY = 512;

    private final KeyTable table;
    private final Hash hash;
    private final boolean escapes;
    private final Taker taker;
    private final Spans copies = new Spans().reset(new byte[SIZE * MAX_KEY + Bytes.SLACK], SIZE);
    private final int[] periods = new int[SIZE];
    private final long[] hashes = new long[SIZE];
    /** The last element only takes the result of the prefetch. */
    private final int[] addresses = new int[SIZE + 1];

    private final ByteBuilder escaped = new ByteBuilder();
    private final Span span = new Span();
    private int copied;

    /** If it {@code escapes}, it takes a field's own bytes; otherwise keys in the form of {@link Keys}. */
    KeyBatch(KeyTable table, Hash hash, boolean escapes, Taker taker) {
        this.table = table;
        this.hash = hash;
        this.escapes = escapes;
        this.taker = taker;
    }

    void add(int period, Span key) {
        int length = key.length();
        if (length > MAX_KEY) {
            flush();
            addresses[0] = probeAlone(period, key);
            taker.take(addresses, 1);
            return;
        }
        copy(key);
        periods[copies.size] = period;
        copies.add(copied, copied + length);
        copied += length;
        if (copies.size == SIZE) {
            flush();
        }
    }

    /** Copies into the slack as well, so that short keys need no call and most others take the same branches. */
    private void copy(Span key) {
        if (key.length() <= 2 * Long.BYTES) {
            Bytes.putWord(copies.bytes, copied, Bytes.word(key.bytes, key.from));
            Bytes.putWord(copies.bytes, copied + Long.BYTES, Bytes.word(key.bytes, key.from + Long.BYTES));
        } else {
            System.arraycopy(key.bytes, key.from, copies.bytes, copied, Math.max(key.length(), Bytes.SLACK));
        }
    }

    /** Takes the keys where they stand. */
    void addAll(int period, Spans keys) {
        flush();
        Arrays.fill(periods, period);
        for (int first = 0; first < keys.size; first += SIZE) {
            find(keys, first, Math.min(SIZE, keys.size - first));
        }
    }

    void flush() {
        find(copies, 0, copies.size);
        copies.size = 0;
        copied = 0;
    }

    private void find(Spans keys, int first, int count) {
        long special = hashAll(keys, first, count);
        table.guess(hashes, addresses, count);
        addresses[SIZE] = table.entries.prefetch(addresses, 0, count);
        probeAll(keys, first, count, escapes ? special : 0);
        taker.take(addresses, count);
    }

    /** Returns a bit for each key that has a byte which {@link Keys} would escape. */
    private long hashAll(Spans keys, int first, int count) {
        byte[] bytes = keys.bytes;
        long special = 0;
        for (int i = 0; i < count; i++) {
            int at = keys.from[first + i];
            int to = keys.to[first + i];
            long state = hash.start(periods[i], to - at);
            long marks = 0;
            long word = Bytes.word(bytes, at);
            while (to - at >= Long.BYTES) {
                state = hash.step(state, word);
                marks |= Keys.specialBytes(word);
                at += Long.BYTES;
                word = Bytes.word(bytes, at);
            }
            hashes[i] = hash.finish(state, Bytes.firstBytes(word, to - at));
            if ((marks | Bytes.firstBytes(Keys.specialBytes(word), to - at)) != 0) {
                special |= 1L << i;
            }
        }
        return special;
    }

    private void probeAll(Spans keys, int first, int count, long unescaped) {
        for (int i = 0; i < count; i++) {
            int from = keys.from[first + i];
            int to = keys.to[first + i];
            if ((unescaped >>> i & 1) != 0) {
                addresses[i] = probeAlone(periods[i], span.set(keys.bytes, from, to));
            } else if (addresses[i] == 0 || !table.entries.holds(addresses[i], periods[i], keys.bytes, from, to)) {
                addresses[i] = table.entryOf(hashes[i], periods[i], keys.bytes, from, to);
            }
        }
    }

    private int probeAlone(int period, Span key) {
        return table.entryOf(period, escapes ? Keys.of(key, escaped, span) : key);
    }
}
