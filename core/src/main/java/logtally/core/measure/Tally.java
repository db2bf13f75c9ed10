package logtally.core.measure;

import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;

/**
 * What is known of one key: its count, and an accumulator for each measure. Encoded, it is the count and then, for
 * each measure, a space, the kind's tag and the accumulator's text.
 *
 * <p>With {@code --compare} the count is of both spans. The measures are followed by those of the earlier span, and
 * then by its count.
 */
public final class Tally {
    private static final int OWN_BYTES = 56;
    private static final int MAX_COUNT_DIGITS = 19;

    public long count;
    private final MeasureKind[] kinds;
    private final Accumulator[] slots;

    /** The array is shared by all tallies of a query. */
    public Tally(MeasureKind[] kinds) {
        this.kinds = kinds;
        slots = new Accumulator[kinds.length];
        clear();
    }

    /** The kinds that an encoded tally holds. */
    public static MeasureKind[] kindsOf(byte[] encoded, int from, int to) {
        MeasureKind[] kinds = new MeasureKind[Bytes.count(encoded, from, to, ' ')];
        int at = from;
        for (int i = 0; i < kinds.length; i++) {
            at = Bytes.indexOf(encoded, at, to, ' ') + 1;
            kinds[i] = MeasureKind.ofTag(encoded[at]);
        }
        return kinds;
    }

    public void clear() {
        count = 0;
        for (int i = 0; i < slots.length; i++) {
            slots[i] = kinds[i].newAccumulator();
        }
    }

    public Accumulator slot(int measure) {
        return slots[measure];
    }

    /** The earlier span's count, in the tally of a query with {@code --compare}. */
    public long earlierCount() {
        return ((Hits) slots[slots.length - 1]).hits();
    }

    /** Appends the earlier span's count, which ends the encoding of a tally with {@code --compare}. */
    public static void encodeEarlierCount(long count, ByteBuilder out) {
        out.appendByte(' ').appendByte(MeasureKind.COUNT.tag).appendDecimal(count);
    }

    /**
     * Appends the lines of one period of a peak. That member's tally is {@code 0 cLINES}, which merges as any other
     * does.
     */
    public static void encodeLinesOfMember(long lines, ByteBuilder out) {
        encodeEarlierCount(lines, out);
    }

    /** Gives a measure one of its members, with the member's own tally. */
    public void addMember(int measure, byte[] encoded, int from, int to) {
        boolean hasLines = kinds[measure].input == MeasureKind.Input.PERIOD;
        Decimal number = new Decimal();
        number.set(hasLines ? parseCount(encoded, Math.min(to, from + "0 c".length()), to) : 1, 0);
        slots[measure].add(number);
    }

    /** Takes in {@code other}, which is not used again. */
    public void merge(Tally other) {
        count += other.count;
        for (int i = 0; i < slots.length; i++) {
            slots[i].merge(other.slots[i]);
        }
    }

    public void merge(byte[] encoded, int from, int to) {
        int end = Bytes.indexOf(encoded, from, to, ' ');
        count = addCounts(count, parseCount(encoded, from, end));
        for (int i = 0; i < slots.length; i++) {
            int tagAt = end + 1;
            if (tagAt >= to || encoded[tagAt] != kinds[i].tag) {
                throw damaged();
            }
            end = Bytes.indexOf(encoded, tagAt, to, ' ');
            slots[i].merge(encoded, tagAt + 1, end);
        }
        if (end != to) {
            throw damaged();
        }
    }

    public void encode(ByteBuilder out) {
        out.appendDecimal(count);
        for (int i = 0; i < slots.length; i++) {
            slots[i].encode(out.appendByte(' ').appendByte(kinds[i].tag));
        }
    }

    /** About how many bytes of heap this holds. */
    public int retainedBytes() {
        int retained = OWN_BYTES;
        for (Accumulator slot : slots) {
            retained += Integer.BYTES + slot.retainedBytes();
        }
        return retained;
    }

    public static long parseCount(byte[] bytes, int from, int to) {
        long count = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                throw damaged();
            }
            count = count * 10 + digit;
        }
        if (from == to || to - from > MAX_COUNT_DIGITS || count < 0) {
            throw damaged();
        }
        return count;
    }

    /** No logs hold 2^63 lines, so counts that wrap were not written by us. */
    static long addCounts(long left, long right) {
        if (left + right < 0) {
            throw damaged();
        }
        return left + right;
    }

    static Failure damaged() {
        return Failure.run(
                "a tally is damaged or does not fit the question; give map, combine and reduce the same options");
    }
}
