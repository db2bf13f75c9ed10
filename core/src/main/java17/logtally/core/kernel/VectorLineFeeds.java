package logtally.core.kernel;

import static logtally.core.kernel.VectorKernel.LANES;
import static logtally.core.kernel.VectorKernel.SPECIES;

import jdk.incubator.vector.ByteVector;

/** One comparison finds the LFs of a vector, and one its ESCs. */
final class VectorLineFeeds extends LineFeeds {
    /** Short, so that the JIT soon sees many calls and compiles the loop once. */
    private static final int CHUNK = 1024;

    @Override
    public int find(byte[] bytes, int from, int to) {
        count = 0;
        sawEscape = false;
        int at = from;
        while (to - at >= LANES) {
            reserve(CHUNK + 1);
            int end = at + Math.min(CHUNK, (to - at) & -LANES);
            findInWholeVectors(bytes, at, end);
            at = end;
        }
        for (reserve(LANES); at < to; at++) {
            places[count] = at;
            count += bytes[at] == '\n' ? 1 : 0;
            sawEscape |= bytes[at] == ESCAPE;
        }
        return count;
    }

    private void findInWholeVectors(byte[] bytes, int from, int to) {
        int[] found = places;
        int size = count;
        long escapes = 0;
        for (int at = from; at != to; at += LANES) {
            ByteVector text = ByteVector.fromArray(SPECIES, bytes, at);
            long marks = text.eq((byte) '\n').toLong();
            escapes |= text.eq(ESCAPE).toLong();
            // Whether a vector has one LF or none cannot be guessed, so it is not branched on.
            found[size] = at + Long.numberOfTrailingZeros(marks);
            int next = size + 1;
            size += Long.bitCount(marks);
            for (marks &= marks - 1; marks != 0; marks &= marks - 1) {
                found[next++] = at + Long.numberOfTrailingZeros(marks);
            }
        }
        count = size;
        sawEscape |= escapes != 0;
    }
}
