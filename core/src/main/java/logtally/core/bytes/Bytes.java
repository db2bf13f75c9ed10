package logtally.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches in byte arrays, eight bytes a step.
 *
 * <p>Every array handed to these methods has {@link #SLACK} readable bytes after the range, whose values do not
 * matter. That spares each loop a tail. Blocks, {@link ByteBuilder} and {@link #padded} all keep that promise.
 *
 * <p>The bounds checks stay. {@code Unsafe} would save 4% of a run, but a fault would then corrupt memory.
 */
public final class Bytes {
    /** Room for the widest step that any scanner takes. */
    public static final int SLACK = 64;

    public static final long LOW_BITS = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static final int WINDOW = 2 * Long.BYTES;

    private Bytes() {}

    /** Eight bytes, the first in the lowest bits. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** A word that holds the byte eight times. */
    public static long repeated(int value) {
        return (value & 0xFFL) * LOW_BITS;
    }

    /** The high bit of each byte that equals the repeated one. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** Cheaper than {@link #matches}, but only the lowest set bit is sure to be a match. */
    public static long firstMatch(long word, long repeated) {
        return firstBelow(word ^ repeated, LOW_BITS);
    }

    /** Marks the first byte under the repeated limit, which is at most 128. Higher marks may be false. */
    public static long firstBelow(long word, long repeatedLimit) {
        return (word - repeatedLimit) & ~word & HIGH_BITS;
    }

    /** Marks the first byte that is no ASCII digit. Higher marks may be false. */
    public static long firstNonDigit(long word) {
        long values = word ^ repeated('0');
        return ((values + repeated(0x7F - 9)) | values) & HIGH_BITS;
    }

    /** Which byte of a word the lowest mark is in; 8 if there is none. */
    public static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** As {@link #firstMarked(long)} for two words in a row, with no branch; 16 if neither has a mark. */
    public static int firstMarked(long first, long second) {
        int inFirst = firstMarked(first);
        return inFirst + (firstMarked(second) & -(inFirst >>> 3));
    }

    /** Keeps the first {@code count} bytes of a word, for a count from 0 to 7. */
    public static long firstBytes(long word, int count) {
        return word & ~(-1L << (count << 3));
    }

    /** As {@link #firstBytes} for any count: none are kept under 1, and all from 8. */
    public static long upToBytes(long word, int count) {
        return count >= Long.BYTES ? word : firstBytes(word, Math.max(0, count));
    }

    /** A signed number that sorts as the word's bytes do. */
    public static long sortable(long word) {
        return Long.reverseBytes(word) ^ Long.MIN_VALUE;
    }

    /** The first place of {@code value} in the range, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, int value) {
        long repeated = repeated(value);
        for (int at = from; at < to; at += Long.BYTES) {
            long marks = firstMatch(word(bytes, at), repeated);
            if (marks != 0) {
                return Math.min(at + firstMarked(marks), to);
            }
        }
        return to;
    }

    /** Compares 16-byte windows, which may overlap, so that a key of up to 48 bytes needs no loop. */
    public static boolean equal(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        if (length >= WINDOW) {
            return equalLong(left, leftFrom, right, rightFrom, length);
        }
        long first = word(left, leftFrom) ^ word(right, rightFrom);
        int last = length - Long.BYTES;
        return last < 0
                ? firstBytes(first, length) == 0
                : (first | (word(left, leftFrom + last) ^ word(right, rightFrom + last))) == 0;
    }

    private static boolean equalLong(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        if (length > 3 * WINDOW) {
            return Arrays.equals(left, leftFrom, leftFrom + length, right, rightFrom, rightFrom + length);
        }
        int last = length - WINDOW;
        return (windowDifference(left, leftFrom, right, rightFrom)
                        | windowDifference(left, leftFrom + last / 2, right, rightFrom + last / 2)
                        | windowDifference(left, leftFrom + last, right, rightFrom + last))
                == 0;
    }

    private static long windowDifference(byte[] left, int leftAt, byte[] right, int rightAt) {
        return (word(left, leftAt) ^ word(right, rightAt))
                | (word(left, leftAt + Long.BYTES) ^ word(right, rightAt + Long.BYTES));
    }

    /** Where two ranges of one length first differ, or at least that length. */
    private static int commonPrefix(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
        int at = 0;
        long difference = word(left, leftFrom) ^ word(right, rightFrom);
        while (length - at >= Long.BYTES && difference == 0) {
            at += Long.BYTES;
            difference = word(left, leftFrom + at) ^ word(right, rightFrom + at);
        }
        return at + firstMarked(difference);
    }

    /** As {@link Arrays#compareUnsigned}, and quicker for ranges that differ within a few words. */
    public static int compareNear(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int shorter = Math.min(leftTo - leftFrom, rightTo - rightFrom);
        int at = commonPrefix(left, leftFrom, right, rightFrom, shorter);
        return at < shorter
                ? Byte.compareUnsigned(left[leftFrom + at], right[rightFrom + at])
                : (leftTo - leftFrom) - (rightTo - rightFrom);
    }

    /** The last place of {@code value} in the range, or {@code from - 1}. */
    public static int lastIndexOf(byte[] bytes, int from, int to, int value) {
        long repeated = repeated(value);
        int at = to - 1;
        while (at - from >= Long.BYTES && firstMatch(word(bytes, at + 1 - Long.BYTES), repeated) == 0) {
            at -= Long.BYTES;
        }
        while (at >= from && bytes[at] != (byte) value) {
            at--;
        }
        return at;
    }

    public static int count(byte[] bytes, int from, int to, int value) {
        long repeated = repeated(value);
        int count = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            count += Long.bitCount(matches(word(bytes, at), repeated));
        }
        return count + Long.bitCount(firstBytes(matches(word(bytes, at), repeated), to - at));
    }

    /** A copy with slack after it. */
    public static byte[] padded(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length + SLACK);
    }
}
