package logtally.report.page;

/** A key's count against the day before. */
final class Trend {
    private static final double RISING_FACTOR = 1.5;
    /** A {@link #surprise}, taking both days as Poisson counts. Keeps 2 lines that became 5 from being news. */
    private static final double BEYOND_CHANCE = 3;

    /** In standard deviations, how far the count lies above what the day before promised. */
    final double surprise;
    /** Whether it is new or rising by more than chance explains. */
    final boolean standsOut;

    final boolean isNew;
    final boolean isRising;
    final String text;
    final String before;

    /** {@code growth} is all of the day's lines over all of the day before's: what any key gains on a busier day. */
    Trend(long count, long countBefore, double growth) {
        double expected = countBefore * Math.max(1, growth);
        surprise = (count - expected) / Math.sqrt(count + expected);
        standsOut = count >= RISING_FACTOR * expected && surprise >= BEYOND_CHANCE;
        isNew = countBefore == 0;
        isRising = standsOut && !isNew;
        text = isNew ? "new" : Numbers.change((double) count, (double) countBefore);
        before = Numbers.grouped(countBefore);
    }
}
