package logtally.nightly.query;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.nightly.state.Tallies;
import org.jspecify.annotations.Nullable;

/** What is known of a day without opening its results or tallies.  */
public final class DayFacts {
    public static final int HOURS = 24;

    /** By report name, for each report that has a result for this day under today's definition, even an empty one. */
    public final Map<String, Total> totals = new HashMap<>();
    /** By report name, why a report has no total on this day, if there is more to say than {@link ShownReport#leftOut}. */
    public final Map<String, String> leftOut = new HashMap<>();

    /** The day's lines. */
    public long requests;

    /** The sum of the field {@code bytes}, if the logs have it. */
    public @Nullable BigDecimal bytes;
    /** About how many different values the field {@code client} had, if the logs have it. */
    public @Nullable Long clients;
    /** The lines in each of the {@link #HOURS}; all 0 if that is not known. */
    public final long[] hours = new long[HOURS];

    /** The files that gave lines, in a fixed order. */
    public final List<String> files = new ArrayList<>();
    /** The logs in those files, under names that rotation does not change. */
    public final Set<String> logs = new HashSet<>();

    /** The lines rejected in those files. Such a line has no day of its own. */
    public long rejected;
    /** The first few of them, each with its file, place and reason. */
    public final List<String> rejects = new ArrayList<>();
    /** Any other reason why the day may not be whole, a sentence each. */
    public final List<String> warnings = new ArrayList<>();

    public boolean knowsHours() {
        return Arrays.stream(hours).anyMatch(lines -> lines > 0);
    }

    /** Whether the report's keys of this day can be read. */
    public boolean hasTallies(ShownReport report) {
        Total total = totals.get(report.name);
        return total != null && !total.dropped;
    }

    /** Whether the report saw every line of the day, so that its numbers can be compared. */
    public boolean isComplete(ShownReport report) {
        Total total = totals.get(report.name);
        return total != null && total.complete;
    }

    public boolean hasAllLinesIn(ShownReport report) {
        return hasTallies(report) && requireNonNull(totals.get(report.name)).lines == requests;
    }

    /** One report's sums over all its keys, listed or not. */
    public static final class Total {
        public final long lines;
        public final long keys;
        /** Whether the keys were dropped, and only these sums are left. */
        public final boolean dropped;
        /** False if the report missed some of the day's lines, or its {@code since} or {@code until} cuts the day. */
        public final boolean complete;

        Total(Tallies tallies, boolean spansAllOfDay) {
            lines = tallies.lines;
            keys = tallies.keys;
            dropped = tallies.status == Tallies.Status.DROPPED;
            complete = spansAllOfDay && tallies.status != Tallies.Status.BEHIND;
        }
    }
}
