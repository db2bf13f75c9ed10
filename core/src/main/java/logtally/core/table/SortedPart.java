package logtally.core.table;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** The shuffle lines of one range of hashes of a {@link TallyTable}, in byte order. */
final class SortedPart implements LineCursor {
    private static final int PREFETCHED = 64;

    private final TallyTable table;
    private final long[] sorted;
    private final int end;
    private final ByteBuilder line = new ByteBuilder();
    private final Span span = new Span();
    private final int[] coming = new int[PREFETCHED];
    private int next;
    private int prefetched;
    private int period;
    private int prefixLength;

    private SortedPart(TallyTable table, long[] sorted, int from, int end) {
        this.table = table;
        this.sorted = sorted;
        next = from;
        prefetched = from;
        this.end = end;
    }

    /** Sorts within the table's own slots, half of which are free, so that a full table needs no more memory. */
    static List<LineCursor> of(TallyTable table, int count) {
        int size = table.keys.size();
        long[] items = table.keys.compactSlots();
        int[] sizes = new int[count];
        Span key = new Span();
        for (int i = 0; i < size; i++) {
            int address = (int) items[i];
            int period = table.keys.entries.period(address);
            long hash = table.isMember(address) ? hashOfOwner(table.keys, address, key) : items[i];
            int part = KeyTable.rangeOf(hash, count);
            sizes[part]++;
            items[size + i] = ((long) part << Integer.SIZE) + period;
        }
        EntrySorter.sort(table.keys.entries, items, size);
        List<LineCursor> parts = new ArrayList<>();
        int from = 0;
        for (int partSize : sizes) {
            parts.add(new SortedPart(table, items, from, from + partSize));
            from += partSize;
        }
        return parts;
    }

    private static long hashOfOwner(KeyTable keys, int member, Span key) {
        keys.entries.key(member, key);
        int keyEnd = Bytes.indexOf(key.bytes, key.from, key.to, ShuffleLine.TAB);
        return keys.hashOf(keys.entries.period(member), key.bytes, key.from, keyEnd);
    }

    @Override
    public @Nullable Span next() {
        if (next == end) {
            return null;
        }
        Entries entries = table.keys.entries;
        if (next == prefetched) {
            prefetch(entries);
        }
        int address = (int) sorted[next++];
        startLine(entries.period(address));
        line.append(entries.key(address, span)).appendByte(ShuffleLine.TAB);
        if (!table.isMember(address)) {
            line.appendByte(ShuffleLine.TAB);
        }
        Tally tally = table.tallyAt(address);
        if (tally == null) {
            line.appendDecimal(entries.payload(address));
        } else {
            tally.encode(line);
        }
        return line.into(span);
    }

    /** In the order of their keys, entries lie all over the arena. */
    private void prefetch(Entries entries) {
        int count = Math.min(coming.length, end - next);
        for (int i = 0; i < count; i++) {
            coming[i] = (int) sorted[next + i];
        }
        coming[0] = entries.prefetch(coming, 0, count);
        prefetched = next + count;
    }

    private void startLine(int linePeriod) {
        if (prefixLength == 0 || linePeriod != period) {
            period = linePeriod;
            prefixLength = line.clear()
                    .append(ShuffleLine.prefix(table.queryIndex, table.query.period.label(period)))
                    .length();
        }
        line.setLength(prefixLength);
    }
}
