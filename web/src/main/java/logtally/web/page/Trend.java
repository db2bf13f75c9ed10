package logtally.web.page;

/** A count against an earlier one over the same hours. */
final class Trend {
    private static final double FACTOR = 1.5;
    /** A {@link #surprise}, taking both as Poisson counts. Keeps 2 lines that became 5 from being news. */
    private static final double BEYOND_CHANCE = 3;

    final long count;
    final long before;

    /** Decides only whether the change is marked. It is never shown. */
    private final double expected;

    /** {@code growth} is that of all lines. A count that moved no further than they did is no news. */
    Trend(long count, long before, double growth) {
        this.count = count;
        this.before = before;
        expected = Math.max(before * Math.min(1, growth), Math.min((double) count, before * Math.max(1, growth)));
    }

    double growth() {
        return before == 0 ? 1 : (double) count / before;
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

    String change() {
        return Numbers.change((double) count, (double) before);
    }

    /** After a partial comparison a key is not called new or gone, since it may have lines in the hours that were left out. */
    Badge badge(boolean partial) {
        if (!partial && count != before && (before == 0 || count == 0)) {
            return before == 0 ? new Badge("new", "new") : new Badge("gone", "falling");
        }
        if (isRising() || isFalling()) {
            return isRising() ? new Badge("▲ " + change(), "rising") : new Badge("▼ " + change(), "falling");
        }
        return new Badge(change(), "");
    }
}
