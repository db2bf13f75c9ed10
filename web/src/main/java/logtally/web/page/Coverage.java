package logtally.web.page;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import logtally.core.Printable;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;

/** Whether the days of a page are whole: their hours, their logs and their rejects. */
final class Coverage {
    private static final int MAX_DETAILS = 50;
    /** A longer list waits for a click. */
    private static final int OPEN_DETAILS = 4;
    /** A log that gave lines on so many days of a week is expected, even on a day that has logs with new names. */
    private static final int DAYS_OF_A_STEADY_LOG = 3;

    private static final String FINE = "fine";
    private static final String DOUBT = "doubt";
    private static final String NEUTRAL = "plain";

    final List<Finding> findings = new ArrayList<>();
    /** In a few words. */
    final Badge verdict;

    Coverage(RangeView view) {
        if (view.days.isEmpty()) {
            findings.add(new Finding(DOUBT, "No day of it has lines", List.of()));
            verdict = new Badge("No lines", DOUBT);
        } else {
            verdict = view.isDay() ? checkDay(view.history, view.range.first) : checkDays(view);
        }
    }

    private Badge checkDay(History history, LocalDate day) {
        DayFacts facts = history.facts(day);
        boolean running = history.isRunning(day);
        if (running) {
            findings.add(new Finding(NEUTRAL, stillRunning(history, day), List.of()));
        }
        if (facts.knowsHours()) {
            BitSet empty = emptyHours(history, day);
            findings.add(
                    empty.isEmpty()
                            ? new Finding(FINE, "Lines in every hour" + (running ? " that has ended" : ""), List.of())
                            : new Finding(DOUBT, "No lines " + Dates.stretches(empty), List.of()));
        }
        String rejects = facts.rejected == 0
                ? "No rejected lines"
                : Numbers.counted(facts.rejected, "line") + " rejected in this day's files";
        findings.add(new Finding(facts.rejected == 0 ? FINE : DOUBT, rejects, facts.rejects));
        facts.warnings.forEach(warning -> findings.add(new Finding(DOUBT, Printable.of(warning), List.of())));
        List<String> silent = silentLogs(history, day);
        if (!silent.isEmpty()) {
            findings.add(new Finding(DOUBT, Numbers.counted(silent.size(), "log") + " went silent", silent));
        }
        String files = Numbers.counted(facts.files.size(), "file") + " gave lines";
        DayFacts dayBefore = history.factsIfAny(day.minusDays(1));
        if (!running && dayBefore != null && dayBefore.files.size() != facts.files.size()) {
            files += ", against " + Numbers.grouped(dayBefore.files.size()) + " the day before";
        }
        findings.add(new Finding(NEUTRAL, files, facts.files));
        String doubts = doubts(history, day);
        if (!doubts.isEmpty()) {
            return new Badge((running ? "Still running. " : "") + "Check: " + doubts, DOUBT);
        }
        return running ? new Badge(stillRunning(history, day), NEUTRAL) : new Badge("The day looks whole", FINE);
    }

    static String stillRunning(History history, LocalDate day) {
        return day.equals(history.asOf().toLocalDate())
                ? "Still running: counted until " + Dates.time(history.asOf())
                : "Still to come";
    }

    /** Names the finished days from {@code first} to {@code last} that have no lines at all. Empty if there are none. */
    static String missingDays(History history, LocalDate first, LocalDate last) {
        LocalDate yesterday = history.asOf().toLocalDate().minusDays(1);
        String missing = Dates.missing(history.days(), first, last.isBefore(yesterday) ? last : yesterday);
        return missing.isEmpty() ? "" : "No lines on " + missing;
    }

    /** Names those of some days that a report's numbers leave out, or have only a part of. */
    static List<String> ofReport(History history, ShownReport report, Collection<LocalDate> days) {
        Map<String, List<LocalDate>> byReason = new LinkedHashMap<>();
        for (LocalDate day : days) {
            DayFacts facts = history.facts(day);
            String reason = facts.hasTallies(report)
                    ? facts.isComplete(report) ? null : "This report did not count all lines of "
                    : facts.totals.containsKey(report.name)
                            ? "Left out, since keep-days has dropped their tallies: "
                            : "Left out, since this report has no tallies of them: ";
            if (reason != null) {
                byReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(day);
            }
        }
        List<String> notes = new ArrayList<>();
        byReason.forEach((reason, some) -> notes.add(reason + Dates.list(some) + "."));
        return notes;
    }

    private Badge checkDays(RangeView view) {
        boolean hasAll = view.days.size() == view.range.length();
        String some = view.days.size() + " of " + Numbers.counted(view.range.length(), "day");
        findings.add(new Finding(hasAll ? FINE : NEUTRAL, "Lines on " + some, List.of()));
        boolean running = view.history.isRunning(view.range.last);
        String missing = missingDays(view.history, view.range.first, view.range.last);
        if (!missing.isEmpty()) {
            findings.add(new Finding(DOUBT, missing, List.of()));
        }
        String lead = running ? "Still running. Lines on " + some : "Lines on " + some;
        List<String> doubts = new ArrayList<>();
        for (LocalDate day : view.days) {
            String doubt = doubts(view.history, day);
            doubts.addAll(doubt.isEmpty() ? List.of() : List.of(Dates.withWeekday(day) + ": " + doubt));
        }
        if (doubts.isEmpty()) {
            findings.add(new Finding(FINE, "Each of them looks whole" + (running ? " so far" : ""), List.of()));
            return hasAll && !running ? new Badge("Every day looks whole", FINE) : new Badge(lead, NEUTRAL);
        }
        String toCheck = Numbers.counted(doubts.size(), "day") + " to check";
        findings.add(new Finding(DOUBT, toCheck, doubts));
        return new Badge((hasAll && !running ? "" : lead + ", ") + toCheck, DOUBT);
    }

    /** In a few words, what speaks against the day being whole; empty if nothing does. */
    static String doubts(History history, LocalDate day) {
        DayFacts facts = history.facts(day);
        StringJoiner doubts = new StringJoiner(", ");
        int empty = facts.knowsHours() ? emptyHours(history, day).cardinality() : 0;
        int silent = silentLogs(history, day).size();
        if (empty > 0) {
            doubts.add(Numbers.counted(empty, "hour") + " with no lines");
        }
        if (silent > 0) {
            doubts.add(Numbers.counted(silent, "silent log"));
        }
        if (facts.rejected > 0) {
            doubts.add(Numbers.counted(facts.rejected, "rejected line"));
        }
        if (!facts.warnings.isEmpty()) {
            doubts.add(Numbers.counted(facts.warnings.size(), "warning"));
        }
        return doubts.toString();
    }

    /** The logs that gave lines in the week before and none on this finished day. Where names keep changing, only steady ones. */
    private static List<String> silentLogs(History history, LocalDate day) {
        SortedMap<String, Integer> daysWithLines = new TreeMap<>();
        for (LocalDate earlier : history.days().subSet(day.minusDays(RangeView.TREND_DAYS), day)) {
            history.facts(earlier).logs.forEach(log -> daysWithLines.merge(log, 1, Integer::sum));
        }
        Set<String> logs = history.facts(day).logs;
        int enough = daysWithLines.keySet().containsAll(logs) ? 1 : DAYS_OF_A_STEADY_LOG;
        daysWithLines.entrySet().removeIf(log -> log.getValue() < enough || logs.contains(log.getKey()));
        return logs.isEmpty() || history.isRunning(day) ? List.of() : new ArrayList<>(daysWithLines.keySet());
    }

    /** An hour that has not ended is not missing, and neither is the one that the clocks skip in spring. */
    private static BitSet emptyHours(History history, LocalDate day) {
        ZoneId zone = history.zone();
        BitSet empty = new BitSet();
        for (int hour = 0; hour < history.hoursEnded(day); hour++) {
            if (history.facts(day).hours[hour] == 0
                    && (zone == null || day.atTime(hour, 0).atZone(zone).getHour() == hour)) {
                empty.set(hour);
            }
        }
        return empty;
    }

    static final class Finding {
        final String tone;
        final String text;
        final List<String> details = new ArrayList<>();
        final boolean open;

        Finding(String tone, String text, List<String> all) {
            this.tone = tone;
            this.text = text;
            for (String detail : all.subList(0, Math.min(all.size(), MAX_DETAILS))) {
                details.add(Printable.of(detail));
            }
            if (all.size() > MAX_DETAILS) {
                details.add("and " + Numbers.grouped(all.size() - MAX_DETAILS) + " more");
            }
            open = all.size() <= OPEN_DETAILS;
        }
    }
}
