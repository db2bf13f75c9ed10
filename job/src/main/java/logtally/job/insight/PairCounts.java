package logtally.job.insight;

/** How many records have each feature and each pair of features. */
final class PairCounts {
    private final long[] counts;
    private final int features;

    PairCounts(int features) {
        this.features = features;
        counts = new long[features * features];
    }

    /** A feature's own count is that of the pair with itself. */
    long of(int one, int other) {
        return counts[cellOf(one, other)];
    }

    void add(int one, int other, long count) {
        counts[cellOf(one, other)] += count;
    }

    /** Adds records that have just these features. */
    void addAll(int[] places, long count) {
        for (int first = 0; first < places.length; first++) {
            for (int second = first; second < places.length; second++) {
                add(places[first], places[second], count);
            }
        }
    }

    private int cellOf(int one, int other) {
        return Math.min(one, other) * features + Math.max(one, other);
    }
}
