package logtally.report.page;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of a day without opening its results or tallies. The {@link History} fills in what it has. */
public final class DayFacts {
    public static final int HOURS = 24;

    /** By report name, for each report that has a result for this day under today's definition, even an empty one. */
    public final Map<String, Total> totals = new HashMap<>();
    /** By report name, why a report has no total on this day, if there is more to say than {@link ShownReport#leftOut}. */
    public final Map<String, String> leftOut = new HashMap<>();

    /** The reports among those whose tallies of this day are still kept. */
    public final Set<String> tallied = new HashSet<>();

    /** The day's lines. */
    public long requests;
    /** How many of them are errors, if a report counts those. */
    public @Nullable Long errors;

    /** The sum of the field {@code bytes}, if the logs have it. */
    public @Nullable BigDecimal bytes;
    /** About how many different values the field {@code client} had, if the logs have it. */
    public @Nullable Long clients;
    /** The lines in each of the {@link #HOURS}; all 0 if that is not known. */
    public final long[] hours = new long[HOURS];

    /** The files that gave lines, in a fixed order. */
    public final List<String> files = new ArrayList<>();
    /** Their logs, by names that rotation does not change. */
    public final Set<String> logs = new HashSet<>();

    /** The lines rejected in those files. Such a line has no day of its own. */
    public long rejected;
    /** The first few of them, each with its file, place and reason. */
    public final List<String> rejects = new ArrayList<>();
    /** Any other reason why the day may not be whole, a sentence each. */
    public final List<String> warnings = new ArrayList<>();

    boolean knowsHours() {
        return Arrays.stream(hours).anyMatch(lines -> lines > 0);
    }

    boolean hasTallies(ShownReport report) {
        return tallied.contains(report.name);
    }

    boolean hasAllLinesIn(ShownReport report) {
        return hasTallies(report) && requireNonNull(totals.get(report.name)).lines == requests;
    }

    /** One report's sums over all its keys, listed or not. */
    public static final class Total {
        public final long lines;
        public final long keys;

        public Total(long lines, long keys) {
            this.lines = lines;
            this.keys = keys;
        }
    }
}
