package logtally.core.kernel;

import static logtally.core.kernel.VectorKernel.LANES;
import static logtally.core.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Tests all fingerprints at once, as Hyperscan's Teddy does. Each half of each of the three bytes is looked up in a table
 * of 16 entries, which has a bit for each fingerprint that allows it. A bit that all six look-ups give is a fit. Beyond
 * eight, fingerprints share bits.
 */
final class VectorLiteralSearch extends LiteralSearch {
    private static final int NIBBLE_BITS = 4;
    private static final byte NIBBLE = 0x0F;
    private static final int TABLES = 2 * FINGERPRINT_BYTES;

    /** Each table takes a vector's length, and the lowest nibble's comes first. */
    private final byte[] tables = new byte[TABLES * LANES];

    @Override
    public void lookFor(int[] newMasks, int[] newValues) {
        super.lookFor(newMasks, newValues);
        for (int table = 0; table < TABLES; table++) {
            for (int nibble = 0; nibble <= NIBBLE; nibble++) {
                tables[table * LANES + nibble] = allowing(nibble, table * NIBBLE_BITS);
            }
        }
    }

    private byte allowing(int nibble, int shift) {
        int bits = 0;
        for (int i = 0; i < masks.length; i++) {
            boolean allows = (nibble & (masks[i] >>> shift)) == ((values[i] >>> shift) & NIBBLE);
            bits |= (allows ? 1 : 0) << (i % Byte.SIZE);
        }
        return (byte) bits;
    }

    @Override
    void findCandidates(byte[] bytes, int from, int to) {
        int at = from;
        for (; at < to - 1; at += LANES) {
            ByteVector first = ByteVector.fromArray(SPECIES, bytes, at);
            ByteVector second = ByteVector.fromArray(SPECIES, bytes, at + 1);
            ByteVector third = ByteVector.fromArray(SPECIES, bytes, at + 2);
            long marks = first.and(NIBBLE).selectFrom(ByteVector.fromArray(SPECIES, tables, 0))
                .and(first.lanewise(VectorOperators.LSHR, NIBBLE_BITS).selectFrom(ByteVector.fromArray(SPECIES, tables, LANES)))
                .and(second.and(NIBBLE).selectFrom(ByteVector.fromArray(SPECIES, tables, 2 * LANES)))
                .and(second.lanewise(VectorOperators.LSHR, NIBBLE_BITS).selectFrom(ByteVector.fromArray(SPECIES, tables, 3 * LANES)))
                .and(third.and(NIBBLE).selectFrom(ByteVector.fromArray(SPECIES, tables, 4 * LANES)))
                .and(third.lanewise(VectorOperators.LSHR, NIBBLE_BITS).selectFrom(ByteVector.fromArray(SPECIES, tables, 5 * LANES)))
                .compare(VectorOperators.NE, (byte) 0).toLong();
            for (; marks != 0; marks &= marks - 1) {
                places[count++] = at + Long.numberOfTrailingZeros(marks);
            }
        }
        // A vector for the last byte alone would reach past the slack.
        places[count++] = at;
    }
}
