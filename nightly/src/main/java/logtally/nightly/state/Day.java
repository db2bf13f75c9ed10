package logtally.nightly.state;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import logtally.core.query.Period;
import logtally.nightly.config.Report;
import org.jspecify.annotations.Nullable;

/** A day that some line has fallen in. */
public final class Day {
    private static final int LISTED_ONE_BY_ONE = 14;

    /** By report. A report that was added after some of the day's logs had gone has no entry. */
    public final SortedMap<String, Tallies> tallies = new TreeMap<>();

    /** The number of the manifest in which anything about the day last changed. */
    public long revision;

    /** Whether a log that gave it lines is gone, and no longer in the manifest either. */
    public boolean forgotLogs;

    /** The report's tallies, if they hold all of the day as the report is now defined. */
    public @Nullable Tallies current(Report report) {
        Tallies stored = tallies.get(report.name);
        boolean whole = stored != null && stored.status == Tallies.Status.WHOLE;
        return whole && requireNonNull(stored).definition.countsAs(report.definition) ? stored : null;
    }

    /** Whether {@code keep-days} has left it no tallies. */
    public boolean isDropped() {
        return tallies.values().stream().allMatch(stored -> stored.status == Tallies.Status.DROPPED);
    }

    /** Where another zone may put a line of this day. */
    public static List<Integer> around(int day) {
        return List.of(day - 1, day, day + 1);
    }

    /** As {@code 2025-03-10}, given days since 1970. */
    public static String label(int day) {
        return Period.DAY.label(day);
    }

    public static int parse(String label) {
        return Math.toIntExact(LocalDate.parse(label).toEpochDay());
    }

    /** For a message. Of many days, each stretch is written as {@code 2025-03-10 to 2025-04-12}. */
    public static String list(SortedSet<Integer> days) {
        StringBuilder text = new StringBuilder();
        for (int day : days) {
            if (days.size() <= LISTED_ONE_BY_ONE || !days.contains(day - 1)) {
                text.append(text.length() == 0 ? "" : ", ").append(label(day));
            } else if (!days.contains(day + 1)) {
                text.append(" to ").append(label(day));
            }
        }
        return text.toString();
    }
}
