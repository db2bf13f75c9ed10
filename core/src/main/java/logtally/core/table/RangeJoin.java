package logtally.core.table;

import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Span;

/**
 * Adds up the equal keys of several tables of one query, in place, one range of hashes at a time. The tables share their
 * hash and their slots keep half of it, so no key is hashed or copied again. Threads may join different ranges at once,
 * each with an instance of its own.
 */
public final class RangeJoin {
    /** Few enough for their entries to stay in the cache. */
    private static final int KEYS_PER_RANGE = 1024;

    private final List<TallyTable> tables;
    private final int ranges;

    /** The range's entries: the first {@link #size} are its keys, and those after them are still to be joined. */
    private int[] hashes = new int[KEYS_PER_RANGE];

    private int[] addresses = new int[KEYS_PER_RANGE];
    private int[] owners = new int[KEYS_PER_RANGE];
    private int size;

    /** By the low bits of a hash, with linear probing: 0, or the place of a key plus one. Twice as long as the above. */
    private int[] index = new int[2 * KEYS_PER_RANGE];

    private final Span key = new Span();

    public RangeJoin(List<TallyTable> tables) {
        this.tables = tables;
        long keys = 0;
        for (TallyTable table : tables) {
            keys += table.keys.size();
        }
        ranges = (int) (keys / KEYS_PER_RANGE + 1);
    }

    public int ranges() {
        return ranges;
    }

    /** Returns how many keys the range has. Each range may be joined only once. */
    public int join(int range) {
        int found = 0;
        for (int owner = 0; owner < tables.size(); owner++) {
            found = collect(owner, range, found);
        }
        Arrays.fill(index, 0);
        size = 0;
        for (int entry = 0; entry < found; entry++) {
            add(entry);
        }
        return size;
    }

    /** The table whose entry now holds the whole tally of the range's nth key. */
    public TallyTable tableOf(int nth) {
        return tables.get(owners[nth]);
    }

    public int addressOf(int nth) {
        return addresses[nth];
    }

    private int collect(int owner, int range, int from) {
        KeyTable keys = tables.get(owner).keys;
        int to = from + keys.maxInRange(range, ranges);
        while (to > hashes.length) {
            grow();
        }
        to = keys.copyRange(range, ranges, hashes, addresses, from);
        Arrays.fill(owners, from, to, owner);
        index[0] = keys.entries.prefetch(addresses, from, to); // Cleared before use.
        return to;
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, 2 * hashes.length);
        addresses = Arrays.copyOf(addresses, hashes.length);
        owners = Arrays.copyOf(owners, hashes.length);
        index = new int[2 * hashes.length];
    }

    private void add(int entry) {
        int at = hashes[entry] & (index.length - 1);
        for (; index[at] != 0; at = (at + 1) & (index.length - 1)) {
            int known = index[at] - 1;
            if (hashes[known] == hashes[entry] && hasSameKey(known, entry)) {
                tableOf(known).absorb(addresses[known], tableOf(entry), addresses[entry]);
                return;
            }
        }
        hashes[size] = hashes[entry];
        addresses[size] = addresses[entry];
        owners[size] = owners[entry];
        index[at] = ++size;
    }

    private boolean hasSameKey(int known, int entry) {
        Entries entries = tableOf(entry).keys.entries;
        entries.key(addresses[entry], key);
        return tableOf(known)
                .keys
                .entries
                .holds(addresses[known], entries.period(addresses[entry]), key.bytes, key.from, key.to);
    }
}
