package logtally.pattern;

import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Fingerprints of which every match holds one, and what is known of the text that a match has before it. */
final class SearchPlan {
    final List<Fingerprint> fingerprints;

    /** The most characters from a match's start to its fingerprint. */
    private final int lead;

    /** By unsigned byte: whether it can be among those characters. */
    private final BitSet leadBytes = new BitSet();

    /** The fingerprints are the {@link Openings} of the instructions in {@code cut}, which no match avoids. */
    SearchPlan(Program program, BitSet cut, Set<Fingerprint> fingerprints, int lead) {
        this.fingerprints = List.copyOf(fingerprints);
        this.lead = lead;
        // Visits the instructions that a thread can pass before it first comes to the cut.
        SparseSet reached = new SparseSet(program.size);
        reached.add(program.testStart);
        for (int i = 0; i < reached.size(); i++) {
            int pc = reached.get(i);
            if (!cut.get(pc)) {
                program.chars[pc].addBytesTo(leadBytes);
                for (int successor : program.successors(pc)) {
                    reached.add(successor);
                }
            }
        }
        leadBytes.clear('\n');
    }

    /** The start of a character in the hit's line, not before {@code floor} nor after any match that the hit is in. */
    int earliestStart(byte[] bytes, int floor, int hit) {
        int at = hit;
        for (int left = lead; left > 0 && at > floor && leadBytes.get(bytes[at - 1] & 0xFF); ) {
            left -= Utf8.continues(bytes[--at]) ? 0 : 1;
        }
        while (at > floor && Utf8.continues(bytes[at]) && bytes[at - 1] < 0) {
            at--;
        }
        return at;
    }
}
