package logtally.core.measure;

import java.math.BigDecimal;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The running state of one measure for one key. Adding and merging in any order and grouping must give the same
 * result and the same encoded bytes.
 */
public interface Accumulator {
    /** Where values are held as words, this one stands for none. No number's word and no text's hash equals it. */
    long ABSENT = 0;

    /** Adds words of its {@link MeasureKind.Input}, none of them absent. It may overwrite them. */
    default void addAll(long[] words, int count) {
        Decimal number = new Decimal();
        for (int i = 0; i < count; i++) {
            number.setWord(words[i]);
            add(number);
        }
    }

    default void add(Decimal number) {
        throw new UnsupportedOperationException("not a measure of numbers");
    }

    /** Takes in another accumulator of the same class, which is not used again. */
    void merge(Accumulator other);

    /** Takes in what {@link #encode} wrote. */
    void merge(byte[] encoded, int from, int to);

    /** Appends printable ASCII with no spaces. Nightly reports store this, so it can never change its meaning. */
    void encode(ByteBuilder out);

    /** The measure of a key with {@code count} lines, or null for no value. Only a percentile uses {@code percent}. */
    @Nullable
    BigDecimal result(MeasureKind kind, BigDecimal percent, long count);

    /** About how many bytes of heap this holds. Cheap, since it is asked around each flush. */
    int retainedBytes();
}
