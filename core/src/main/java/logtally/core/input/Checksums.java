package logtally.core.input;

import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import logtally.core.Wire;

/**
 * The CRC-32C of the content in {@code [from, to)}, and of its start up to each mark. Marks are at the same offsets in
 * every file, eight to each doubling, so two files can be compared without either being at hand. The checksums of
 * neighbouring ranges can be joined, so each may be computed wherever its slice is read.
 */
public final class Checksums {
    private static final int LEAST_STEP = 256;
    private static final int MARKS_PER_DOUBLING = 8;

    /** Polynomials have their lowest power in the highest bit. */
    private static final int CASTAGNOLI = 0x82F63B78;

    private static final int ONE = 1 << 31;

    public final long from;
    public final long to;
    public final int whole;
    public final List<Integer> atMarks;

    public Checksums(long from, long to, int whole, List<Integer> atMarks) {
        this.from = from;
        this.to = to;
        this.whole = whole;
        this.atMarks = List.copyOf(atMarks);
    }

    private static long markAfter(long offset) {
        long step = Math.max(LEAST_STEP, Long.highestOneBit(offset) / MARKS_PER_DOUBLING);
        return (offset / step + 1) * step;
    }

    /** The checksums of this range joined with {@code next}, which must start where this one ends. */
    public Checksums then(Checksums next) {
        if (next.from != to) {
            throw new IllegalArgumentException("content up to " + to + " is followed by content from " + next.from);
        }
        List<Integer> marks = new ArrayList<>(atMarks);
        long mark = to;
        for (int checksum : next.atMarks) {
            mark = markAfter(mark);
            marks.add(shifted(whole, mark - to) ^ checksum);
        }
        return new Checksums(from, next.to, shifted(whole, next.to - to) ^ next.whole, marks);
    }

    /** Whether {@code shorter}, which starts at the same offset, matches this content up to its own last mark. */
    public boolean agreesWith(Checksums shorter) {
        return shorter.to <= to && atMarks.subList(0, shorter.atMarks.size()).equals(shorter.atMarks);
    }

    /** A checksum is a remainder, so bytes that follow multiply it by x to the power of their bits. */
    private static int shifted(int checksum, long bytes) {
        int product = checksum;
        int square = ONE >>> Byte.SIZE;
        for (long left = bytes; left != 0; left >>>= 1) {
            product = (left & 1) == 0 ? product : multiply(product, square);
            square = multiply(square, square);
        }
        return product;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        int term = right;
        for (int powers = left; powers != 0; powers <<= 1) {
            product ^= powers < 0 ? term : 0;
            term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : CASTAGNOLI);
        }
        return product;
    }

    void write(Wire.Writer out) {
        out.number(from).number(to).number(whole).list(atMarks, (checksum, into) -> into.number(checksum));
    }

    static Checksums read(Wire.Reader in) {
        return new Checksums(in.number(), in.number(), in.integer(), in.list(Wire.Reader::integer));
    }

    /** Takes content in order. */
    public static final class Builder {
        private final CRC32C checksum = new CRC32C();
        private final List<Integer> atMarks = new ArrayList<>();
        private final long from;
        private long position;

        public Builder(long from) {
            this.from = from;
            position = from;
        }

        public void add(byte[] bytes, int start, int end) {
            int at = start;
            while (at < end) {
                long mark = markAfter(position);
                int count = (int) Math.min(end - at, mark - position);
                checksum.update(bytes, at, count);
                at += count;
                position += count;
                if (position == mark) {
                    atMarks.add((int) checksum.getValue());
                }
            }
        }

        /** Of the content so far. */
        public Checksums build() {
            return new Checksums(from, position, (int) checksum.getValue(), atMarks);
        }
    }
}
