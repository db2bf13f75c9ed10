package logtally.core.table;

import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import org.jspecify.annotations.Nullable;

/**
 * Finds the equal keys of several tables of one query, one range of hashes at a time. The tables share their hash and
 * their slots keep half of it, so no key is hashed or copied again. Threads may join different ranges at once, each with
 * an instance of its own.
 */
public final class RangeJoin {
    /** Few enough for their entries to stay in the cache. */
    private static final int KEYS_PER_RANGE = 1024;

    private final List<TallyTable> tables;
    private final int ranges;

    private static final int NONE = -1;

    /** The range's entries. */
    private int[] hashes = new int[KEYS_PER_RANGE];

    private int[] addresses = new int[KEYS_PER_RANGE];
    private int[] owners = new int[KEYS_PER_RANGE];
    /** For each entry, another with the same key, or {@link #NONE}. */
    private int[] nextEqual = new int[KEYS_PER_RANGE];
    /** For each of the range's {@link #size} keys, the first in that chain. */
    private int[] firsts = new int[KEYS_PER_RANGE];

    private int size;

    /**
     * By the low bits of a hash, with linear probing: 0, or the first entry of a key plus one. Twice as long as
     * {@link #hashes}.
     */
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

    public int periodOf(int nth) {
        return entriesOf(firsts[nth]).period(addresses[firsts[nth]]);
    }

    public Span keyOf(int nth) {
        return entriesOf(firsts[nth]).key(addresses[firsts[nth]], key);
    }

    public long countOf(int nth) {
        long count = 0;
        for (int entry = firsts[nth]; entry != NONE; entry = nextEqual[entry]) {
            count += tables.get(owners[entry]).countAt(addresses[entry]);
        }
        return count;
    }

    /** With {@code --compare}, how much of the count is from the earlier span. */
    public long earlierCountOf(int nth) {
        long count = 0;
        for (int entry = firsts[nth]; entry != NONE; entry = nextEqual[entry]) {
            count += tables.get(owners[entry]).earlierCountAt(addresses[entry]);
        }
        return count;
    }

    /** Null without measures. It is costly, and each key's may be taken once, after its count. */
    public @Nullable Tally takeTally(int nth) {
        Tally whole = null;
        for (int entry = firsts[nth]; entry != NONE; entry = nextEqual[entry]) {
            Tally part = tables.get(owners[entry]).takeTally(addresses[entry]);
            if (whole != null && part != null) {
                whole.merge(part);
            } else {
                whole = part;
            }
        }
        return whole;
    }

    private Entries entriesOf(int entry) {
        return tables.get(owners[entry]).keys.entries;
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
        nextEqual = new int[hashes.length];
        firsts = new int[hashes.length];
        index = new int[2 * hashes.length];
    }

    private void add(int entry) {
        int at = hashes[entry] & (index.length - 1);
        for (; index[at] != 0; at = (at + 1) & (index.length - 1)) {
            int known = index[at] - 1;
            if (hashes[known] == hashes[entry] && hasSameKey(known, entry)) {
                nextEqual[entry] = nextEqual[known];
                nextEqual[known] = entry;
                return;
            }
        }
        nextEqual[entry] = NONE;
        firsts[size++] = entry;
        index[at] = entry + 1;
    }

    private boolean hasSameKey(int known, int entry) {
        Entries entries = entriesOf(entry);
        entries.key(addresses[entry], key);
        return entriesOf(known).holds(addresses[known], entries.period(addresses[entry]), key.bytes, key.from, key.to);
    }
}
