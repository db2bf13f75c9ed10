package logtally.report.page;

/** A count against an earlier one. */
final class Trend {
    private static final double FACTOR = 1.5;
    /** A {@link #surprise}, taking both as Poisson counts. Keeps 2 lines that became 5 from being news. */
    private static final double BEYOND_CHANCE = 3;

    final long count;
    final long before;
    private final double expected;

    /** What all lines gained or lost is no news about one key. */
    Trend(long count, long before, Comparison comparison) {
        this(count, before, expected(count, comparison.adjusted((double) before), comparison.growth()));
    }

    Trend(long count, long before, double expected) {
        this.count = count;
        this.before = before;
        this.expected = expected;
    }

    /** The count that is nearest to the real one, of those between no growth and that of all lines. */
    private static double expected(long count, double before, double growth) {
        return Math.max(before * Math.min(1, growth), Math.min((double) count, before * Math.max(1, growth)));
    }

    /** In standard deviations, how far the count lies from what was expected. */
    double surprise() {
        return count + expected == 0 ? 0 : Math.abs(count - expected) / Math.sqrt(count + expected);
    }

    boolean isRising() {
        return count >= FACTOR * expected && surprise() >= BEYOND_CHANCE;
    }

    boolean isFalling() {
        return FACTOR * count <= expected && surprise() >= BEYOND_CHANCE;
    }

    /** How the page shows it. */
    Badge badge(Comparison comparison) {
        if (before == 0 || count == 0) {
            return before == 0 ? new Badge("new", "new") : new Badge("gone", "falling");
        }
        String text = comparison.change((double) count, (double) before);
        return isRising()
                ? new Badge("▲ " + text, "rising")
                : isFalling() ? new Badge("▼ " + text, "falling") : new Badge(text, "");
    }
}
