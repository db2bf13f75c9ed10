package logtally.core.shuffle;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/**
 * The form of a key between the mapper and the writer. A byte under 0x10 becomes 0x0F and the byte plus 0x40, and
 * fields are joined by 0x0E. So a key holds no tab, CR or LF, and byte order is the order of its fields.
 */
public final class Keys {
    public static final byte FIELD_JOINER = 0x0E;

    private static final int ESCAPE = 0x0F;
    private static final int SHIFT = 0x40;
    private static final long FIRST_PLAIN = Bytes.repeated(ESCAPE + 1);

    private Keys() {}

    public static void escape(Span field, ByteBuilder out) {
        int at = field.from;
        while (true) {
            int special = nextSpecial(field.bytes, at, field.to);
            out.append(field.bytes, at, special);
            if (special == field.to) {
                return;
            }
            out.appendByte(ESCAPE).appendByte(field.bytes[special] + SHIFT);
            at = special + 1;
        }
    }

    /** Appends the bytes of the field that starts at {@code from}, and returns where the next one starts. */
    public static int unescapeField(byte[] key, int from, int to, ByteBuilder out) {
        int at = from;
        while (true) {
            int special = nextSpecial(key, at, to);
            out.append(key, at, special);
            if (special + 1 >= to || key[special] != ESCAPE) {
                return Math.min(special + 1, to);
            }
            out.appendByte(key[special + 1] - SHIFT);
            at = special + 2;
        }
    }

    /** Copies a field to a later place in its array, in whole words. False if it needs an escape. */
    public static boolean copyPlain(byte[] bytes, int from, int to, int target) {
        long special = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.word(bytes, at);
            special |= Bytes.upToBytes(Bytes.firstBelow(word, FIRST_PLAIN), to - at);
            Bytes.putWord(bytes, target + at - from, word);
        }
        return special == 0;
    }

    /** Where the field that starts at {@code from} ends. */
    public static int endOfField(byte[] key, int from, int to) {
        return Bytes.indexOf(key, from, to, FIELD_JOINER);
    }

    public static boolean needsEscape(Span field) {
        return nextSpecial(field.bytes, field.from, field.to) < field.to;
    }

    private static int nextSpecial(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long marks = Bytes.firstBelow(Bytes.word(bytes, at), FIRST_PLAIN);
            if (marks != 0) {
                return Math.min(at + Bytes.firstMarked(marks), to);
            }
        }
        return to;
    }
}
