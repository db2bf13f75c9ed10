package logtally.mapper;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Features;

/** The values of one column that are features. The table is small and mostly empty, so other values miss at the first probe. */
final class FeatureValues {
    private static final int SLOTS = 2048;

    private final Hash hash = Hash.random();

    /** Each is 0, or an index from 1 into the arrays below. */
    private final short[] slots = new short[SLOTS];

    private final byte[][] values = new byte[Features.MAX][];
    private final int[] lengths = new int[Features.MAX];
    private final short[] places = new short[Features.MAX];
    private short size;

    void add(Span value, int place) {
        int slot = (int) hash.of(0, value.bytes, 0, value.to) & (SLOTS - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        values[size] = value.bytes;
        lengths[size] = value.to;
        places[size] = (short) place;
        slots[slot] = ++size;
    }

    /** The place of the feature that has this value, or -1. */
    int placeOf(byte[] bytes, int from, int to) {
        if (size == 1) {
            return holds(0, bytes, from, to) ? places[0] : -1;
        }
        int slot = (int) hash.of(0, bytes, from, to) & (SLOTS - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (SLOTS - 1)) {
            if (holds(slots[slot] - 1, bytes, from, to)) {
                return places[slots[slot] - 1];
            }
        }
        return -1;
    }

    private boolean holds(int index, byte[] bytes, int from, int to) {
        return lengths[index] == to - from && Bytes.equal(bytes, from, values[index], 0, to - from);
    }
}
