package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.job.options.Option;
import logtally.nightly.config.Report;
import logtally.nightly.feed.Portion;
import logtally.nightly.state.Day;
import logtally.nightly.state.Log;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.Tallies;

/**
 * Which days are computed again from lines that were counted before: those of a new or changed report, or all with
 * {@code --rebuild}. A day that has lost a log keeps what it has, unless {@code --force} says otherwise.
 */
final class Recount {
    /** For each report that reads logs again, in the order of the config, the days that it computes. */
    final Map<Report, SortedSet<Integer>> days = new LinkedHashMap<>();

    /** The days that each report would compute again if their logs were all there. */
    final Map<Report, SortedSet<Integer>> kept = new LinkedHashMap<>();

    final List<Portion> portions = new ArrayList<>();
    /**
     * Whether {@code --force} is given and applies. It does not apply while a file is unreadable or an input is
     * missing. That file may hold a log that only seems gone, and a day computed without it would never get its lines.
     */
    final boolean force;

    private final NightlyPlan plan;
    private final Manifest manifest;
    private final boolean rebuild;
    private final boolean forceAsked;

    Recount(NightlyPlan plan, boolean anyUnread) {
        this.plan = plan;
        manifest = plan.manifest;
        rebuild = plan.config.settings.has(Option.REBUILD);
        forceAsked = plan.config.settings.has(Option.FORCE);
        force = forceAsked && !anyUnread;
        for (Report report : plan.reports) {
            SortedSet<Integer> wanted = wantedBy(report);
            SortedSet<Integer> lost = new TreeSet<>(wanted);
            if (!wanted.isEmpty()) {
                lost.retainAll(lostTo(report));
                wanted.removeAll(lost);
            }
            kept.put(report, lost);
            if (!wanted.isEmpty() || manifest.logs.stream().anyMatch(log -> mayFallAnywhere(log, report))) {
                days.put(report, wanted);
            }
        }
        for (Log log : manifest.logs) {
            Portion remains = isNeeded(log) ? plan.matcher.remainsOf(log) : null;
            if (remains != null) {
                portions.add(remains);
            }
        }
    }

    /** Whether the run should name the report's {@link #kept} days even if no line comes for them. */
    boolean wasAskedFor(Report report) {
        return rebuild || forceAsked || plan.redefined.contains(report);
    }

    /** What the user can do about {@link #kept} days. */
    String wayOut() {
        if (!forceAsked) {
            return "Put the logs back, or use --force to compute them from what remains.";
        }
        return force ? "Put the logs back." : "--force waits until every file can be read.";
    }

    private SortedSet<Integer> wantedBy(Report report) {
        SortedSet<Integer> wanted = new TreeSet<>();
        for (Map.Entry<Integer, Day> day : manifest.days.entrySet()) {
            if (rebuild || day.getValue().current(report) == null) {
                wanted.add(day.getKey());
            }
        }
        // With another zone or time field, lines may fall in a day that had none.
        for (Log log : plan.redefined.contains(report) ? manifest.logs : Set.<Log>of()) {
            for (int day : log.daysFor(report.definition)) {
                if (!manifest.days.containsKey(day)) {
                    wanted.add(day);
                }
            }
        }
        wanted.removeIf(day -> day < plan.firstKeptDay || !report.definition.spans(day));
        return wanted;
    }

    /** The days that have lost a log. With {@code --force}, only those that have lost all of theirs. */
    private Set<Integer> lostTo(Report report) {
        Set<Integer> lost = new HashSet<>();
        Set<Integer> remaining = new HashSet<>();
        for (Map.Entry<Integer, Day> day : manifest.days.entrySet()) {
            if (day.getValue().forgotLogs) {
                Tallies hours = day.getValue().tallies.get(Report.HOURS);
                boolean sameClock = hours == null || hours.definition.clock().equals(report.definition.clock());
                lost.addAll(sameClock ? List.of(day.getKey()) : Day.around(day.getKey()));
            }
        }
        for (Log log : manifest.logs) {
            if (!plan.matcher.isWhole(log)) {
                lost.addAll(log.daysFor(report.definition));
            }
            if (force && plan.matcher.remainsOf(log) != null) {
                remaining.addAll(log.days.keySet());
            }
        }
        lost.removeAll(remaining);
        return lost;
    }

    private boolean isNeeded(Log log) {
        return days.keySet().stream()
                .anyMatch(report -> mayFallAnywhere(log, report)
                        || !Collections.disjoint(days.get(report), log.daysFor(report.definition)));
    }

    /**
     * Whether the report's zone or time field has changed, so that only reading the log shows which days its lines are
     * in.
     */
    private boolean mayFallAnywhere(Log log, Report report) {
        return plan.redefined.contains(report) && !log.hasClockOf(report.definition);
    }

    /**
     * Adds the days that a changed zone or time field has moved old lines into. Call it before the manifest has those
     * days.
     */
    void addUnforeseen(Set<Integer> found) {
        days.forEach((report, computed) -> {
            for (int day : found) {
                if (!manifest.days.containsKey(day) && day >= plan.firstKeptDay && !keeps(report, day)) {
                    computed.add(day);
                }
            }
        });
    }

    boolean computes(Report report, int day) {
        return days.getOrDefault(report, Collections.emptySortedSet()).contains(day);
    }

    boolean keeps(Report report, int day) {
        return requireNonNull(kept.get(report)).contains(day);
    }
}
