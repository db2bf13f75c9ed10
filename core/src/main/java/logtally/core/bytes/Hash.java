package logtally.core.bytes;

import java.util.SplittableRandom;

/**
 * A keyed hash for tables. Both the start and the multiplier are secret and each step folds a full 128-bit product,
 * so whoever writes the logs cannot choose keys that collide.
 */
public final class Hash {
    private final long secret;
    private final long multiplier;

    public Hash(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        secret = random.nextLong();
        multiplier = random.nextLong() | 1;
    }

    public static Hash random() {
        return new Hash(new SplittableRandom().nextLong());
    }

    /** Hashes the range, with a {@code salt} that tells equal bytes of different kinds apart. */
    public long of(int salt, byte[] bytes, int from, int to) {
        long state = start(salt, to - from);
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            state = step(state, Bytes.word(bytes, at));
        }
        return finish(state, Bytes.firstBytes(Bytes.word(bytes, at), to - at));
    }

    /** With {@link #step} for each whole word and {@link #finish}, for a caller that walks the words anyway. */
    public long start(int salt, int length) {
        return fold(secret ^ (((long) salt << Integer.SIZE) | length));
    }

    public long step(long state, long word) {
        return fold(state ^ word);
    }

    /** Takes the last 0 to 7 bytes. The second fold spreads them over the high bits, which tables index by. */
    public long finish(long state, long rest) {
        return fold(fold(state ^ rest) ^ secret);
    }

    private long fold(long value) {
        return value * multiplier ^ Math.multiplyHigh(value, multiplier);
    }
}
