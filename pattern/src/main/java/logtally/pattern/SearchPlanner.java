package logtally.pattern;

import static java.util.Objects.requireNonNull;

import com.google.re2j.ParsedPattern;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import logtally.core.kernel.LiteralSearch;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to look for ahead of the DFA: a set of instructions that no match can avoid, whose {@link Openings}
 * are few, and rare in a sample of the text.
 */
final class SearchPlanner {
    /** Bounds the recursion and the sampling. Larger programs seldom have few enough fingerprints. */
    static final int MAX_PROGRAM = 1000;

    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int MAX_BOUNDED_LEAD = 64;
    private static final int SAMPLE_CHUNKS = 10;

    /** With more than these, the passes alone cost as much as the lanes. */
    private static final int MAX_FINGERPRINTS = (int) ((Costs.LANES - Costs.LOAD) / Costs.PASS);

    /** About how much a fixed bit thins out text. It ranks the fingerprints that the sample never shows. */
    private static final double SHARE_PER_BIT = 0.55;

    private final Program program;
    private final Openings openings;

    /** By instruction: the most characters that a thread can have read when it gets there. */
    private final int[] leads;

    /** How many instructions have each fingerprint. One pass serves them all. */
    private final Map<Fingerprint, Integer> uses = new HashMap<>();

    private final Map<Fingerprint, Double> hitsPerByte = new HashMap<>();
    private final Map<Integer, Optional<BitSet>> cuts = new HashMap<>();

    SearchPlanner(Program program) {
        this.program = program;
        openings = new Openings(program);
        leads = new int[program.size];
        Arrays.fill(leads, -1);
        measureLeads();
        for (int pc = 0; pc < program.size; pc++) {
            if (leads[pc] >= 0 && program.op[pc] == ParsedPattern.CHAR) {
                for (Fingerprint fingerprint : openings.at(pc)) {
                    uses.put(fingerprint, uses.getOrDefault(fingerprint, 0) + 1);
                }
            }
        }
    }

    private void measureLeads() {
        leads[program.testStart] = 0;
        BitSet changed = new BitSet();
        for (int pc = program.testStart; pc >= 0; pc = changed.nextSetBit(0)) {
            changed.clear(pc);
            int read = program.op[pc] == ParsedPattern.CHAR ? 1 : 0;
            int lead = leads[pc] >= MAX_BOUNDED_LEAD ? UNBOUNDED : leads[pc] + read;
            for (int successor : program.successors(pc)) {
                if (lead > leads[successor]) {
                    leads[successor] = lead;
                    changed.set(successor);
                }
            }
        }
    }

    /** The best plan for text like this, or null if the pattern requires nothing that is worth looking for. */
    @Nullable
    SearchPlan plan(LiteralSearch search, byte[] bytes, int from, int to) {
        sample(search, bytes, from, to);
        cuts.clear();
        BitSet cut = cheapestCut(program.testStart).orElse(null);
        if (cut == null) {
            return null;
        }
        Set<Fingerprint> fingerprints = new LinkedHashSet<>();
        int lead = 0;
        for (int pc = cut.nextSetBit(0); pc >= 0; pc = cut.nextSetBit(pc + 1)) {
            fingerprints.addAll(openings.at(pc));
            lead = Math.max(lead, leads[pc]);
        }
        return fingerprints.size() > MAX_FINGERPRINTS ? null : new SearchPlan(program, cut, fingerprints, lead);
    }

    private void sample(LiteralSearch search, byte[] bytes, int from, int to) {
        int stride = Math.max(LiteralSearch.CHUNK, (to - from) / SAMPLE_CHUNKS);
        double sampled = Math.min(to - from, SAMPLE_CHUNKS * LiteralSearch.CHUNK);
        for (Fingerprint fingerprint : uses.keySet()) {
            Fingerprint.lookFor(List.of(fingerprint), search);
            int hits = 0;
            for (long at = from; at < to; at += stride) {
                hits += search.find(bytes, (int) at, (int) Math.min(to, at + LiteralSearch.CHUNK));
            }
            hitsPerByte.put(fingerprint, Math.pow(SHARE_PER_BIT, fingerprint.fixedBits()) + hits / sampled);
        }
    }

    /** Instructions of which a thread at {@code pc} must pass one to match. There are none if it can match at once. */
    private Optional<BitSet> cheapestCut(int pc) {
        // While this is being worked out, a loop back to it needs no cut: the thread has to leave the loop as well.
        Optional<BitSet> known = cuts.putIfAbsent(pc, Optional.of(new BitSet()));
        if (known != null) {
            return known;
        }
        Optional<BitSet> best = program.op[pc] == ParsedPattern.MATCH ? Optional.empty() : cutAfter(pc);
        if (program.op[pc] == ParsedPattern.CHAR) {
            BitSet here = new BitSet();
            here.set(pc);
            if (best.isEmpty() || cost(here) < cost(best.get())) {
                best = Optional.of(here);
            }
        }
        cuts.put(pc, best);
        return best;
    }

    private Optional<BitSet> cutAfter(int pc) {
        BitSet union = new BitSet();
        boolean complete = true;
        for (int successor : program.successors(pc)) {
            Optional<BitSet> cut = cheapestCut(successor);
            if (cut.isPresent()) {
                union.or(cut.get());
            }
            complete &= cut.isPresent();
        }
        return complete ? Optional.of(union) : Optional.empty();
    }

    /** The expected cost of searching for the cut, for each byte of text. */
    private double cost(BitSet cut) {
        double cost = 0;
        for (int pc = cut.nextSetBit(0); pc >= 0; pc = cut.nextSetBit(pc + 1)) {
            double perHit = Costs.HIT + Costs.STEP * Math.min(leads[pc], MAX_BOUNDED_LEAD);
            for (Fingerprint fingerprint : openings.at(pc)) {
                cost += Costs.PASS / requireNonNull(uses.get(fingerprint))
                        + perHit * requireNonNull(hitsPerByte.get(fingerprint));
            }
        }
        return cost;
    }
}
