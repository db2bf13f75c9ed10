package logtally.core.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import logtally.core.bytes.Bytes;

/**
 * Makes one pass over the chunk for each fingerprint, which the JIT turns into SIMD. It does so only for a short loop
 * with one index into arrays of one type. So the chunk is first copied into three arrays of words, each a byte further on.
 */
final class WordLiteralSearch extends LiteralSearch {
    /** A chunk need not start at a multiple of eight, as its words do. */
    private static final int WORDS = CHUNK / Long.BYTES + 1;
    /** With its header, each array then fills whole cache lines, so all are aligned alike. */
    private static final int PADDING = 5;

    private static final long[] NO_MARKS = new long[WORDS];

    private final LongBuffer[] views = new LongBuffer[FINGERPRINT_BYTES];
    private final long[][] shifted = new long[FINGERPRINT_BYTES][WORDS + PADDING];
    /** The high bit of each marked byte. All zero between chunks. */
    private final long[] marks = new long[WORDS + PADDING];

    private byte[] viewed = new byte[0];
    private int words;

    @Override
    void findCandidates(byte[] bytes, int from, int to) {
        int start = from & -Long.BYTES;
        load(bytes, start, to);
        for (int i = 0; i < masks.length; i++) {
            mark(masks[i], values[i]);
        }
        for (int word = nextMarked(0); word >= 0; word = nextMarked(word + 1)) {
            for (long left = marks[word]; left != 0; left &= left - 1) {
                places[count++] = start + word * Long.BYTES + Bytes.firstMarked(left);
            }
            marks[word] = 0;
        }
    }

    @SuppressWarnings("ReferenceEquality") // The views are of one array, whatever it holds.
    private void load(byte[] bytes, int start, int to) {
        words = (to - start + Long.BYTES - 1) / Long.BYTES;
        for (int shift = 0; shift < views.length; shift++) {
            if (bytes != viewed) {
                views[shift] = ByteBuffer.wrap(bytes)
                        .position(shift)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer();
            }
            views[shift].position(start / Long.BYTES).get(shifted[shift], 0, words);
        }
        viewed = bytes;
    }

    /** Marks every place where the fingerprint fits, and rarely one right after it as well. */
    private void mark(int mask, int value) {
        long mask0 = Bytes.repeated(mask);
        long mask1 = Bytes.repeated(mask >>> Byte.SIZE);
        long mask2 = Bytes.repeated(mask >>> Short.SIZE);
        long value0 = Bytes.repeated(value);
        long value1 = Bytes.repeated(value >>> Byte.SIZE);
        long value2 = Bytes.repeated(value >>> Short.SIZE);
        long[] first = shifted[0];
        long[] second = shifted[1];
        long[] third = shifted[2];
        for (int i = 0; i < words; i++) {
            long wrongBits =
                    ((first[i] & mask0) ^ value0) | ((second[i] & mask1) ^ value1) | ((third[i] & mask2) ^ value2);
            marks[i] |= Bytes.firstBelow(wrongBits, Bytes.LOW_BITS);
        }
    }

    /** The index of the next word that has marks, or -1. */
    private int nextMarked(int word) {
        int distance = Arrays.mismatch(marks, word, words, NO_MARKS, word, words);
        return distance < 0 ? -1 : word + distance;
    }
}
