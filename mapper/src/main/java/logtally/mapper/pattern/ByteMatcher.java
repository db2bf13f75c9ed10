package logtally.mapper.pattern;

import org.jspecify.annotations.Nullable;

/** Searches ranges of bytes for one pattern. One for each thread. Its engines are built when first needed. */
public final class ByteMatcher {
    private final Program program;
    private final int[] slots;
    private @Nullable Dfa dfa;
    private @Nullable Backtracker backtracker;
    private @Nullable PikeVm pikeVm;

    ByteMatcher(Program program) {
        this.program = program;
        slots = new int[program.slotCount];
    }

    /** Whether the pattern matches anywhere in the range, whose ends are {@code ^} and {@code $}. */
    public boolean test(byte[] bytes, int from, int to) {
        if (dfa == null) {
            dfa = new Dfa(program);
        }
        return dfa.test(bytes, from, to);
    }

    /** Finds the leftmost match that begins at {@code at} or later. {@code ^} still means {@code from}. */
    public boolean find(byte[] bytes, int from, int to, int at) {
        if (at > to) {
            return false;
        }
        if (backtracker == null) {
            backtracker = new Backtracker(program, slots);
        }
        int outcome = backtracker.find(bytes, from, to, at);
        return outcome == Backtracker.GAVE_UP ? findInLinearTime(bytes, from, to, at) : outcome == Backtracker.FOUND;
    }

    private boolean findInLinearTime(byte[] bytes, int from, int to, int at) {
        // Backtracking mostly runs wild where there is no match, and the DFA is far quicker at saying so.
        if (at == from && !test(bytes, from, to)) {
            return false;
        }
        if (pikeVm == null) {
            pikeVm = new PikeVm(program);
        }
        return pikeVm.find(bytes, from, to, at, slots);
    }

    /** Where the match that was just found begins, as an index into the array. */
    public int start() {
        return slots[0];
    }

    public int end() {
        return slots[1];
    }

    /** Where a group of that match begins, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return slots[2 * group];
    }

    public int end(int group) {
        return slots[2 * group + 1];
    }
}
