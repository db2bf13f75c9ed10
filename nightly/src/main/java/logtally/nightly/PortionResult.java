package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.account.Reject;
import logtally.core.input.Checksums;
import logtally.core.input.SliceEnd;
import logtally.job.RejectCheck;
import logtally.nightly.config.Report;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.Portion;
import logtally.nightly.state.Log;
import logtally.nightly.state.LogDay;

/** What became of the lines of one portion, for each report. */
final class PortionResult {
    final Portion portion;
    final Checksums checksums;
    final Map<Report, LineCounts> lineCounts = new LinkedHashMap<>();

    PortionResult(Portion portion, Checksums checksums) {
        this.portion = portion;
        this.checksums = checksums;
    }

    /** False for lines that were counted before, and are read again to compute their days anew. */
    private boolean isNew() {
        return portion.from == portion.log.length();
    }

    SliceEnd end() {
        return requireNonNull(lineCounts.values().iterator().next().end);
    }

    /** Records a fault for the file if it cannot be counted. */
    void recordFaults() {
        LogFile file = portion.file;
        String damage = end().damage;
        if (damage != null && !file.salvages(damage)) {
            file.recordFault(
                    Failure.run("cannot read " + file.source + ": " + damage + "; --salvage keeps its whole lines"));
        } else if (!portion.isCoveredBy(checksums)) {
            file.recordFault(Failure.run(file.source + " holds less than it did, though it looks unchanged; touch it"));
        }
        for (Map.Entry<Report, LineCounts> entry : lineCounts.entrySet()) {
            Report report = entry.getKey();
            try {
                if (!report.isHours() || lineCounts.size() == 1) {
                    new RejectCheck(Map.of(file.source, ofWholeFile(report, entry.getValue())))
                            .check(report.definition.query(), report.maxBad);
                }
            } catch (Failure failure) {
                file.recordFault(
                        Failure.run(file.source + ", for the report " + report.name + ": " + failure.getMessage()));
            }
        }
    }

    private LineCounts ofWholeFile(Report report, LineCounts counts) {
        LineCounts whole = numbered(counts);
        if (isNew()) {
            long rejectedBefore = portion.log.rejected.getOrDefault(report.name, 0L);
            whole.rejected += rejectedBefore;
            whole.counted += portion.log.lines - rejectedBefore;
        }
        if (whole.rejected <= RejectCheck.ALWAYS_TOLERATED) {
            // A torn line that one report's grep happens to select must not hold up a whole log.
            whole.notices.greppedOut = 0;
        }
        return whole;
    }

    /** A copy whose rejects are numbered from the start of the file. */
    private LineCounts numbered(LineCounts counts) {
        LineCounts copy = new LineCounts();
        copy.merge(counts, isNew() ? portion.log.lineFeeds : 0);
        return copy;
    }

    /**
     * The file's counts for the run's summary: those of the report with the most rejects or, in a tie, the most counted
     * lines.
     */
    LineCounts counts() {
        LineCounts worst = null;
        for (Map.Entry<Report, LineCounts> entry : lineCounts.entrySet()) {
            LineCounts next = entry.getValue();
            boolean worse = worst == null
                    || next.rejected > worst.rejected
                    || (next.rejected == worst.rejected && next.counted > worst.counted);
            worst = worse && (worst == null || !entry.getKey().isHours()) ? next : worst;
        }
        return numbered(requireNonNull(worst));
    }

    SortedSet<Integer> days() {
        SortedSet<Integer> days = new TreeSet<>();
        lineCounts.values().forEach(counts -> days.addAll(counts.periods));
        return days;
    }

    /** Adds the days to the log's, and each report's rejects to those that {@code --max-bad} will count. */
    void noteInLog(String clock) {
        Log log = portion.log;
        if (isNew()) {
            log.clock = log.days.isEmpty() || log.clock.equals(clock) ? clock : Log.MIXED_CLOCKS;
        }
        for (int day : days()) {
            log.days.putIfAbsent(day, new LogDay());
        }
        for (Map.Entry<Report, LineCounts> entry : lineCounts.entrySet()) {
            String report = entry.getKey().name;
            long before = isNew() ? log.rejected.getOrDefault(report, 0L) : 0;
            log.rejected.put(report, before + entry.getValue().rejected);
        }
        log.rejected.values().removeIf(rejected -> rejected == 0);
    }

    /** Puts the rejects in the log's last day that was read, and returns that day if there were any. */
    OptionalInt noteRejects() {
        LineCounts counts = counts();
        NavigableMap<Integer, LogDay> logDays = portion.log.days;
        if (counts.rejected == 0 || logDays.isEmpty()) {
            return OptionalInt.empty();
        }
        int day = days().isEmpty() ? logDays.lastKey() : days().last();
        LogDay logDay = requireNonNull(logDays.get(day));
        logDay.rejected += counts.rejected;
        for (Reject reject : counts.rejects) {
            if (logDay.rejects.size() < LineCounts.REJECTS_KEPT) {
                logDay.rejects.add("line " + reject.line + ": " + reject.reason);
            }
        }
        return OptionalInt.of(day);
    }
}
