package logtally.core.kernel;

import static jdk.incubator.vector.VectorOperators.XOR;
import static logtally.core.kernel.VectorKernel.LANES;
import static logtally.core.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.ByteVector;

/**
 * Makes one pass for each fingerprint over a chunk in the first-level cache, and gathers their marks together.
 *
 * <p>Teddy's look-up of nibbles, which tests all fingerprints in one pass, was measured in its place. It is a little
 * faster for three with AVX-512, and slower than words with AVX2. Until it is compiled it is so slow that a run takes
 * half a second longer.
 */
final class VectorLiteralSearch extends LiteralSearch {
    /** A bit for each byte of the chunk, in a word for each vector. All zero between chunks. */
    private final long[] marks = new long[CHUNK / LANES];

    @Override
    void findCandidates(byte[] bytes, int from, int to) {
        // A vector for the last byte alone would reach past the slack, so that byte is always a candidate.
        int vectors = (to - 1 - from + LANES - 1) / LANES;
        for (int i = 0; i < masks.length; i++) {
            mark(bytes, from, vectors, masks[i], values[i]);
        }
        for (int vector = 0; vector < vectors; vector++) {
            for (long left = marks[vector]; left != 0; left &= left - 1) {
                places[count++] = from + vector * LANES + Long.numberOfTrailingZeros(left);
            }
            marks[vector] = 0;
        }
        places[count++] = from + vectors * LANES;
    }

    private void mark(byte[] bytes, int from, int vectors, int mask, int value) {
        for (int vector = 0; vector < vectors; vector++) {
            int at = from + vector * LANES;
            ByteVector first =
                    ByteVector.fromArray(SPECIES, bytes, at).and((byte) mask).lanewise(XOR, (byte) value);
            ByteVector second = ByteVector.fromArray(SPECIES, bytes, at + 1)
                    .and((byte) (mask >>> Byte.SIZE))
                    .lanewise(XOR, (byte) (value >>> Byte.SIZE));
            ByteVector third = ByteVector.fromArray(SPECIES, bytes, at + 2)
                    .and((byte) (mask >>> Short.SIZE))
                    .lanewise(XOR, (byte) (value >>> Short.SIZE));
            marks[vector] |= first.or(second).or(third).eq((byte) 0).toLong();
        }
    }
}
