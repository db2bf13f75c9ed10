package logtally.report.page;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Sets a range beside an earlier one, like with like: each day beside its counterpart, over the hours that both cover.
 * Only all lines together are known by the hour, so any other number is taken to spread over the day as they do.
 */
public final class Comparison {
    /** Empty hours are a gap in the logs, and not just quiet, if the other day promises so many lines in them. */
    private static final int LINES_OF_A_GAP = 5;

    /** As {@code day before}. */
    final String against;
    /** Those that a day of the range is compared with. */
    final List<LocalDate> earlierDays = new ArrayList<>();

    private final List<LocalDate> days;
    private final boolean ofOneDay;
    private final BitSet shared = new BitSet();
    private long lines;
    private long earlierLines;
    private long sharedLines;
    private long earlierSharedLines;

    public Comparison(History history, DateRange range) {
        this(history, range, range.against());
    }

    Comparison(History history, DateRange range, String against) {
        this.against = against;
        days = range.daysIn(history);
        ofOneDay = range.length() == 1;
        for (LocalDate day : days) {
            LocalDate earlier = range.counterpartOf(day);
            lines += history.facts(day).requests;
            if (earlier != null && history.days().contains(earlier)) {
                addPair(history.facts(day), history.facts(earlier), earlier);
            }
        }
    }

    static Comparison withWeekBefore(History history, LocalDate day) {
        return new Comparison(history, DateRange.span(day, day, DateRange.DAYS_A_WEEK), "week before");
    }

    private void addPair(DayFacts now, DayFacts before, LocalDate earlier) {
        BitSet gaps = gaps(now.hours, before.hours);
        gaps.or(gaps(before.hours, now.hours));
        long both = now.requests - sum(now.hours, gaps);
        long earlierBoth = before.requests - sum(before.hours, gaps);
        if (both > 0 && earlierBoth > 0) {
            earlierDays.add(earlier);
            earlierLines += before.requests;
            sharedLines += both;
            earlierSharedLines += earlierBoth;
            shared.set(0, DayFacts.HOURS);
            shared.andNot(gaps);
        }
    }

    /** The stretches that have no lines in {@code hours}, though {@code other} says that they should. */
    private static BitSet gaps(long[] hours, long[] other) {
        BitSet empty = new BitSet();
        long total = 0;
        long otherBeside = 0;
        for (int hour = 0; hour < DayFacts.HOURS; hour++) {
            empty.set(hour, hours[hour] == 0);
            total += hours[hour];
            otherBeside += hours[hour] == 0 ? 0 : other[hour];
        }
        double scale = total == 0 ? 0 : otherBeside == 0 ? 1 : (double) total / otherBeside;
        for (int from = empty.nextSetBit(0); from >= 0; ) {
            int to = empty.nextClearBit(from);
            if (scale * Arrays.stream(other, from, to).sum() < LINES_OF_A_GAP) {
                empty.clear(from, to);
            }
            from = empty.nextSetBit(to);
        }
        return empty;
    }

    private static long sum(long[] hours, BitSet which) {
        long sum = 0;
        for (int hour = which.nextSetBit(0); hour >= 0; hour = which.nextSetBit(hour + 1)) {
            sum += hours[hour];
        }
        return sum;
    }

    boolean exists() {
        return !earlierDays.isEmpty();
    }

    /** Whether some hours or days are in only one of the two. */
    public boolean isPartial() {
        return exists() && (sharedLines != lines || earlierSharedLines != earlierLines);
    }

    /** What an earlier total would be if its days covered just what the range does. */
    double adjusted(double earlierTotal) {
        return earlierTotal * ((double) lines / sharedLines) * ((double) earlierSharedLines / earlierLines);
    }

    /** Of all lines, in the hours that both cover. */
    double growth() {
        return (double) sharedLines / earlierSharedLines;
    }

    /** Of all lines, which is exact. */
    String change() {
        return Numbers.change((double) sharedLines, (double) earlierSharedLines);
    }

    /** Of a total that grows with time. */
    String change(double now, double earlierTotal) {
        return (isPartial() && earlierTotal > 0 ? "≈" : "") + Numbers.changeFromAny(now, adjusted(earlierTotal));
    }

    /** Says what was compared; empty if all was. */
    String note() {
        if (!isPartial()) {
            return "";
        }
        String what = ofOneDay
                ? "only " + Dates.stretches(shared) + " is covered by both this day and "
                        + Dates.withWeekday(earlierDays.get(0))
                : "only the hours that both cover count, on " + earlierDays.size() + " of "
                        + Numbers.counted(days.size(), "day");
        return "Against " + (against.endsWith("before") ? "the " : "") + against + ", " + what + ": "
                + Numbers.grouped(sharedLines) + " lines against " + Numbers.grouped(earlierSharedLines) + ", "
                + change() + ".";
    }
}
