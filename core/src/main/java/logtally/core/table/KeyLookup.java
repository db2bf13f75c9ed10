package logtally.core.table;

import java.util.Arrays;
import logtally.core.batch.Batch;
import logtally.core.batch.ResultsByCode;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;

/**
 * Finds or makes the entries of a column's keys in a {@link KeyTable}. A probe waits for memory twice, for the slot and
 * for the entry. Taken a step at a time for many keys, those loads do not depend on each other and so overlap.
 */
public final class KeyLookup {
    /** Keys in a step: several times the cache misses that a core can have in flight, and one bit each in a long. */
    private static final int STEP = Long.SIZE;

    private final KeyTable table;
    private final Hash hash;
    private final long[] hashes = new long[STEP];
    private final long[] slots = new long[2 * STEP];
    /** The last element only takes the result of the prefetch. */
    private final int[] guesses = new int[STEP + 1];

    private final int[] addresses = new int[Batch.CAPACITY];
    private final ByteBuilder escaped = new ByteBuilder();
    private final Span text = new Span();
    /** A table is cleared or thinned only between blocks, so its addresses last as long as the codes do. */
    private final ResultsByCode addressesByCode = new ResultsByCode();

    private long codedBlock;
    private int codedPeriod;

    /**
     * Whether the table holds an escaped key or a member. Until then, text that equals a stored key needs no escaping,
     * so only new keys are checked for it.
     */
    boolean hasSpecialBytes;

    public KeyLookup(KeyTable table, Hash hash) {
        this.table = table;
        this.hash = hash;
    }

    /** The address of each selected row's entry, in the selection's order. Good until the next call. */
    public int[] find(KeyColumn keys, Selection rows) {
        ValueCodes codes = keys.texts.codes;
        if (codes == null || !arePeriodsCoded(keys, rows)) {
            return findEach(keys, rows);
        }
        Selection unknown = addressesByCode.unknown(keys.texts.batch, codes, rows);
        findEach(keys, unknown);
        for (int i = 0; i < unknown.size; i++) {
            addressesByCode.put(unknown.rows[i], addresses[i]);
        }
        for (int i = 0; i < rows.size; i++) {
            addresses[i] = (int) addressesByCode.get(rows.rows[i]);
        }
        return addresses;
    }

    /** Whether all rows are in the block's first period, which is the only one whose entries are cached by code. */
    private boolean arePeriodsCoded(KeyColumn keys, Selection rows) {
        if (codedBlock != keys.texts.batch.blockSerial && rows.size > 0) {
            codedBlock = keys.texts.batch.blockSerial;
            codedPeriod = keys.periods[rows.rows[0]];
        }
        int differences = 0;
        for (int i = 0; i < rows.size; i++) {
            differences |= keys.periods[rows.rows[i]] ^ codedPeriod;
        }
        return differences == 0;
    }

    private int[] findEach(KeyColumn keys, Selection rows) {
        for (int first = 0; first < rows.size; first += STEP) {
            int count = Math.min(STEP, rows.size - first);
            if (shareOneKey(keys, rows.rows, first, count)) {
                hashAll(keys, rows.rows, first, 1);
                Arrays.fill(addresses, first, first + count, probe(keys, rows.rows[first], hashes[0]));
                continue;
            }
            hashAll(keys, rows.rows, first, count);
            table.guess(hashes, slots, guesses, count);
            guesses[STEP] = table.entries.prefetch(guesses, 0, count);

            probeAll(keys, rows.rows, first, count);
        }
        return addresses;
    }

    int addressOf(int nth) {
        return addresses[nth];
    }

    /** Whether all rows point to the same bytes, as they do where the key is an hour, a file's name or nothing. */
    private static boolean shareOneKey(KeyColumn keys, int[] rows, int first, int count) {
        int head = rows[first];
        for (int i = 1; i < count; i++) {
            int row = rows[first + i];
            if (keys.texts.from[row] != keys.texts.from[head]
                    || keys.texts.to[row] != keys.texts.to[head]
                    || keys.periods[row] != keys.periods[head]) {
                return false;
            }
        }
        return true;
    }

    private void hashAll(KeyColumn keys, int[] rows, int first, int count) {
        byte[] bytes = keys.texts.batch.bytes();
        for (int i = 0; i < count; i++) {
            int row = rows[first + i];
            hashes[i] = hash.of(keys.periods[row], bytes, keys.texts.from[row], keys.texts.to[row]);
        }
    }

    private void probeAll(KeyColumn keys, int[] rows, int first, int count) {
        long left = keys.escaped || !hasSpecialBytes ? wrongGuesses(keys, rows, first, count) : -1L >>> (STEP - count);
        System.arraycopy(guesses, 0, addresses, first, count);
        for (; left != 0; left &= left - 1) {
            int i = Long.numberOfTrailingZeros(left);
            addresses[first + i] = probe(keys, rows[first + i], hashes[i]);
        }
    }

    /** Returns a bit for each row whose guessed entry does not hold its key. */
    private long wrongGuesses(KeyColumn keys, int[] rows, int first, int count) {
        byte[] bytes = keys.texts.batch.bytes();
        int[] periods = keys.periods;
        int[] from = keys.texts.from;
        int[] to = keys.texts.to;
        int[] guessed = guesses;
        Entries entries = table.entries;
        long wrong = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[first + i];
            if (!entries.holds(guessed[i], periods[row], bytes, from[row], to[row])) {
                wrong |= 1L << i;
            }
        }
        return wrong;
    }

    private int probe(KeyColumn keys, int row, long keyHash) {
        keys.texts.get(row, text);
        if (keys.escaped || !Keys.needsEscape(text)) {
            return table.entryOf(keyHash, keys.periods[row], text.bytes, text.from, text.to);
        }
        hasSpecialBytes = true;
        Keys.escape(text, escaped.clear());
        return table.entryOf(keys.periods[row], escaped.into(text));
    }
}
