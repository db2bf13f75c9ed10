package logtally.job.insight;

/** How strongly counts speak for a part of the records being worse than the rest. */
final class Evidence {
    /** In a large log any difference is significant, so one also has to be this large, as a ratio of odds. */
    private static final double LEAST_ODDS_RATIO = 1.5;

    private Evidence() {}

    /**
     * The logarithm of the likelihood ratio of two rates against one, which is half the G statistic; or 0 unless the part is
     * clearly worse. Evidence of {@code x} comes about by chance with a probability below {@code exp(-x)}. The part's
     * records are among all. {@link StrictMath} gives the same ranking on every machine.
     */
    static double of(double bad, double good, double allBad, double allGood) {
        double otherBad = Math.max(0, allBad - bad);
        double otherGood = Math.max(0, allGood - good);
        if (bad * otherGood <= LEAST_ODDS_RATIO * otherBad * good) {
            return 0;
        }
        return likelihood(bad, good) + likelihood(otherBad, otherGood) - likelihood(bad + otherBad, good + otherGood);
    }

    private static double likelihood(double bad, double good) {
        return term(bad) + term(good) - term(bad + good);
    }

    private static double term(double count) {
        return count > 0 ? count * StrictMath.log(count) : 0;
    }
}
