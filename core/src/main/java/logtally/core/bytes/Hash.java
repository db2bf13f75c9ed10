package logtally.core.bytes;

import java.util.SplittableRandom;

/**
 * A keyed hash for tables. Each step folds the 128-bit product of two words with secrets mixed in, so whoever writes
 * the logs cannot choose keys that collide. The last three 16-byte windows may overlap, so that a key of up to 48 bytes
 * needs no loop.
 */
public final class Hash {
    private static final int WINDOW = Bytes.WINDOW;

    private final long[] secrets = new long[6];

    public Hash(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < secrets.length; i++) {
            secrets[i] = random.nextLong();
        }
    }

    public static Hash random() {
        return new Hash(new SplittableRandom().nextLong());
    }

    /** Hashes the range, with a {@code salt} that tells equal bytes of different kinds apart. */
    public long of(int salt, byte[] bytes, int from, int to) {
        int length = to - from;
        long state = length <= WINDOW ? ofShort(bytes, from, length) : ofLong(bytes, from, to);
        return fold(state ^ secrets[2], ((long) salt << Integer.SIZE | length) ^ secrets[5]);
    }

    private long ofShort(byte[] bytes, int from, int length) {
        long first = Bytes.word(bytes, from);
        return length < Long.BYTES
                ? fold(Bytes.firstBytes(first, length) ^ secrets[0], secrets[1])
                : fold(first ^ secrets[0], Bytes.word(bytes, from + length - Long.BYTES) ^ secrets[1]);
    }

    private long ofLong(byte[] bytes, int from, int to) {
        long state = 0;
        int at = from;
        for (; to - at > 3 * WINDOW; at += 2 * WINDOW) {
            state = window(bytes, at, 0, state) ^ window(bytes, at + WINDOW, 2, 0);
        }
        int last = to - WINDOW;
        return window(bytes, at, 0, state) ^ window(bytes, (at + last) >>> 1, 2, 0) ^ window(bytes, last, 4, 0);
    }

    private long window(byte[] bytes, int at, int secret, long state) {
        return fold(
                Bytes.word(bytes, at) ^ secrets[secret],
                Bytes.word(bytes, at + Long.BYTES) ^ secrets[secret + 1] ^ state);
    }

    private static long fold(long left, long right) {
        return left * right ^ Math.multiplyHigh(left, right);
    }
}
