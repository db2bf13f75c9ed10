package logtally.core.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import logtally.core.bytes.Bytes;

/**
 * The JIT turns a loop over a {@code long[]}
 * into SIMD, so the bytes are copied to one, a chunk at a time.
 *
 * <p>Eight chunks leave their marks in the same array, each in its own bit of every byte. Only that array, an eighth of
 * the size, is then searched word by word.
 */
final class WordLineFeeds extends LineFeeds {
    private static final long ESCAPES = Bytes.repeated(ESCAPE);
    /** With these bits set an LF is an ESC, so one test finds both, and two rare bytes that are then dropped. */
    private static final long LINE_FEED_TO_ESCAPE = Bytes.repeated(ESCAPE ^ '\n');
    /** A chunk and the marks stay in the first-level cache. */
    private static final int CHUNK_WORDS = 512;

    private static final int CHUNK_BYTES = CHUNK_WORDS * Long.BYTES;
    private static final int CHUNKS = Byte.SIZE;
    private static final int ROUND_BYTES = CHUNKS * CHUNK_BYTES;

    private final long[] chunk = new long[CHUNK_WORDS];
    /** All zero between rounds. */
    private final long[] marks = new long[CHUNK_WORDS];

    private final int[] markedWords = new int[CHUNK_WORDS];

    /** Marks come with the chunks mixed, so each chunk's places are gathered in a stretch of their own. */
    private final int[] gathered = new int[ROUND_BYTES];

    private final int[] gatheredCounts = new int[CHUNKS];

    @Override
    public int find(byte[] bytes, int from, int to) {
        // The last word reaches into the slack.
        LongBuffer words = ByteBuffer.wrap(bytes, from, to - from + Long.BYTES - 1)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
        count = 0;
        sawEscape = false;
        for (int at = from; at < to; at += ROUND_BYTES) {
            int chunks = 0;
            for (; chunks < CHUNKS && words.hasRemaining(); chunks++) {
                int taken = Math.min(CHUNK_WORDS, words.remaining());
                words.get(chunk, 0, taken);
                Arrays.fill(chunk, taken, CHUNK_WORDS, 0);
                mark(chunk, marks);
            }
            gather(listMarkedWords());
            keepLineFeeds(bytes, at, to, chunks);
        }
        return count;
    }

    /** The newest chunk takes the high bits, and the earlier ones move down. A false mark is dropped later. */
    private static void mark(long[] words, long[] into) {
        for (int i = 0; i < words.length; i++) {
            into[i] = (into[i] >>> 1) | Bytes.firstMatch(words[i] | LINE_FEED_TO_ESCAPE, ESCAPES);
        }
    }

    /** Returns how many there are. Whether a word has marks cannot be guessed, so it is not branched on. */
    private int listMarkedWords() {
        int listed = 0;
        for (int word = 0; word < CHUNK_WORDS; word++) {
            markedWords[listed] = word;
            listed += (int) ((marks[word] | -marks[word]) >>> (Long.SIZE - 1));
        }
        return listed;
    }

    private void gather(int listed) {
        for (int i = 0; i < listed; i++) {
            int word = markedWords[i];
            long left = marks[word];
            marks[word] = 0;
            do {
                int bit = Long.numberOfTrailingZeros(left);
                int ofChunk = bit & (CHUNKS - 1);
                gathered[ofChunk * CHUNK_BYTES + gatheredCounts[ofChunk]++] = word * Long.BYTES + (bit >>> 3);
                left &= left - 1;
            } while (left != 0);
        }
    }

    private void keepLineFeeds(byte[] bytes, int start, int to, int chunks) {
        reserve(ROUND_BYTES);
        int kept = count;
        for (int i = 0; i < chunks; i++) {
            int bit = CHUNKS - chunks + i;
            for (int nth = 0; nth < gatheredCounts[bit]; nth++) {
                int place = start + i * CHUNK_BYTES + gathered[bit * CHUNK_BYTES + nth];
                if (place < to && bytes[place] == '\n') {
                    places[kept++] = place;
                } else {
                    sawEscape |= place < to && bytes[place] == ESCAPE;
                }
            }
            gatheredCounts[bit] = 0;
        }
        count = kept;
    }
}
