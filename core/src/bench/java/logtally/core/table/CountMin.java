package logtally.core.table;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;

/**
 * A Count-Min sketch with conservative update, and a heap of the keys with the highest estimates. It is the rival in
 * {@link ApproxComparison}. An estimate is never too low, and with probability {@code 1 - e^-4} (98%) it is too high by
 * at most {@link #bound}.
 */
final class CountMin {
    private static final int ROWS = 4;
    /** Twice what the comparison asks for. Their memory is not charged, which favours this side. */
    private static final int CANDIDATES = 200;

    private record Candidate(long estimate, String key) {}

    private final Hash hash = new Hash(1);
    /** One for each row, so that keys which collide in one are no likelier to in the next. */
    private final long[] multipliers =
            new Random(1).longs(ROWS).map(any -> any | 1).toArray();

    private final int width;
    private final long[] counters;
    private final int[] cells = new int[ROWS];
    private final Map<Long, String> keysByHash = new HashMap<>();
    /** An estimate here may be stale, and so too low. It is brought up to date when it reaches the top. */
    private final PriorityQueue<Candidate> heap = new PriorityQueue<>(Comparator.comparingLong(Candidate::estimate));

    private long lines;

    CountMin(int bytes) {
        width = bytes / Long.BYTES / ROWS;
        counters = new long[ROWS * width];
    }

    void add(Span key) {
        lines++;
        long keyHash = hashOf(key);
        long estimate = estimate(keyHash) + 1;
        for (int cell : cells) {
            counters[cell] = Math.max(counters[cell], estimate);
        }
        if ((heap.size() < CANDIDATES || estimate > heap.element().estimate()) && !keysByHash.containsKey(keyHash)) {
            admit(new Candidate(estimate, key.toString()), keyHash);
        }
    }

    private void admit(Candidate candidate, long keyHash) {
        keysByHash.put(keyHash, candidate.key());
        heap.add(candidate);
        while (heap.size() > CANDIDATES) {
            Candidate least = heap.remove();
            long leastHash = hashOf(Span.of(least.key()));
            long now = estimate(leastHash);
            if (now > least.estimate()) {
                heap.add(new Candidate(now, least.key()));
            } else {
                keysByHash.remove(leastHash);
            }
        }
    }

    private long hashOf(Span key) {
        return hash.of(0, key.bytes, key.from, key.to);
    }

    /** Also leaves the key's counters in {@link #cells}. */
    private long estimate(long keyHash) {
        long least = Long.MAX_VALUE;
        for (int row = 0; row < ROWS; row++) {
            long mixed = (keyHash * multipliers[row]) >>> Integer.SIZE;
            cells[row] = row * width + (int) ((mixed * width) >>> Integer.SIZE);
            least = Math.min(least, counters[cells[row]]);
        }
        return least;
    }

    Map<String, Long> counts() {
        Map<String, Long> counts = new HashMap<>();
        keysByHash.forEach((keyHash, key) -> counts.put(key, estimate(keyHash)));
        return counts;
    }

    long bound() {
        return (long) Math.ceil(Math.E * (double) lines / width);
    }
}
