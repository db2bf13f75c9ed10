package logtally.core.measure;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The mean of the values that are there. Encoded, it is {@code sum/values}, or nothing when there was no value. */
final class Mean implements Accumulator {
    private static final int OWN_BYTES = 24;

    private final Sum sum = new Sum();
    private long values;

    @Override
    public void add(Decimal number) {
        sum.add(number);
        values++;
    }

    @Override
    public void merge(Accumulator other) {
        Mean mean = (Mean) other;
        sum.merge(mean.sum);
        values += mean.values;
    }

    @Override
    public void merge(byte[] encoded, int from, int to) {
        if (from == to) {
            return;
        }
        int slash = Bytes.indexOf(encoded, from, to, '/');
        long more = slash == to ? 0 : Tally.parseCount(encoded, slash + 1, to);
        if (slash == from || more == 0) {
            throw Tally.damaged();
        }
        sum.merge(encoded, from, slash);
        values = Tally.addCounts(values, more);
    }

    @Override
    public void encode(ByteBuilder out) {
        if (values > 0) {
            sum.encode(out);
            out.appendByte('/').appendDecimal(values);
        }
    }

    @Override
    public @Nullable BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        return values == 0 ? null : Decimal.ratio(sum.total(), values);
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES + sum.retainedBytes();
    }
}
