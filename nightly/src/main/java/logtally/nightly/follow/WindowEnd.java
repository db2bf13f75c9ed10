package logtally.nightly.follow;

import java.time.Clock;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import logtally.core.query.Period;

/**
 * The time at which a window ends: that of the newest line that can be believed, moved on by the clock while no line
 * comes. It never moves back. Times are seconds since 1970, in UTC where the lines tell their offset.
 */
final class WindowEnd {
    static final long NONE = Long.MIN_VALUE;

    /** Hosts' clocks differ by less than this. A line with another this close to it is not alone, however short the window. */
    private static final long SKEW = Period.SECONDS_PER_MINUTE;
    /** A stamp with no offset may be up to 14 hours ahead of UTC. */
    private static final long MOST_AHEAD = Period.SECONDS_PER_DAY;

    private static final long LONGEST_GAP_BEFORE_A_LONE_LINE = 30L * Period.SECONDS_PER_DAY;
    private static final int MOST_DOUBTED = 1000;

    private final long near;
    private final Clock clock;
    /** By second, the lines that are ahead of {@link #newest} and have not moved the window. */
    private final NavigableMap<Long, Long> doubted = new TreeMap<>();

    private long newest = NONE;
    private long end = NONE;
    private long lastLineMillis;

    WindowEnd(long length, Clock clock) {
        near = Math.max(length, SKEW);
        this.clock = clock;
    }

    synchronized void add(long second, long lines) {
        if (second > newest) {
            doubted.merge(second, lines, Long::sum);
        }
    }

    /** Tells it that the inputs were not silent just now. */
    synchronized void noteActivity() {
        lastLineMillis = clock.millis();
    }

    /** {@link #NONE} before the first line. */
    synchronized long second() {
        long now = TimeUnit.MILLISECONDS.toSeconds(clock.millis());
        long previous = NONE;
        for (Map.Entry<Long, Long> next : doubted.entrySet()) {
            long second = next.getKey();
            boolean hasCompany = next.getValue() > 1 || (previous != NONE && second - previous <= near);
            if (isBelieved(second, hasCompany, now)) {
                newest = second;
                end = Math.max(end, second);
            }
            previous = second;
        }
        doubted.headMap(newest, true).clear();
        while (doubted.size() > MOST_DOUBTED) {
            doubted.pollLastEntry();
        }
        if (newest != NONE) {
            end = Math.max(end, newest + TimeUnit.MILLISECONDS.toSeconds(clock.millis() - lastLineMillis));
        }
        return end;
    }

    private boolean isBelieved(long second, boolean hasCompany, long now) {
        if (newest == NONE) {
            return second <= now + MOST_AHEAD;
        }
        if (second - end <= near) {
            return true;
        }
        return hasCompany
                ? second <= now + MOST_AHEAD
                : second <= now + SKEW && second - end <= LONGEST_GAP_BEFORE_A_LONE_LINE;
    }

    /** The first second of a line that is left out for being too far ahead, or {@link #NONE}. */
    synchronized long firstDoubted() {
        Long second = doubted.higherKey(end);
        return second == null ? NONE : second;
    }
}
