package logtally.report.page;

/** A key's count against the day before. */
final class Trend {
    private static final double RISING_FACTOR = 1.5;
    /** Standard deviations of the difference of two Poisson counts. Keeps 2 lines that became 5 from being news. */
    private static final double BEYOND_CHANCE = 3;

    final boolean isNew;
    final boolean isRising;
    final String text;
    final String before;

    /** {@code growth} is all of the day's lines over all of the day before's: what any key gains on a busier day. */
    Trend(long count, long countBefore, double growth) {
        double expected = countBefore * Math.max(1, growth);
        isNew = countBefore == 0;
        isRising = !isNew
                && count >= RISING_FACTOR * expected
                && count - expected >= BEYOND_CHANCE * Math.sqrt(count + expected);
        text = isNew ? "new" : Numbers.change((double) count, (double) countBefore);
        before = Numbers.grouped(countBefore);
    }
}
