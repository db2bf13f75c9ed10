package logtally.core.measure;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * Counts different values in at most 64 KiB. Up to {@link #MAX_EXACT} of them are kept as 64-bit hashes. More go into
 * an UltraLogLog sketch, whose standard error is 0.31%, so 2% is over six standard errors.
 *
 * <p>Encoded, it is nothing for no value; or {@code N=} and the N hashes (XXH3, seed 0, big-endian) in signed order; or
 * {@code ~} and the sketch's registers, a byte each. Both are in Base64.
 */
public final class Uniques extends LongTable implements Accumulator {
    /** As many hashes as take the memory of the sketch. */
    static final int MAX_EXACT = 4096;

    private static final int PRECISION = 16;
    private static final int REGISTERS = 1 << PRECISION;
    /** A register in use is four times its highest bit, which is at least {@code PRECISION - 1}, plus two flags. */
    private static final int LOWEST_REGISTER = 4 * (PRECISION - 1);

    private static final int OWN_BYTES = 32;
    private static final int SKETCH_BYTES = 32 + REGISTERS;
    private static final Hasher64 HASHER = Hashing.xxh3_64();

    /** Null while hashes are counted exactly. Once it is set, the table of hashes is empty. */
    private @Nullable UltraLogLog sketch;

    Uniques() {
        super(/* withCounts= */ false);
    }

    /** The hash under which a text is counted. It is never 0, which means no value. */
    public static long hashOf(Span text) {
        long hash = HASHER.hashBytesToLong(text.bytes, text.from, text.length());
        return hash == 0 ? 1 : hash;
    }

    @Override
    public void addAll(long[] hashes, int count) {
        prefetch(hashes, count);
        for (int i = 0; i < count; i++) {
            add(hashes[i]);
        }
    }

    private void add(long hash) {
        if (sketch != null) {
            sketch.add(hash);
            return;
        }
        put(hash);
        if (size() > MAX_EXACT) {
            merge(UltraLogLog.create(PRECISION));
        }
    }

    @Override
    public void merge(Accumulator other) {
        Uniques uniques = (Uniques) other;
        if (uniques.sketch != null) {
            merge(uniques.sketch);
        }
        for (long hash : uniques.keys()) {
            add(hash);
        }
    }

    private void merge(UltraLogLog other) {
        if (sketch != null) {
            sketch.add(other);
            return;
        }
        for (long hash : keys()) {
            other.add(hash);
        }
        sketch = other;
        clear();
    }

    @Override
    public void merge(byte[] encoded, int from, int to) {
        if (from == to) {
            return;
        }
        if (encoded[from] == '~') {
            mergeRegisters(fromBase64(encoded, from + 1, to, REGISTERS));
            return;
        }
        int equals = Bytes.indexOf(encoded, from, to, '=');
        long count = Tally.parseCount(encoded, from, equals);
        if (equals == to || count > MAX_EXACT) {
            throw Tally.damaged();
        }
        mergeHashes(ByteBuffer.wrap(fromBase64(encoded, equals + 1, to, (int) count * Long.BYTES)));
    }

    private void mergeRegisters(byte[] registers) {
        for (byte register : registers) {
            if (register > 0 && register < LOWEST_REGISTER) {
                throw Tally.damaged();
            }
        }
        merge(UltraLogLog.wrap(registers));
    }

    private void mergeHashes(ByteBuffer sorted) {
        if (sketch == null) {
            reserve(sorted.remaining() / Long.BYTES);
        }
        long previous = Long.MIN_VALUE;
        while (sorted.hasRemaining()) {
            long hash = sorted.getLong();
            if (hash == 0 || hash < previous) {
                throw Tally.damaged();
            }
            add(hash);
            previous = hash;
        }
    }

    private static byte[] fromBase64(byte[] encoded, int from, int to, int length) {
        byte[] decoded;
        try {
            decoded = Base64.getDecoder().decode(Arrays.copyOfRange(encoded, from, to));
        } catch (IllegalArgumentException e) {
            throw Tally.damaged();
        }
        if (decoded.length != length) {
            throw Tally.damaged();
        }
        return decoded;
    }

    @Override
    public void encode(ByteBuilder out) {
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        if (sketch != null) {
            out.appendByte('~').append(base64.encode(sketch.getState()));
        } else if (size() > 0) {
            ByteBuffer sorted = ByteBuffer.allocate(size() * Long.BYTES);
            sorted.asLongBuffer().put(sortedKeys());
            out.appendDecimal(size()).appendByte('=').append(base64.encode(sorted.array()));
        }
    }

    @Override
    public BigDecimal result(MeasureKind kind, BigDecimal percent, long count) {
        if (sketch == null) {
            return BigDecimal.valueOf(size());
        }
        // The truth is above what fits exactly, and no more than the key's lines.
        long estimate = Math.round(sketch.getDistinctCountEstimate());
        return BigDecimal.valueOf(Math.min(count, Math.max(MAX_EXACT + 1, estimate)));
    }

    @Override
    public int retainedBytes() {
        return OWN_BYTES + cellBytes() + (sketch == null ? 0 : SKETCH_BYTES);
    }
}
