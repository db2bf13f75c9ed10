package logtally.job.insight;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import logtally.core.query.Period;
import logtally.core.query.TimeLength;

/** The first and the last time of some records, their busiest minute, and their counts in a few dozen equal periods. */
public final class TimeSummary {
    private static final int MAX_PERIODS = 72;
    private static final List<String> LENGTHS = List.of("1m", "5m", "15m", "1h", "3h", "6h", "12h", "1d", "7d", "30d");
    private static final int MINUTE_CHARACTERS = "2025-03-10T14:05".length();

    /** As {@code min:time} and {@code max:time} print them. */
    public final String first;

    public final String last;

    /** Of a period, as an option would spell it. */
    public final String length;

    /** For each period, from the one that holds the first time. */
    public final long[] counts;

    /** The first of the busiest minutes, as {@code --per minute} names it, and its records. */
    public String peak = "";

    public long peakCount;

    private final long seconds;
    private final long start;

    TimeSummary(String first, String last) {
        this.first = first;
        this.last = last;
        long span = Math.max(0, minuteOf(last) - minuteOf(first));
        length = LENGTHS.stream()
                .filter(each -> span / TimeLength.seconds(each) + 1 < MAX_PERIODS)
                .findFirst()
                .orElse((span / Period.SECONDS_PER_DAY / (MAX_PERIODS - 2) + 1) + "d");
        seconds = TimeLength.seconds(length);
        start = minuteOf(first) - Math.floorMod(minuteOf(first), Math.min(seconds, Period.SECONDS_PER_DAY));
        counts = new long[(int) ((minuteOf(first) + span - start) / seconds) + 1];
    }

    /** On the time's own clock. */
    private static long minuteOf(String time) {
        return LocalDateTime.parse(time.substring(0, MINUTE_CHARACTERS)).toEpochSecond(ZoneOffset.UTC);
    }

    /** A minute on another clock than the first and the last time may lie outside them. It goes to the nearest period. */
    void add(String minute, long count) {
        counts[(int) Math.max(0, Math.min(counts.length - 1, (minuteOf(minute) - start) / seconds))] += count;
        if (count > peakCount) {
            peak = minute;
            peakCount = count;
        }
    }
}
