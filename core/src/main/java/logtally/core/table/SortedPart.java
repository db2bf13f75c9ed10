package logtally.core.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Period;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** The shuffle lines of one part of a {@link TallyTable}, in byte order; only the sets of a member are in no order. */
final class SortedPart implements LineCursor {
    /** Enough for the days of the years 1 to 9999, with their sign. */
    private static final int PERIOD_BITS = 24;

    private final TallyTable table;
    private final KeyOrder order;
    /** The top half of the hash of a key, or of a member's key, above the address of the entry. */
    private final long[] sorted;

    private final int end;
    private final ByteBuilder line = new ByteBuilder();
    private final Span span = new Span();
    private final int[] coming = new int[Entries.PREFETCHED];
    private int next;
    private int prefetched;
    private int period;
    private int prefixLength;
    /**
     * For a set question: a bit for each set of the current value that still needs a line, and where in the line the
     * set's name goes.
     */
    private long setsLeft;

    private int setAt;

    private SortedPart(TallyTable table, KeyOrder order, long[] sorted, int from, int end) {
        this.table = table;
        this.order = order;
        this.sorted = sorted;
        next = from;
        prefetched = from;
        this.end = end;
    }

    /** Sorts within the table's own slots, half of which are free, so that a full table needs no more memory. */
    static List<LineCursor> of(TallyTable table, int count, KeyOrder order) {
        int size = table.keys.size();
        long[] items = table.keys.compactSlots();
        if (table.hasMembers) {
            hashMembersAsTheirKeys(table, items, size);
        }
        if (table.sets == null) {
            readPeriods(table.keys.entries, items, size);
        } else {
            Arrays.fill(items, size, 2 * size, 0);
            if (!table.sets.fitOneWord()) {
                hashWithoutPeriods(table, items, size);
            }
        }
        int[] sizes = assignParts(items, size, count, order, table.queryIndex);
        EntrySorter.sort(table.keys.entries, items, size);
        List<LineCursor> parts = new ArrayList<>();
        int from = 0;
        for (int partSize : sizes) {
            parts.add(new SortedPart(table, order, items, from, from + partSize));
            from += partSize;
        }
        return parts;
    }

    /**
     * Puts each entry's period in the second half of {@code items}. The loop is short enough for its cache misses to
     * overlap.
     */
    private static void readPeriods(Entries entries, long[] items, int size) {
        for (int i = 0; i < size; i++) {
            items[size + i] = entries.period((int) items[i]);
        }
    }

    /** Replaces each period with what its entry is sorted by first: part, period and tag. Returns the parts' sizes. */
    private static int[] assignParts(long[] items, int size, int count, KeyOrder order, int queryIndex) {
        int[] sizes = new int[count];
        for (int i = 0; i < size; i++) {
            int part = order == KeyOrder.TAGGED
                    ? KeyTable.rangeOf(items[i], count)
                    : Math.floorMod(items[size + i] + queryIndex, count);
            sizes[part]++;
            long partAndPeriod = ((long) part << PERIOD_BITS) + items[size + i];
            items[size + i] = (partAndPeriod << KeyOrder.TAG_BITS) | order.tagOf(items[i]);
        }
        return sizes;
    }

    private static void hashMembersAsTheirKeys(TallyTable table, long[] items, int size) {
        Span key = new Span();
        for (int i = 0; i < size; i++) {
            int address = (int) items[i];
            if (table.isMember(address)) {
                table.keys.entries.key(address, key);
                int keyEnd = Bytes.indexOf(key.bytes, key.from, key.to, ShuffleLine.TAB);
                long hash = table.keys.hashOf(table.keys.entries.period(address), key.bytes, key.from, keyEnd);
                items[i] = KeyTable.slotOf(hash, address);
            }
        }
    }

    private static void hashWithoutPeriods(TallyTable table, long[] items, int size) {
        Span key = new Span();
        for (int i = 0; i < size; i++) {
            table.keys.entries.key((int) items[i], key);
            items[i] = KeyTable.slotOf(table.keys.hashOf(0, key.bytes, key.from, key.to), (int) items[i]);
        }
    }

    @Override
    public @Nullable Span next() {
        if (setsLeft != 0) {
            return nextSet();
        }
        if (next == end) {
            return null;
        }
        Entries entries = table.keys.entries;
        if (next == prefetched) {
            prefetched = entries.prefetchSorted(sorted, next, end, coming);
        }
        long item = sorted[next++];
        int address = (int) item;
        startLine(table.sets == null ? entries.period(address) : 0);
        order.appendTag(item, line);
        line.append(entries.key(address, span)).appendByte(ShuffleLine.TAB);
        if (table.sets != null) {
            setsLeft = entries.payload(address);
            setAt = line.length();
            return nextSet();
        }
        if (table.isMember(address)) {
            return endMember(MeasureBatch.linesOfMember(entries.payload(address)));
        }
        line.appendByte(ShuffleLine.TAB);
        Tally tally = table.takeTally(address);
        if (tally == null) {
            line.appendDecimal(table.comparesCounts ? table.countAt(address) : entries.payload(address));
            if (table.comparesCounts) {
                Tally.encodeEarlierCount(table.earlierCountAt(address), line);
            }
        } else {
            tally.encode(line);
        }
        return line.into(span);
    }

    private Span endMember(long lines) {
        line.appendByte('0');
        if (lines > 0) {
            Tally.encodeLinesOfMember(lines, line);
        }
        return line.into(span);
    }

    private Span nextSet() {
        int word = table.keys.entries.period((int) sorted[next - 1]);
        line.setLength(setAt);
        line.append(requireNonNull(table.sets).names().get(word * Long.SIZE + Long.numberOfTrailingZeros(setsLeft)));
        setsLeft &= setsLeft - 1;
        return line.appendByte(ShuffleLine.TAB).appendByte('0').into(span);
    }

    private void startLine(int linePeriod) {
        if (prefixLength == 0 || linePeriod != period) {
            period = linePeriod;
            String label = (table.sets == null ? table.query.period : Period.ALL).label(period);
            prefixLength = line.clear()
                    .append(ShuffleLine.prefix(table.queryIndex, label))
                    .length();
        }
        line.setLength(prefixLength);
    }
}
