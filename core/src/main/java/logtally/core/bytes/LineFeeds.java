package logtally.core.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds and counts the LFs of a block. Every byte of every log passes through here, so it takes wider steps than {@link Bytes}. */
public final class LineFeeds {
    private static final long LINE_FEEDS = Bytes.repeated('\n');
    private static final int STEP = 4 * Long.BYTES;
    /** A chunk and its sums stay in the first-level cache. */
    private static final int CHUNK_WORDS = 256;
    /** Each byte of {@link #sums} counts one place of so many chunks without overflowing, also when eight are added up. */
    private static final int CHUNKS_PER_SUM = 31;

    private final long[] chunk = new long[CHUNK_WORDS];
    private final long[] sums = new long[CHUNK_WORDS];

    /** The first LF at or after {@code from}. There must be one, as there is at the end of a block. */
    public static int next(byte[] bytes, int from) {
        int at = from;
        while (true) {
            long first = Bytes.firstMatch(Bytes.word(bytes, at), LINE_FEEDS);
            long second = Bytes.firstMatch(Bytes.word(bytes, at + Long.BYTES), LINE_FEEDS);
            long third = Bytes.firstMatch(Bytes.word(bytes, at + 2 * Long.BYTES), LINE_FEEDS);
            long fourth = Bytes.firstMatch(Bytes.word(bytes, at + 3 * Long.BYTES), LINE_FEEDS);
            if ((first | second | third | fourth) != 0) {
                int early = firstMarked(first, second);
                return at + early + (firstMarked(third, fourth) & -(early / (2 * Long.BYTES)));
            }
            at += STEP;
        }
    }

    /** Which of 16 bytes has the lowest mark, or 16. A branch here would be mispredicted on every other line. */
    private static int firstMarked(long low, long high) {
        int inLow = Bytes.firstMarked(low);
        return inLow + (Bytes.firstMarked(high) & -(inLow / Long.BYTES));
    }

    /** How many LFs a long range has. The JIT turns a loop over a {@code long[]} into SIMD, which repays the copy. */
    public int count(byte[] bytes, int from, int to) {
        java.nio.LongBuffer words = ByteBuffer.wrap(bytes, from, to - from)
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
        int count = 0;
        while (words.remaining() >= CHUNK_WORDS) {
            for (int i = 0; i < CHUNKS_PER_SUM && words.remaining() >= CHUNK_WORDS; i++) {
                words.get(chunk);
                addMatches(chunk, sums);
            }
            count += takeSums();
        }
        return count + Bytes.count(bytes, from + words.position() * Long.BYTES, to, '\n');
    }

    private static void addMatches(long[] words, long[] into) {
        for (int i = 0; i < words.length; i++) {
            into[i] += Bytes.matches(words[i], LINE_FEEDS) >>> (Byte.SIZE - 1);
        }
    }

    private int takeSums() {
        int count = 0;
        for (long sum : sums) {
            count += (int) ((sum * Bytes.LOW_BITS) >>> (Long.SIZE - Byte.SIZE));
        }
        Arrays.fill(sums, 0);
        return count;
    }
}
