package logtally.core.table;

import java.util.Arrays;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;

/**
 * An open-addressing hash table from a period and a key to an entry with one word of payload. For one thread.
 *
 * <p>A slot is 0, or the top half of the key's hash above the entry's address. Slots are indexed by the top bits of
 * the hash, so growing reads no entry, and a range of hashes is a range of slots in every table with the same
 * {@link Hash}. At most half of the slots are taken.
 */
public final class KeyTable {
    /** Heap for the slots of one key at the worst moment, which is while they double. */
    private static final int SLOT_BYTES_PER_KEY = 6 * Long.BYTES;

    private static final int FIRST_SLOT_BITS = 6;
    private static final long HASH_HALF = -1L << Integer.SIZE;

    public final Entries entries = new Entries();

    private final Hash hash;
    private long[] slots = new long[1 << FIRST_SLOT_BITS];
    private int shift = Long.SIZE - FIRST_SLOT_BITS;
    private int size;

    public KeyTable(Hash hash) {
        this.hash = hash;
    }

    /** The address of the key's entry, which is made with a payload of 0 if it is new. */
    public int entryOf(int period, Span key) {
        return entryOf(hashOf(period, key.bytes, key.from, key.to), period, key.bytes, key.from, key.to);
    }

    /** Safe for many threads, while none adds a key. */
    public boolean contains(int period, Span key) {
        long keyHash = hashOf(period, key.bytes, key.from, key.to);
        return slots[find(keyHash, period, key.bytes, key.from, key.to)] != 0;
    }

    long hashOf(int period, byte[] key, int from, int to) {
        return hash.of(period, key, from, to);
    }

    int entryOf(long keyHash, int period, byte[] key, int from, int to) {
        int index = find(keyHash, period, key, from, to);
        return slots[index] != 0 ? (int) slots[index] : insert(index, keyHash, entries.append(period, key, from, to));
    }

    /** The key's slot, or the empty one where it belongs. */
    private int find(long keyHash, int period, byte[] key, int from, int to) {
        for (int index = (int) (keyHash >>> shift); ; index = wrap(index + 1)) {
            long slot = slots[index];
            if (slot == 0
                    || (((slot ^ keyHash) & HASH_HALF) == 0 && entries.holds((int) slot, period, key, from, to))) {
                return index;
            }
        }
    }

    /**
     * For each hash, guesses the address of its entry from the first two slots of its search; 0 if neither fits. The
     * caller must check the guess. No branch depends on a slot, since a misprediction would stall the loads.
     * {@code scratch} has two words for each hash.
     */
    void guess(long[] hashes, long[] scratch, int[] addresses, int count) {
        long[] table = slots;
        // Only a loop this short keeps many cache misses in flight.
        for (int i = 0; i < count; i++) {
            int index = (int) (hashes[i] >>> shift);
            scratch[2 * i] = table[index];
            scratch[2 * i + 1] = table[(index + 1) & (table.length - 1)];
        }
        for (int i = 0; i < count; i++) {
            int first = addressIfHashFits(scratch[2 * i], hashes[i]);
            addresses[i] = first | (addressIfHashFits(scratch[2 * i + 1], hashes[i]) & onesIfZero(first));
        }
    }

    private static int addressIfHashFits(long slot, long keyHash) {
        return (int) slot & onesIfZero((slot ^ keyHash) >>> Integer.SIZE);
    }

    /** For a value that is not negative. */
    private static int onesIfZero(long value) {
        return (int) ((value - 1) >> (Long.SIZE - 1));
    }

    private int wrap(int index) {
        return index & (slots.length - 1);
    }

    static long slotOf(long keyHash, int address) {
        return (keyHash & HASH_HALF) | address;
    }

    private int insert(int index, long keyHash, int address) {
        slots[index] = slotOf(keyHash, address);
        if (++size == slots.length / 2) {
            grow();
        }
        return address;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        shift--;
        for (long slot : old) {
            if (slot != 0) {
                int index = (int) (slot >>> shift);
                while (slots[index] != 0) {
                    index = wrap(index + 1);
                }
                slots[index] = slot;
            }
        }
    }

    /** Which of {@code count} equal ranges a hash, or a slot, lies in. */
    public static int rangeOf(long keyHash, int count) {
        return (int) (((keyHash >>> Integer.SIZE) * count) >>> Integer.SIZE);
    }

    /** A bound on the keys whose hashes lie in one of {@code count} equal ranges. */
    int maxInRange(int range, int count) {
        return endOfRange(range, count) - startOfRange(range, count);
    }

    /**
     * Writes the top half of the hash and the address of each key in a range, from a place on. Returns the place after
     * the last. The arrays need room for {@link #maxInRange}.
     */
    int copyRange(int range, int count, int[] hashes, int[] addresses, int from) {
        int at = from;
        int end = endOfRange(range, count);
        for (int index = startOfRange(range, count); index < end; index++) {
            long slot = slots[wrap(index)];
            hashes[at] = (int) (slot >>> Integer.SIZE);
            addresses[at] = (int) slot;
            at += rangeOf(slot, count) == range && slot != 0 ? 1 : 0;
        }
        return at;
    }

    private int startOfRange(int range, int count) {
        return (int) ((long) slots.length * range / count);
    }

    /** A key may have been pushed past the range's last slot, and round the table's end, but never past an empty one. */
    private int endOfRange(int range, int count) {
        int end = startOfRange(range + 1, count);
        while (slots[wrap(end)] != 0) {
            end++;
        }
        return Math.min(end, startOfRange(range, count) + slots.length);
    }

    /** Moves the taken slots to the front and lends the array. Only {@link #clear} makes the table usable again. */
    long[] compactSlots() {
        int taken = 0;
        for (long slot : slots) {
            slots[taken] = slot;
            taken += slot != 0 ? 1 : 0;
        }
        return slots;
    }

    public int size() {
        return size;
    }

    /** The most heap that these keys need, in bytes. */
    public long retainedBytes() {
        return entries.retainedBytes() + (long) size * SLOT_BYTES_PER_KEY;
    }

    public void clear() {
        Arrays.fill(slots, 0);
        entries.clear();
        size = 0;
    }
}
