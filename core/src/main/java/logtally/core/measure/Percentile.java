package logtally.core.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A percentile by nearest rank. Up to {@link #MAX_EXACT} different values are counted one by one, and the result is
 * exact. With more, or with one that is too long to pack, it counts their {@link Buckets}, and the result is within
 * 0.79%. Only buckets in use take memory, and none is ever folded into another.
 *
 * <p>Encoded, it is nothing for no value, or the number of values and then a rising list with commas: {@code =} and
 * values, or {@code ~} and the steps from bucket to bucket, starting at 0. An item that occurs more than once is
 * followed by {@code *} and its count, as in {@code 4=0.5,12*3}.
 */
final class Percentile extends LongTable implements Accumulator {
    static final int MAX_EXACT = 128;

    private static final int OWN_BYTES = 40;

    /** Whether the table's keys are still {@link PackedNumbers}, and not yet buckets. */
    private boolean exact = true;

    private long total;

    Percentile() {
        super(/* withCounts= */ true);
    }

    @Override
    public void addAll(long[] words, int count) {
        Decimal number = new Decimal();
        int left = count;
        while (left > 0 && exact) {
            number.setWord(words[--left]);
            add(number, 1);
        }
        for (int i = 0; i < left; i++) {
            number.setWord(words[i]);
            words[i] = Buckets.of(number);
        }
        prefetch(words, left);
        for (int i = 0; i < left; i++) {
            put(words[i], 1);
        }
        total += count;
    }

    @Override
    public void add(Decimal number) {
        add(number, 1);
        total++;
    }

    private void add(Decimal number, long count) {
        long packed = exact ? PackedNumbers.pack(number) : PackedNumbers.DOES_NOT_FIT;
        if (packed == PackedNumbers.DOES_NOT_FIT) {
            addBucket(Buckets.of(number), count);
            return;
        }
        put(packed, count);
        if (size() > MAX_EXACT) {
            switchToBuckets();
        }
    }

    private void addBucket(long bucket, long count) {
        if (exact) {
            switchToBuckets();
        }
        put(bucket, count);
    }

    private void switchToBuckets() {
        long[] values = keys();
        long[] counts = counts(values);
        clear();
        reserve(values.length);
        exact = false;
        addValues(values, counts);
    }

    private void addValues(long[] packed, long[] counts) {
        Decimal number = new Decimal();
        for (int i = 0; i < packed.length; i++) {
            add(PackedNumbers.unpack(packed[i], number), counts[i]);
        }
    }

    @Override
    public void merge(Accumulator other) {
        Percentile percentile = (Percentile) other;
        total += percentile.total;
        long[] keys = percentile.keys();
        if (percentile.exact) {
            addValues(keys, percentile.counts(keys));
            return;
        }
        for (long bucket : keys) {
            addBucket(bucket, percentile.count(bucket));
        }
    }

    @Override
    public void merge(byte[] encoded, int from, int to) {
        if (from == to) {
            return;
        }
        int mark = from;
        while (mark < to && encoded[mark] != '=' && encoded[mark] != '~') {
            mark++;
        }
        long stated = Tally.parseCount(encoded, from, mark);
        if (mark == to || mergeList(encoded, mark + 1, to, encoded[mark] == '=') != stated) {
            throw Tally.damaged();
        }
        total = Tally.addCounts(total, stated);
    }

    /** Returns how many values the list held. */
    private long mergeList(byte[] encoded, int from, int to, boolean ofValues) {
        Decimal number = new Decimal();
        long listed = 0;
        long previous = ofValues ? Long.MIN_VALUE : 0;
        for (int at = from; at <= to; ) {
            int end = Bytes.indexOf(encoded, at, to, ',');
            int star = Bytes.indexOf(encoded, at, end, '*');
            long count = star == end ? 1 : Tally.parseCount(encoded, star + 1, end);
            long key = ofValues
                    ? PackedNumbers.pack(number.decode(encoded, at, star))
                    : previous + Tally.parseCount(encoded, at, star);
            if (count == 0 || key <= previous || (ofValues ? key == PackedNumbers.DOES_NOT_FIT : key >= Buckets.END)) {
                throw Tally.damaged();
            }
            if (ofValues) {
                add(number, count);
            } else {
                addBucket(key, count);
            }
            listed = Tally.addCounts(listed, count);
            previous = key;
            at = end + 1;
        }
        return listed;
    }

    @Override
    public void encode(ByteBuilder out) {
        if (total == 0) {
            return;
        }
        out.appendDecimal(total);
        Decimal number = new Decimal();
        char separator = exact ? '=' : '~';
        long previous = 0;
        for (long key : sortedKeys()) {
            out.appendByte(separator);
            if (exact) {
                PackedNumbers.unpack(key, number).appendTo(out);
            } else {
                out.appendDecimal(key - previous);
            }
            long count = count(key);
            if (count > 1) {
                out.appendByte('*').appendDecimal(count);
            }
            separator = ',';
            previous = key;
        }
    }

    @Override
    public @Nullable BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        long rank = percent.multiply(BigDecimal.valueOf(total, 2))
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
        long seen = 0;
        for (long key : sortedKeys()) {
            seen += count(key);
            if (seen >= rank) {
                return exact ? PackedNumbers.unpack(key, new Decimal()).toBigDecimal() : Buckets.value((int) key);
            }
        }
        return null;
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES + cellBytes();
    }
}
