package logtally.pattern;

/**
 * Rough nanoseconds for the steps of a search; only their ratios matter. Choices rest on these and on counts, not on
 * the clock, so they are the same in every run and the JIT's warm-up does not sway them.
 */
final class Costs {
    /** For each byte: copying it for the search for fingerprints, and looking through its marks. */
    static final double LOAD = 0.1;

    /** For each byte and each fingerprint. */
    static final double PASS = 0.07;

    /** For each place where a fingerprint fits, before the DFA runs. */
    static final double HIT = 25;

    /** For each byte that the DFA reads. */
    static final double STEP = 2.3;

    /** For each byte that goes through {@link DfaLanes}. */
    static final double LANES = 0.8;

    private Costs() {}
}
