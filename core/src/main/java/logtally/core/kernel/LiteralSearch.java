package logtally.core.kernel;

import logtally.core.bytes.Bytes;

/** Finds where any of some fingerprints fits. A fingerprint tests three bytes in a row, by fixing some bits of each. */
public abstract class LiteralSearch extends Places {
    public static final int FINGERPRINT_BYTES = 3;
    /** The longest range of one search. What is worked out for it stays in the first-level cache. */
    public static final int CHUNK = 3072;

    /** For each fingerprint, the bits that it fixes and their values. Those of its first byte are the lowest. */
    int[] masks = {};

    int[] values = {};

    LiteralSearch() {}

    /** Holds for the searches that follow. No value has a bit outside its mask. */
    public final void lookFor(int[] newMasks, int[] newValues) {
        masks = newMasks;
        values = newValues;
    }

    /** Returns at how many places of the range one starts. Its other bytes may lie after the range. */
    public final int find(byte[] bytes, int from, int to) {
        count = 0;
        reserve(CHUNK + Bytes.SLACK);
        findCandidates(bytes, from, to);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int place = places[i];
            places[kept] = place;
            kept += place >= from && place < to && fits((int) Bytes.word(bytes, place)) ? 1 : 0;
        }
        count = kept;
        return kept;
    }

    /** Adds all places of the range where one fits, and perhaps a few others in and around it. */
    abstract void findCandidates(byte[] bytes, int from, int to);

    private boolean fits(int text) {
        boolean fits = false;
        for (int i = 0; i < masks.length; i++) {
            fits |= (text & masks[i]) == values[i];
        }
        return fits;
    }
}
