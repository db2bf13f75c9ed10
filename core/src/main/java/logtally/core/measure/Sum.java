package logtally.core.measure;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** An exact sum. Encoded, it is a plain decimal, or nothing when there was no value. */
final class Sum implements Accumulator {
    private static final int OWN_BYTES = 24;

    /** The sum is {@code recent + carried}. Carrying only on overflow keeps most adds free of allocation. */
    private final Decimal recent = new Decimal();

    private @Nullable BigDecimal carried;
    private boolean hasValue;

    @Override
    public void add(Decimal number) {
        hasValue = true;
        if (!recent.addIfSmall(number)) {
            carried = total();
            recent.set(number);
        }
    }

    @Override
    public void merge(Accumulator other) {
        Sum sum = (Sum) other;
        if (sum.hasValue) {
            add(sum.settled());
        }
    }

    @Override
    public void merge(byte[] encoded, int from, int to) {
        if (from < to) {
            add(new Decimal().decode(encoded, from, to));
        }
    }

    @Override
    public void encode(ByteBuilder out) {
        if (hasValue) {
            settled().appendTo(out);
        }
    }

    private Decimal settled() {
        if (carried == null) {
            return recent;
        }
        Decimal whole = new Decimal();
        whole.set(total());
        return whole;
    }

    BigDecimal total() {
        return carried == null ? recent.toBigDecimal() : carried.add(recent.toBigDecimal());
    }

    @Override
    public @Nullable BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        return hasValue ? total() : null;
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES + recent.retainedBytes() + (carried == null ? 0 : Decimal.retainedBytesOf(carried));
    }
}
