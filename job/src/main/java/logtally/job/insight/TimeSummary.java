package logtally.job.insight;

/** The first and the last time of some records, their busiest minute, and their counts in a few dozen equal periods. */
public final class TimeSummary {
    /** As {@code min:time} and {@code max:time} print them. */
    public final String first;

    public final String last;
    public final Histogram periods = new Histogram("1m", 0);

    /** The first of the busiest minutes, as {@code --per minute} names it, and its records. */
    public String peak = "";

    public long peakCount;

    TimeSummary(String first, String last) {
        this.first = first;
        this.last = last;
    }

    void add(String minute, long count) {
        periods.add(minute, count, 0);
        if (count > peakCount) {
            peak = minute;
            peakCount = count;
        }
    }
}
