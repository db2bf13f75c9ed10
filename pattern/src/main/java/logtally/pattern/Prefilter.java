package logtally.pattern;

import java.util.Arrays;
import java.util.List;
import logtally.core.kernel.Kernels;
import logtally.core.kernel.LiteralSearch;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matching lines of a block by looking for fingerprints, and running the DFA only around them. The DFA
 * reads no byte twice, however many fingerprints fit. One for each thread.
 */
final class Prefilter {
    static final int NO_MORE = Integer.MAX_VALUE;

    /** Plans are made anew at ever longer intervals, since the text may change but mostly does not. */
    private static final int FIRST_PLAN_LIFE = 32;

    private static final int MAX_PLAN_LIFE = 8192;

    private final Dfa dfa;
    private final SearchPlanner planner;
    private final LiteralSearch hits = Kernels.current().newLiteralSearch();
    private final int[] columns;
    private @Nullable SearchPlan plan;
    private long planExpiry;

    /** Ascending places in the data of the matching lines or at its end, and then NO_MORE. */
    private int[] matches = new int[256];

    private int matchCount;
    private int cursor;
    private int blockFrom;
    private int blockTo;

    /** The DFA has nothing more to do before this place. */
    private int settled;

    private double cost;

    Prefilter(Program program, Dfa dfa) {
        this.dfa = dfa;
        planner = new SearchPlanner(program);
        columns = dfa.columns();
        columns['\n'] = Dfa.UNDECODED;
        columns['\r'] = Dfa.UNDECODED;
    }

    /** Returns false, having searched nothing, if there is no plan. Blocks are numbered from 0. */
    boolean search(byte[] bytes, int from, int to, long blockNumber) {
        if (blockNumber >= planExpiry) {
            plan = planner.plan(hits, bytes, from, to);
            Fingerprint.lookFor(plan == null ? List.of() : plan.fingerprints, hits);
            planExpiry = blockNumber + Math.min(FIRST_PLAN_LIFE + 8 * blockNumber, MAX_PLAN_LIFE);
        }
        SearchPlan current = plan;
        if (current == null) {
            return false;
        }
        blockFrom = from;
        blockTo = to;
        settled = from;
        matchCount = 0;
        cursor = 0;
        cost = (Costs.LOAD + Costs.PASS * current.fingerprints.size()) * (to - from);
        for (long chunk = from; chunk < to; chunk += LiteralSearch.CHUNK) {
            searchChunk(current, bytes, (int) chunk);
        }
        addMatch(NO_MORE);
        return true;
    }

    /** The cost of the last search, without the steps that the DFA counted itself. */
    double cost() {
        return cost;
    }

    /** A place in the first matching line from the one that starts at {@code from}, which must never decrease. */
    int nextMatch(int from) {
        while (matches[cursor] < from) {
            cursor++;
        }
        return matches[cursor];
    }

    private void searchChunk(SearchPlan current, byte[] bytes, int chunk) {
        int count = hits.find(bytes, chunk, chunk + Math.min(LiteralSearch.CHUNK, blockTo - chunk));
        cost += Costs.HIT * count;
        for (int i = 0; i < count; i++) {
            int hit = hits.place(i);
            if (hit >= settled) {
                confirm(bytes, current.earliestStart(bytes, settled, hit), hit);
            }
        }
    }

    /** Runs the DFA until it decides the line, or is past the hit with no match under way. */
    private void confirm(byte[] bytes, int from, int hit) {
        boolean startsLine = from == blockFrom || bytes[from - 1] == '\n';
        int state = dfa.idleAfter(startsLine ? Assertions.EDGE : bytes[from - 1] & 0xFF);
        int at = from;
        while (at <= hit || state >= dfa.firstBusy) {
            int[] table = dfa.table();
            int first = at;
            for (int target; (target = table[state + columns[bytes[at] & 0xFF]]) >= dfa.firstBusy; at++) {
                state = target;
            }
            cost += Costs.STEP * (at - first);
            boolean endsLine = bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] == '\n');
            int width = Utf8.width(bytes, at, blockTo);
            state = endsLine ? state : dfa.step(state, Utf8.codePoint(bytes, at, width));
            if (endsLine || state < dfa.firstIdle) {
                if (Dfa.accepts(state)) {
                    addMatch(at);
                }
                settled = Math.max(at, hit) + 1;
                return;
            }
            at += width;
        }
        settled = at;
    }

    private void addMatch(int at) {
        if (matchCount == matches.length) {
            matches = Arrays.copyOf(matches, 2 * matchCount);
        }
        matches[matchCount++] = at;
    }
}
