package logtally.pattern;

import java.util.List;
import logtally.core.kernel.LiteralSearch;
import org.jspecify.annotations.Nullable;

/** A test of three bytes in a row, which fixes some bits of each. One bit left free ignores a letter's case. */
final class Fingerprint {
    static final int LENGTH = LiteralSearch.FINGERPRINT_BYTES;
    static final Fingerprint ANY = new Fingerprint(0, 0);

    /** The first byte's bits are the lowest. */
    private final int mask;

    private final int value;

    private Fingerprint(int mask, int value) {
        this.mask = mask;
        this.value = value & mask;
    }

    /** The strictest test that all of these byte strings pass, in their first {@code length} bytes. */
    static Fingerprint commonTo(List<byte[]> texts, int length) {
        int mask = 0;
        int value = 0;
        for (int index = 0; index < Math.min(length, LENGTH); index++) {
            byte first = texts.get(0)[index];
            int differing = 0;
            for (byte[] text : texts) {
                differing |= text[index] ^ first;
            }
            mask |= (~differing & 0xFF) << (Byte.SIZE * index);
            value |= (first & 0xFF) << (Byte.SIZE * index);
        }
        return new Fingerprint(mask, value);
    }

    /** This test on the first {@code length} bytes, and the other on those after them. */
    Fingerprint followedBy(int length, Fingerprint rest) {
        int shift = Byte.SIZE * length;
        return new Fingerprint((mask | (rest.mask << shift)) & 0xFFFFFF, value | (rest.value << shift));
    }

    static void lookFor(List<Fingerprint> any, LiteralSearch search) {
        int[] masks = new int[any.size()];
        int[] values = new int[any.size()];
        for (int i = 0; i < masks.length; i++) {
            masks[i] = any.get(i).mask;
            values[i] = any.get(i).value;
        }
        search.lookFor(masks, values);
    }

    int fixedBits() {
        return Integer.bitCount(mask);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fingerprint
                && mask == ((Fingerprint) other).mask
                && value == ((Fingerprint) other).value;
    }

    @Override
    public int hashCode() {
        return 31 * mask + value;
    }
}
