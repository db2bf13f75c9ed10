package logtally.mapper.dialect.split;

import logtally.core.bytes.Bytes;
import logtally.core.query.Parsing;

/** Splits on runs of spaces and tabs, counting the fields that start in each word of eight bytes. */
final class BlankSplitter extends Splitter {
    private static final long SPACES = Bytes.repeated(' ');
    private static final long TABS = Bytes.repeated('\t');
    private static final long FIRST_BYTE_MARK = 0x80;

    BlankSplitter(Parsing parsing, String dateOrder) {
        super(parsing, dateOrder);
    }

    @Override
    int split(byte[] bytes, int from, int to) {
        int at = from;
        int passed = 0;
        for (int i = 0; i < numbers.length; i++) {
            int start = startOfField(numbers[i] - passed, bytes, at, to);
            if (start == to) {
                return i;
            }
            at = nextBlank(bytes, start, to);
            fields[i].value.set(bytes, start, at);
            passed = numbers[i];
        }
        return numbers.length;
    }

    /** Where the nth field from here starts, or {@code to}. {@code from} is not inside a field. */
    static int startOfField(int nth, byte[] bytes, int from, int to) {
        int left = nth;
        long blankBefore = FIRST_BYTE_MARK;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.word(bytes, at);
            long blanks = Bytes.matches(word, SPACES) | Bytes.matches(word, TABS);
            long starts = ((blanks << Byte.SIZE) | blankBefore) & ~blanks;
            int count = Long.bitCount(starts);
            if (count >= left) {
                for (; left > 1; left--) {
                    starts &= starts - 1;
                }
                return Math.min(at + Bytes.firstMarked(starts), to);
            }
            left -= count;
            blankBefore = blanks >>> (Long.SIZE - Byte.SIZE);
        }
        return to;
    }

    static int nextBlank(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.word(bytes, at);
            long blanks = Bytes.firstMatch(word, SPACES) | Bytes.firstMatch(word, TABS);
            if (blanks != 0) {
                return Math.min(at + Bytes.firstMarked(blanks), to);
            }
        }
        return to;
    }
}
