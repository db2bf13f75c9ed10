package logtally.core.bytes;

import java.util.SplittableRandom;

/**
 * A keyed hash for tables. Both the start and the multiplier are secret and each step folds a full 128-bit product,
 * so whoever writes the logs cannot choose keys that collide.
 */
public final class Hash {
    private final long start;
    private final long multiplier;

    public Hash(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        start = random.nextLong();
        multiplier = random.nextLong() | 1;
    }

    public static Hash random() {
        return new Hash(new SplittableRandom().nextLong());
    }

    /** Hashes the range, with a {@code salt} that tells equal bytes of different kinds apart. */
    public long of(int salt, byte[] bytes, int from, int to) {
        long hash = fold(start ^ ((long) salt << Integer.SIZE | (to - from)));
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            hash = fold(hash ^ Bytes.word(bytes, at));
        }
        // The second fold spreads the last bytes over the high bits, which tables index by.
        return fold(fold(hash ^ Bytes.firstBytes(Bytes.word(bytes, at), to - at)) ^ start);
    }

    private long fold(long value) {
        return value * multiplier ^ Math.multiplyHigh(value, multiplier);
    }
}
