package logtally.pattern;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which lines of a block match one program, by whichever strategy has lately been the cheapest. One for each thread.
 *
 * <p>On access lines, each strategy is 1.4 to 7 times as fast as the next on the patterns that suit it, and re2j takes
 * 8 to 800 times as long.
 */
final class LineSearch {
    /** The strategies, each with what a byte costs at best. */
    enum Strategy {
        PREFILTER(Costs.LOAD),
        LINE_BY_LINE(Costs.LOAD + 1.5 * Costs.PASS),
        LANES(Costs.LANES);

        final double bestCost;

        Strategy(double bestCost) {
            this.bestCost = bestCost;
        }
    }

    private static final Strategy[] STRATEGIES = Strategy.values();

    /** With each block, the estimate for an unused strategy falls by this share toward its best, until it is tried again. */
    private static final double DECAY = 1.0 / 256;

    /** A block this long holds a huge line. It goes line by line, which needs no memory for each byte. */
    private static final int HUGE_BLOCK = 4 << 20;

    private final Program program;
    private final Dfa dfa;

    /** By strategy: the estimated cost of a byte. */
    private final Map<Strategy, Double> estimates = new EnumMap<>(Strategy.class);

    private @Nullable Prefilter prefilter;
    private @Nullable DfaLanes lanes;
    private Strategy strategy = Strategy.LINE_BY_LINE;
    private byte[] block = new byte[0];
    private int blockFrom;
    private int blockTo;
    private long blockNumber = -1;

    LineSearch(Program program, int dfaMemory) {
        this.program = program;
        dfa = new Dfa(program, dfaMemory);
        if (program.anchored) { // The first bytes of a line often decide it.
            estimates.put(Strategy.LINE_BY_LINE, 0.0);
        }
    }

    void begin(byte[] bytes, int from, int to) {
        if (blockTo > blockFrom) {
            learn();
        }
        begin(bytes, from, to, to - from > HUGE_BLOCK ? Strategy.LINE_BY_LINE : cheapest());
    }

    void begin(byte[] bytes, int from, int to, Strategy wanted) {
        block = bytes;
        blockFrom = from;
        blockTo = to;
        blockNumber++;
        strategy = wanted;
        if (strategy == Strategy.PREFILTER && !runPrefilter()) {
            estimates.put(Strategy.PREFILTER, 2 * Costs.STEP);
            strategy = cheapest() == Strategy.LANES ? Strategy.LANES : Strategy.LINE_BY_LINE;
        }
        if (strategy == Strategy.LANES) {
            if (lanes == null) {
                lanes = new DfaLanes(dfa);
            }
            lanes.search(bytes, from, to);
        }
    }

    private boolean runPrefilter() {
        if (prefilter == null && program.size <= SearchPlanner.MAX_PROGRAM) {
            prefilter = new Prefilter(program, dfa);
        }
        return prefilter != null && prefilter.search(block, blockFrom, blockTo, blockNumber);
    }

    private void learn() {
        for (Strategy each : STRATEGIES) {
            estimates.put(each, estimate(each) + DECAY * (each.bestCost - estimate(each)));
        }
        double cost = Costs.STEP * dfa.takeSteps()
                + (strategy == Strategy.PREFILTER ? requireNonNull(prefilter).cost() : 0);
        estimates.put(strategy, cost / (blockTo - blockFrom) + (strategy == Strategy.LANES ? Costs.LANES : 0));
    }

    private Strategy cheapest() {
        Strategy best = STRATEGIES[0];
        for (Strategy each : STRATEGIES) {
            best = estimate(each) < estimate(best) ? each : best;
        }
        return best;
    }

    private double estimate(Strategy of) {
        return estimates.getOrDefault(of, of.bestCost);
    }

    Strategy strategy() {
        return strategy;
    }

    /** For a text of several lines, about which the block's search says nothing. */
    boolean matches(byte[] bytes, int from, int to) {
        return dfa.test(bytes, from, to);
    }

    /** Uses the result of the block's search if the range is a whole line, and otherwise runs the DFA. */
    boolean matchesLine(int from, int to) {
        boolean wholeLine = from < to && (from == blockFrom || block[from - 1] == '\n');
        if (strategy == Strategy.PREFILTER && wholeLine) {
            return requireNonNull(prefilter).nextMatch(from) <= to;
        }
        int verdict =
                strategy == Strategy.LANES && wholeLine ? requireNonNull(lanes).verdict(to) : Dfa.UNKNOWN;
        return verdict == Dfa.UNKNOWN ? dfa.test(block, from, to) : verdict == Dfa.ACCEPT;
    }
}
