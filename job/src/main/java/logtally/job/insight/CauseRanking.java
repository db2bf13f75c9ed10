package logtally.job.insight;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import logtally.core.query.Features;
import logtally.core.result.Row;

/**
 * Picks causes among features and pairs of them: the one with the most {@link Evidence}, and then the best for the records
 * that it leaves, until none is significant. So a row that an earlier one explains is dropped.
 */
final class CauseRanking {
    /** Fewer bad records than this show nothing. */
    static final int LEAST_MATCHED = 3;

    /** The chance that a log with only random errors gets a row is about this, or less. */
    private static final double FALSE_ALARMS = 0.01;

    /** A pair that selects this share of what one of its features does says the same at greater length. */
    private static final double NEARLY_ALL = 0.95;

    /** A pair of features, by their indexes. Two equal indexes stand for one feature alone. */
    final class Candidate {
        final int first;
        final int second;

        /** Estimates how many of this candidate's records no chosen cause has selected yet. */
        private double badLeft;

        private double goodLeft;

        private Candidate(int first, int second) {
            this.first = first;
            this.second = second;
            badLeft = (double) bad.of(first, second);
            goodLeft = (double) good.applyAsLong(first, second);
        }

        /** There are many more pairs than features, so a pair needs more evidence to rank as high. */
        private double score() {
            double evidence = badLeft < LEAST_MATCHED ? 0 : Evidence.of(badLeft, goodLeft, allBadLeft, allGoodLeft);
            return evidence < threshold ? 0 : evidence - (first == second ? 0 : priceOfPair);
        }

        private boolean improvesOn(int feature) {
            long featureBad = bad.of(feature, feature);
            long featureGood = good.applyAsLong(feature, feature);
            return badLeft + goodLeft < NEARLY_ALL * (double) (featureBad + featureGood)
                    && Evidence.of(badLeft, goodLeft, (double) featureBad, (double) featureGood) > priceOfPair;
        }
    }

    private final int features;
    private final PairCounts bad;
    private final ToLongBiFunction<Integer, Integer> good;
    private final double threshold;
    private final double priceOfPair;
    private double allBadLeft;
    private double allGoodLeft;

    /** {@code tests} is how many conditions could have been picked, which the threshold of significance allows for. */
    CauseRanking(
            int features,
            PairCounts bad,
            long allBad,
            ToLongBiFunction<Integer, Integer> good,
            long allGood,
            double tests) {
        this.features = features;
        this.bad = bad;
        this.good = good;
        allBadLeft = (double) allBad;
        allGoodLeft = (double) allGood;
        threshold = StrictMath.log(tests / FALSE_ALARMS);
        priceOfPair = StrictMath.log(features) + 1;
    }

    /**
     * Of equal candidates the one with the earlier features wins. Those with a feature from {@code firstLate} on are tried
     * only when no other is left, and the others have explained less than half. {@code sets} are rows of {@link Features.Counting#SETS} for the bad records, or for a
     * sample of them.
     */
    List<Candidate> best(long number, int firstLate, Predicate<Candidate> isAllowed, List<Row> sets) {
        List<Candidate> candidates = candidates();
        candidates.removeIf(isAllowed.negate());
        Map<Row, int[]> uncovered = new LinkedHashMap<>();
        PairCounts sampled = new PairCounts(features);
        for (Row set : sets) {
            int[] places = Features.placesIn(set.key.get(0));
            uncovered.put(set, places);
            sampled.addAll(places, set.count);
        }
        candidates.removeIf(candidate -> sampled.of(candidate.first, candidate.second) == 0);
        List<Candidate> chosen = new ArrayList<>();
        double allBad = allBadLeft;
        boolean triesLate = false;
        while (number == 0 || chosen.size() < number) {
            Optional<Candidate> best = bestBefore(firstLate, candidates);
            triesLate |= best.isEmpty() && 2 * allBadLeft > allBad;
            best = best.isEmpty() && triesLate ? bestBefore(features, candidates) : best;
            if (best.isEmpty()) {
                break;
            }
            chosen.add(best.get());
            candidates.remove(best.get());
            discount(best.get(), candidates, cover(best.get(), uncovered), sampled);
        }
        return chosen;
    }

    private List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        for (int second = 0; second < features; second++) {
            for (int first = 0; first <= second; first++) {
                if (bad.of(first, second) >= LEAST_MATCHED) {
                    candidates.add(new Candidate(first, second));
                }
            }
        }
        candidates.removeIf(
                pair -> pair.first != pair.second && !(pair.improvesOn(pair.first) && pair.improvesOn(pair.second)));
        return candidates;
    }

    private static Optional<Candidate> bestBefore(int end, List<Candidate> candidates) {
        Candidate best = null;
        double bestScore = 0;
        for (Candidate candidate : candidates) {
            double score = candidate.second < end ? candidate.score() : 0;
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Takes out the sets that the cause selects, and returns their counts. */
    private PairCounts cover(Candidate cause, Map<Row, int[]> uncovered) {
        PairCounts covered = new PairCounts(features);
        for (Iterator<Map.Entry<Row, int[]>> sets = uncovered.entrySet().iterator(); sets.hasNext(); ) {
            Map.Entry<Row, int[]> set = sets.next();
            if (has(set.getValue(), cause.first) && has(set.getValue(), cause.second)) {
                covered.addAll(set.getValue(), set.getKey().count);
                sets.remove();
            }
        }
        return covered;
    }

    private static boolean has(int[] places, int place) {
        return Arrays.stream(places).anyMatch(each -> each == place);
    }

    /** The good records that two conditions share are not counted. They are taken to be as few as the worse one's rate suggests. */
    private void discount(Candidate cause, List<Candidate> others, PairCounts covered, PairCounts sampled) {
        for (Candidate other : others) {
            double share =
                    (double) covered.of(other.first, other.second) / (double) sampled.of(other.first, other.second);
            double sharedBad = Math.min(other.badLeft, share * (double) bad.of(other.first, other.second));
            if (sharedBad > 0) {
                other.goodLeft -= sharedBad * Math.min(cause.goodLeft / cause.badLeft, other.goodLeft / other.badLeft);
                other.badLeft -= sharedBad;
            }
        }
        allBadLeft -= cause.badLeft;
        allGoodLeft -= cause.goodLeft;
    }
}
