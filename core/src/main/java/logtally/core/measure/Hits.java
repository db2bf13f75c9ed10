package logtally.core.measure;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** Counts events: the lines that meet a condition, or the members of a {@code distinct}. */
final class Hits implements Accumulator {
    private static final int OWN_BYTES = 24;

    private long hits;

    @Override
    public void addAll(long[] words, int count) {
        hits += count;
    }

    @Override
    public void add(Decimal number) {
        hits++;
    }

    @Override
    public void merge(Accumulator other) {
        hits += ((Hits) other).hits;
    }

    @Override
    public void merge(byte[] encoded, int from, int to) {
        hits = Tally.addCounts(hits, Tally.parseCount(encoded, from, to));
    }

    @Override
    public void encode(ByteBuilder out) {
        out.appendDecimal(hits);
    }

    @Override
    public @Nullable BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        BigDecimal total = BigDecimal.valueOf(hits);
        if (kind != MeasureKind.RATE) {
            return total;
        }
        return count == 0 ? null : Decimal.ratio(total, count);
    }

    long hits() {
        return hits;
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES;
    }
}
