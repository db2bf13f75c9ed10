package logtally.core.table;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/**
 * One thread's partial tallies for one query. Keys are in the form of {@link Keys}.
 *
 * <p>Without measures an entry's payload is the count. With them {@link MeasureBatch} keeps it, and tells which
 * entries are members: their key is {@code key TAB member}. With {@code --compare} and no measures, the payload's top half is the
 * earlier span's count.
 */
public final class TallyTable {
    private static final long ONE_OF_EARLIER_SPAN = 1L << Integer.SIZE | 1;

    public final int queryIndex;
    public final Query query;
    public final KeyTable keys;
    /** For a {@link SetQuestion}. */
    public final @Nullable SetMembers sets;
    /** If set, it takes the records that would be counted, and the table stays empty. */
    public @Nullable BiConsumer<Column, Selection> recordSink;

    private final MeasureKind[] kinds;
    private final KeyLookup lookup;
    private final MeasureBatch measured;
    private final ByteBuilder member = new ByteBuilder();
    private final Span span = new Span();
    /** Whether a payload holds two counts. */
    final boolean comparesCounts;

    private long rowsCompared;
    boolean hasMembers;

    /** Tables that will be merged must share their {@code hash}. */
    public TallyTable(int queryIndex, Query query, Hash hash) {
        this.queryIndex = queryIndex;
        this.query = query;
        keys = new KeyTable(hash);
        comparesCounts = query.compare > 0 && query.measures.isEmpty();
        kinds = comparesCounts ? new MeasureKind[0] : query.tallyKinds();
        lookup = new KeyLookup(keys, hash);
        measured = new MeasureBatch(keys.entries, kinds);
        sets = query.sets == null ? null : new SetMembers(query, keys, lookup, hash);
    }

    /**
     * Counts the rows under their keys and periods. With measures, {@code words} has for each of them a word for each
     * row, as {@link MeasureBatch} takes them.
     */
    public void add(KeyColumn rowKeys, Selection rows, long[][] words) {
        add(rowKeys, rows, words, false);
    }

    /** As {@link #add(KeyColumn, Selection, long[][])}, for rows that may be of the {@code earlier} span. */
    public void add(KeyColumn rowKeys, Selection rows, long[][] words, boolean earlier) {
        int[] addresses = lookup.find(rowKeys, rows);
        if (kinds.length == 0) {
            keys.entries.incrementAll(addresses, rows.size, earlier ? ONE_OF_EARLIER_SPAN : 1);
            rowsCompared += comparesCounts ? rows.size : 0;
        } else {
            measured.add(addresses, rows, words);
        }
    }

    /** Adds lines that were counted elsewhere to a key that needs no escape, in a query with no periods or measures. */
    public void add(Span key, long lines) {
        int address = keys.entryOf(0, key);
        keys.entries.setPayload(address, keys.entries.payload(address) + lines);
    }

    /** For a {@link SetQuestion}: puts each row's value in the set of its period and group. */
    public void addToSets(KeyColumn groups, KeyColumn values, Selection rows) {
        requireNonNull(sets).add(groups, values, rows);
    }

    /** Gives a number that fits no word to a measure of the nth row that was last added. */
    public void addLargeNumber(int nth, int measure, Decimal number) {
        measured.addNow(lookup.addressOf(nth), measure, number);
    }

    /** Gives a value of an exact {@code distinct}, or a line in a period of a peak, to the key of the nth row that was last added. */
    public void addMember(int nth, int measure, Span value) {
        int address = lookup.addressOf(nth);
        member.clear().append(keys.entries.key(address, span));
        Keys.escape(value, member.appendByte(ShuffleLine.TAB).appendByte(ShuffleLine.FIRST_MEASURE + measure));
        int entry = keys.entryOf(keys.entries.period(address), member.into(span));
        if (kinds[measure] == MeasureKind.PEAK) {
            keys.entries.setPayload(entry, MeasureBatch.memberWithOneMoreLine(keys.entries.payload(entry)));
        }
        hasMembers = true;
        lookup.hasSpecialBytes = true;
    }

    long countAt(int address) {
        long payload = keys.entries.payload(address);
        if (comparesCounts) {
            return Integer.toUnsignedLong((int) payload);
        }
        return kinds.length == 0 ? payload : measured.countOf(payload);
    }

    /** With {@code --compare}, how much of the count is from the earlier span. */
    long earlierCountAt(int address) {
        long payload = keys.entries.payload(address);
        return comparesCounts ? payload >>> Integer.SIZE : measured.earlierCountOf(payload);
    }

    /** Null without measures, and for a member. Each entry's may be taken once. */
    @Nullable
    Tally takeTally(int address) {
        return kinds.length == 0 || isMember(address) ? null : measured.take(keys.entries.payload(address));
    }

    /** About how much heap the content needs, in bytes. A table whose counts could overflow claims to be full. */
    public long retainedBytes() {
        return rowsCompared > Integer.MAX_VALUE
                ? Entries.MAX_BYTES + 1
                : keys.retainedBytes() + measured.retainedBytes();
    }

    /**
     * The content as shuffle lines in byte order, in parts that each hold all lines of their keys. Call {@link #clear}
     * once they are read.
     */
    public List<LineCursor> sortedParts(int count, KeyOrder order) {
        return SortedPart.of(this, count, order);
    }

    boolean isMember(int address) {
        return kinds.length > 0 && MeasureBatch.isMember(keys.entries.payload(address));
    }

    public void clear() {
        measured.clear();
        keys.clear();
        hasMembers = false;
        rowsCompared = 0;
    }
}
