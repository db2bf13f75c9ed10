package logtally.core.table;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.bytes.Span;

/**
 * Keeps a table of counts small by Misra-Gries: subtract the same amount from every key and drop those that reach
 * zero. No key ever loses more than the sum of those amounts, so {@code count <= true count <= count + error}, also
 * after tables are merged and their errors added. With k keys held, the error is about 2 lines / k at most.
 */
public final class HeavyHitters {
    /** Enough to find the median within a few percent. */
    private static final int SAMPLE = 1024;

    /** By period, the lines that are no longer in any count. */
    public final SortedMap<Integer, long[]> linesDropped = new TreeMap<>();

    private final Entries survivors = new Entries();
    private long error;

    public long error() {
        return error;
    }

    /** Drops at least about half of the keys. */
    public void thin(KeyTable table) {
        int size = table.size();
        if (size == 0) {
            return;
        }
        long[] items = table.compactSlots();
        long cut = medianCount(table.entries, items, size);
        error += cut;
        int[] kept = new int[size];
        int keptCount = 0;
        Span key = new Span();
        long[] dropped = {};
        int droppedPeriod = 0;
        for (int i = 0; i < size; i++) {
            int address = (int) items[i];
            int period = table.entries.period(address);
            long count = table.entries.payload(address);
            if (i == 0 || period != droppedPeriod) {
                dropped = linesDropped.computeIfAbsent(period, unused -> new long[1]);
                droppedPeriod = period;
            }
            dropped[0] += Math.min(count, cut);
            if (count > cut) {
                table.entries.key(address, key);
                kept[keptCount] = survivors.append(period, key.bytes, key.from, key.to);
                survivors.setPayload(kept[keptCount++], count - cut);
            }
        }
        table.clear();
        for (int i = 0; i < keptCount; i++) {
            int address = table.entryOf(survivors.period(kept[i]), survivors.key(kept[i], key));
            table.entries.setPayload(address, survivors.payload(kept[i]));
        }
        survivors.clear();
    }

    /** Slots are in the order of their hashes, so the first are a random sample. */
    private static long medianCount(Entries entries, long[] items, int size) {
        long[] counts = new long[Math.min(size, SAMPLE)];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = entries.payload((int) items[i]);
        }
        Arrays.sort(counts);
        return counts[(counts.length - 1) / 2];
    }
}
