package logtally.nightly.query;

import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * What "change" means for stored tallies: which days or hours of a span can be set against the same ones of an earlier
 * span, because the logs cover both. Only exact counts over just those are compared, and nothing is scaled.
 *
 * <p>Each day is paired with the one {@link #daysEarlier} before it. All pairs that are covered whole are compared. If
 * there is none, the last pair is compared over the hours that both of its days cover.
 */
public final class ComparedSpan {
    /** An empty hour is a sign of missing logs only if at least this many lines were expected in it. */
    private static final int TELLING_LINES = 5;
    /**
     * Between hours with lines, a gap needs this many such hours, so that one burst on the other day does not make one.
     */
    private static final int TELLING_HOURS = 3;
    /** An hour beside a gap is left out too, if it has less than this share of its expected lines. */
    private static final double UNCUT_PART = 0.9;

    public final int daysEarlier;
    /** The days of the later span that are compared. Empty if nothing can be. */
    public final NavigableSet<LocalDate> days = new TreeSet<>();
    /** The hours of those days that are compared. */
    public final BitSet hours = new BitSet();

    private final History history;

    public ComparedSpan(History history, LocalDate first, LocalDate last, int daysEarlier) {
        this.history = history;
        this.daysEarlier = daysEarlier;
        // The 30th of March has no counterpart in February.
        boolean ofMonths = first.getDayOfMonth() == 1
                && last.isBefore(first.plusMonths(1))
                && first.minusDays(daysEarlier).equals(first.minusMonths(1));
        for (LocalDate day : history.days().subSet(first, true, last, true)) {
            if (!ofMonths || earlier(day).isBefore(first)) {
                add(day, sharedHours(day));
            }
        }
    }

    private void add(LocalDate day, BitSet shared) {
        if (!isOfWholeDays() && !shared.isEmpty()) {
            days.clear();
            hours.clear();
            hours.or(shared);
        }
        if (!shared.isEmpty() && shared.equals(hours)) {
            days.add(day);
        }
    }

    public boolean exists() {
        return !days.isEmpty();
    }

    /** Whether all 24 hours are compared. If not, only reports that are stored by the hour can be. */
    public boolean isOfWholeDays() {
        return hours.cardinality() == DayFacts.HOURS;
    }

    public LocalDate earlier(LocalDate day) {
        return day.minusDays(daysEarlier);
    }

    public List<LocalDate> earlierDays() {
        return days.stream().map(this::earlier).collect(toList());
    }

    /** All lines in the compared hours of {@link #days} or of {@link #earlierDays}. */
    public long lines(Collection<LocalDate> ofOneSpan) {
        return ofOneSpan.stream()
                .map(history::facts)
                .mapToLong(facts -> isOfWholeDays() ? facts.requests : sum(facts.hours))
                .sum();
    }

    /** Adds up the compared hours of a day's counts. */
    public long sum(long[] byHour) {
        return hours.stream().mapToLong(hour -> byHour[hour]).sum();
    }

    private BitSet sharedHours(LocalDate day) {
        BitSet shared = new BitSet();
        if (history.days().contains(earlier(day))) {
            int ended = history.hoursEnded(day);
            shared.set(0, ended);
            shared.andNot(gaps(day, earlier(day), ended));
            shared.andNot(gaps(earlier(day), day, ended));
        }
        return shared;
    }

    /** The hours before {@code end} for which a day's logs seem to be missing, judging by the lines of the other day. */
    private BitSet gaps(LocalDate day, LocalDate other, int end) {
        long[] lines = Arrays.copyOf(history.facts(day).hours, end);
        double[] expected = expected(lines, history.facts(other).hours);
        BitSet gaps = new BitSet();
        for (int from = 0, to = 0; from < end; from = ++to) {
            while (to < end && lines[to] == 0) {
                to++;
            }
            boolean bordersNoLogs = (from == 0 && !history.days().contains(day.minusDays(1)))
                    || (to == end && !history.days().contains(day.plusDays(1)));
            if (isGap(Arrays.copyOfRange(expected, from, to), bordersNoLogs)) {
                gaps.set(
                        from > 0 && isCut(lines[from - 1], expected[from - 1]) ? from - 1 : from,
                        to < end && isCut(lines[to], expected[to]) ? to + 1 : to);
            }
        }
        return gaps;
    }

    /** The other day's lines by hour, scaled to this day's traffic. They only find gaps, and are never shown. */
    private static double[] expected(long[] lines, long[] other) {
        long own = 0;
        long beside = 0;
        for (int hour = 0; hour < lines.length; hour++) {
            own += lines[hour];
            beside += lines[hour] == 0 ? 0 : other[hour];
        }
        double level = beside == 0 ? 1 : (double) own / beside;
        return Arrays.stream(other).mapToDouble(count -> level * count).toArray();
    }

    private static boolean isGap(double[] expected, boolean bordersNoLogs) {
        double telling = Arrays.stream(expected)
                .map(count -> Math.min(count, TELLING_LINES))
                .sum();
        return telling >= TELLING_LINES * (bordersNoLogs ? 1 : TELLING_HOURS);
    }

    private static boolean isCut(long lines, double expected) {
        return lines < UNCUT_PART * expected && expected - lines >= TELLING_LINES;
    }
}
