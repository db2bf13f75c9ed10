package logtally.job.insight;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.query.Period;
import logtally.core.query.TimeLength;

/** Counts of records in a few dozen equal periods, which grow longer as more time is covered. Times are on the logs' clock. */
public final class Histogram {
    private static final int MAX_BARS = 72;

    /** Each divides the next, so that bars merge exactly. Beyond a week, each is four times the last. */
    private static final List<String> LENGTHS = List.of("1s 5s 15s 1m 5m 15m 1h 3h 6h 12h 1d 7d".split(" "));

    private static final long FIRST_MONDAY = 4L * Period.SECONDS_PER_DAY;

    private Map<Long, Bar> counted = new HashMap<>();
    private String length;
    private long seconds;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    /** One period. */
    public static final class Bar {
        public final long start;
        public long records;
        public long errors;

        private Bar(long start) {
            this.start = start;
        }
    }

    /** The periods are at least this long, and long enough for a span of so many seconds. */
    Histogram(String shortest, long span) {
        length = shortest;
        seconds = TimeLength.seconds(shortest);
        fit(span);
    }

    /** The length of a bar's period, as {@code --per} would spell it. */
    public String length() {
        return length;
    }

    public long seconds() {
        return seconds;
    }

    /** All from the first to the last, empty ones too. */
    public List<Bar> bars() {
        List<Bar> bars = new ArrayList<>();
        for (long start = first <= last ? startOf(first) : first; start <= last; start += seconds) {
            bars.add(counted.getOrDefault(start, new Bar(start)));
        }
        return bars;
    }

    /** Takes a row of {@code --per}, whose periods must divide these. An offset in its label is ignored. */
    void add(String label, long records, long errors) {
        int offset = Math.max(label.lastIndexOf('+'), label.lastIndexOf('-'));
        long time = LocalDateTime.parse(offset > label.indexOf('T') ? label.substring(0, offset) : label)
                .toEpochSecond(ZoneOffset.UTC);
        cover(time);
        add(time, records, errors);
    }

    void cover(long time) {
        first = Math.min(first, time);
        last = Math.max(last, time);
        fit(last - first);
    }

    private void fit(long span) {
        while (span / seconds + 1 >= MAX_BARS) {
            int next = LENGTHS.indexOf(length) + 1;
            boolean isListed = next > 0 && next < LENGTHS.size();
            seconds = isListed ? TimeLength.seconds(LENGTHS.get(next)) : 4 * seconds;
            length = isListed ? LENGTHS.get(next) : seconds / Period.SECONDS_PER_DAY + "d";
            Map<Long, Bar> shorter = counted;
            counted = new HashMap<>();
            shorter.values().forEach(bar -> add(bar.start, bar.records, bar.errors));
        }
    }

    private void add(long time, long records, long errors) {
        Bar bar = counted.computeIfAbsent(startOf(time), Bar::new);
        bar.records += records;
        bar.errors += errors;
    }

    private long startOf(long time) {
        return time - Math.floorMod(time - FIRST_MONDAY, seconds);
    }
}
