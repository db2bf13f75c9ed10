package logtally.nightly.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Everything that has been counted: which logs, how far, and into which tallies. A run changes a copy in memory, and
 * commits all of its changes or none.
 */
public final class Manifest {
    /** The number under which it was committed. */
    public final long number;

    /** The reports of the last run, in the order of the config. */
    public final Map<String, ReportDefinition> reports = new LinkedHashMap<>();

    /** For each report that was left out, the field that the logs lack. */
    public final Map<String, String> leftOut = new HashMap<>();

    public final Set<Log> logs = new LinkedHashSet<>();

    /** By the file's place, which is relative to the config where it can be. */
    public final SortedMap<String, SeenFile> files = new TreeMap<>();

    public final NavigableMap<Integer, Day> days = new TreeMap<>();

    /** When the run that committed it listed the logs, on the logs' own clock. Null in a state of release 0.1.0. */
    public @Nullable OffsetDateTime asOf;

    /** Whether there is anything to commit. */
    public boolean changed;

    Manifest(long number) {
        this.number = number;
    }

    /** A manifest for {@code --follow}, which recognises logs with it and never stores it. */
    public static Manifest unstored() {
        return new Manifest(0);
    }

    /** Notes that the day must be published again, and returns the revision for whatever changes in it. */
    public long revise(Day day) {
        changed = true;
        day.revision = number + 1;
        return day.revision;
    }

    /** Starts a report's day again from no lines. */
    public void reset(Day day, Report report) {
        day.tallies.put(report.name, new Tallies(report.definition, revise(day)));
    }

    /** {@link #asOf} on a report's clock. Where that is not known, every day counts as finished. */
    public LocalDateTime timeOf(ReportDefinition report) {
        return asOf == null ? LocalDateTime.MAX : report.timeOf(asOf);
    }

    /** Whether the report was computed by the last run. */
    public boolean isActive(String report) {
        return reports.containsKey(report) && !leftOut.containsKey(report);
    }

    /** Whether a day has a page: it was not too old to keep when it was first seen, and some report spans it. */
    public boolean isShown(int day) {
        boolean spanned = false;
        for (Map.Entry<String, ReportDefinition> report : reports.entrySet()) {
            spanned = spanned
                    || (!report.getKey().equals(Report.HOURS)
                            && report.getValue().spans(day));
        }
        return spanned && !requireNonNull(days.get(day)).tallies.isEmpty();
    }

    /** Whether the last run computed the report as it is now defined. */
    public boolean knows(Report report) {
        return isActive(report.name) && requireNonNull(reports.get(report.name)).countsAs(report.definition);
    }

    /**
     * Drops the tallies of the days before the first that is kept, unless they are newer than what was published, and
     * forgets the logs that are gone and had no other days.
     */
    public void dropBefore(int firstKept, long published) {
        for (Day day : days.headMap(firstKept).values()) {
            for (Tallies tallies : day.tallies.values()) {
                if (day.revision <= published && tallies.status != Tallies.Status.DROPPED) {
                    tallies.drop();
                    changed = true;
                }
            }
        }
        Set<Log> seen = files.values().stream().map(file -> file.log).collect(toSet());
        for (Iterator<Log> each = logs.iterator(); each.hasNext(); ) {
            Log log = each.next();
            if (log.days.lastKey() < firstKept && !seen.contains(log)) {
                each.remove();
                changed = true;
                for (int day : log.days.keySet()) {
                    requireNonNull(days.get(day)).forgotLogs = true;
                }
            }
        }
    }
}
