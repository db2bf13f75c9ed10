package logtally.core.measure;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** The lowest or the highest value. Encoded, it is a plain decimal, or nothing when there was no value. */
final class Extreme implements Accumulator {
    private static final int OWN_BYTES = 24;

    private final Decimal best = new Decimal();
    /** The sign that a comparison with {@link #best} has for a better value. */
    private final int direction;

    private boolean hasValue;

    private Extreme(int direction) {
        this.direction = direction;
    }

    static Extreme lowest() {
        return new Extreme(-1);
    }

    static Extreme highest() {
        return new Extreme(1);
    }

    @Override
    public void add(Decimal number) {
        if (!hasValue || number.compareWith(best) * direction > 0) {
            best.set(number);
            hasValue = true;
        }
    }

    @Override
    public void merge(Accumulator other) {
        Extreme extreme = (Extreme) other;
        if (extreme.hasValue) {
            add(extreme.best);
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
            best.appendTo(out);
        }
    }

    @Override
    public @Nullable BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        return hasValue || kind == MeasureKind.PEAK ? best.toBigDecimal() : null;
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES + best.retainedBytes();
    }
}
