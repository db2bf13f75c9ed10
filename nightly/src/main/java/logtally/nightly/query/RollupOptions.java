package logtally.nightly.query;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.query.TimeLength;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.job.options.TimeBound;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.Tallies;

/** Turns the options of {@code logtally rollup} into a {@link TallyQuery}, and refuses days whose answer would be wrong. */
public final class RollupOptions {
    /** The options that ask a roll-up's question. */
    public static final Set<Option> ASKING = Set.of(
            Option.WHERE,
            Option.SINCE,
            Option.UNTIL,
            Option.PER,
            Option.NUMBER,
            Option.SORT,
            Option.MIN_COUNT,
            Option.FAIL_IF,
            Option.BY,
            Option.COMPARE,
            Option.OVERLAP,
            Option.COHORTS);

    private static final Set<Option> RANKING =
            Set.of(Option.NUMBER, Option.SORT, Option.MIN_COUNT, Option.FAIL_IF, Option.COMPARE);

    final TallyQuery query;
    final List<String> warnings = new ArrayList<>();

    private final Report report;
    /** What was asked, apart from the report and its ranking. */
    private final Query asked;

    RollupOptions(Report report, List<OptionValue> options, History history, Clock clock) {
        this.report = report;
        asked = parse(options, clock);
        Manifest manifest = history.manifest;
        if (manifest.leftOut.containsKey(report.name)) {
            throw Failure.run(
                    report.name + " is left out: the logs have no field '" + manifest.leftOut.get(report.name) + "'");
        }
        query = new TallyQuery(report.name, definitionOfDays(manifest), daysIn(manifest, 0));
        query.wheres.addAll(asked.wheres);
        query.period = asked.period;
        query.by.addAll(asked.by);
        query.sets = asked.sets;
        addRanking(options);
        Query.Builder lists = asked.toBuilder();
        options.forEach(option -> option.addListFiles(lists, SideFile::of));
        query.listFiles.putAll(lists.listFiles);
        if (asked.compare > 0) {
            query.daysEarlier = Math.toIntExact(asked.compare / Period.SECONDS_PER_DAY);
            query.earlierDays.addAll(daysIn(manifest, asked.compare));
            warnOfMissingDays();
            warnOfPartialDays(history);
        }
    }

    /** {@code yesterday} is in the report's zone. */
    private Query parse(List<OptionValue> options, Clock clock) {
        Settings settings = new Settings();
        String zone = report.definition.last(Option.TZ);
        settings.apply(new OptionValue(Option.TZ, List.of(zone.isEmpty() ? "Z" : zone)));
        boolean ofSets =
                options.stream().anyMatch(value -> value.option == Option.OVERLAP || value.option == Option.COHORTS);
        for (OptionValue optionValue : options) {
            refusePartsOfDays(optionValue);
            // --sort and --fail-if name the report's measures, so addRanking reads them.
            if (optionValue.option != Option.SORT && optionValue.option != Option.FAIL_IF) {
                settings.apply(optionValue);
            } else if (ofSets) {
                throw Failure.usage("--overlap and --cohorts have no measures; leave out " + optionValue.option);
            }
        }
        return settings.query(clock);
    }

    private static void refusePartsOfDays(OptionValue optionValue) {
        Option option = optionValue.option;
        String text = optionValue.text().strip();
        boolean bounds = option == Option.SINCE || option == Option.UNTIL;
        long length = TimeLength.seconds(text);
        if ((bounds || option == Option.COMPARE) && length > 0 && length % Period.SECONDS_PER_DAY != 0) {
            throw optionValue.wrong("whole days in a roll-up, such as 7d");
        }
        if (bounds && !TimeBound.isRelative(text) && !text.matches("[+-]?\\d+-\\d\\d-\\d\\d")) {
            throw optionValue.wrong("a whole day in a roll-up, such as 2025-03-10");
        }
        Period period = option == Option.PER ? Period.parse(text.toLowerCase(Locale.ROOT)) : null;
        if (period != null && period.isOfClock()) {
            throw optionValue.wrong("day, week or month in a roll-up, since tallies are stored by day");
        }
    }

    private void addRanking(List<OptionValue> options) {
        List<OptionValue> ranking = new ArrayList<>(options);
        ranking.removeIf(value -> !RANKING.contains(value.option));
        if (asked.compare > 0) {
            // A query that compares must have bounds. Any will do, since only its ranking is used.
            ranking.add(new OptionValue(Option.SINCE, List.of(Day.label(0))));
            ranking.add(new OptionValue(Option.UNTIL, List.of(Day.label(0))));
        }
        Query ranked = query.definition.queryWith(ranking);
        query.rankAs(ranked);
        query.alarms.addAll(ranked.alarms);
    }

    /** The report's days in the span that lies so many seconds before the one that was asked for. */
    private List<LocalDate> daysIn(Manifest manifest, long secondsEarlier) {
        List<LocalDate> days = new ArrayList<>();
        for (int day : manifest.days.keySet()) {
            long start = (long) day * Period.SECONDS_PER_DAY + secondsEarlier;
            if (start >= asked.since && start <= asked.until && report.definition.spans(day)) {
                days.add(LocalDate.ofEpochDay(day));
            }
        }
        return days;
    }

    /** The definition that all days of both spans share. Refuses days whose tallies are gone or lack lines. */
    private ReportDefinition definitionOfDays(Manifest manifest) {
        SortedSet<Integer> dropped = new TreeSet<>();
        SortedSet<Integer> lacking = new TreeSet<>();
        SortedMap<Integer, ReportDefinition> different = new TreeMap<>();
        Set<LocalDate> days = new HashSet<>(daysIn(manifest, 0));
        days.addAll(daysIn(manifest, asked.compare));
        for (LocalDate date : days) {
            int number = (int) date.toEpochDay();
            Day day = requireNonNull(manifest.days.get(number));
            Tallies tallies = day.tallies.get(report.name);
            if (day.tallies.isEmpty() || (tallies != null && tallies.status == Tallies.Status.DROPPED)) {
                dropped.add(number);
            } else if (tallies == null || tallies.status == Tallies.Status.BEHIND) {
                lacking.add(number);
            } else if (!tallies.definition.countsAs(report.definition)) {
                different.put(number, tallies.definition);
            }
        }
        refuseIfAny(dropped, "were dropped by keep-days, or as damaged", "");
        String recompute = ", or compute them with logtally report, and --force if logs are gone";
        refuseIfAny(lacking, "lack lines or were never computed", recompute);
        if (different.isEmpty()) {
            return report.definition;
        }
        ReportDefinition earlier = requireNonNull(different.get(different.firstKey()));
        if (different.size() < days.size() || !different.values().stream().allMatch(earlier::countsAs)) {
            refuseIfAny(new TreeSet<>(different.keySet()), "come from a different definition of the report", recompute);
        }
        warnings.add("these tallies come from an earlier definition of " + report.name + ", and the answer follows it");
        return earlier;
    }

    private void refuseIfAny(SortedSet<Integer> bad, String why, String otherWayOut) {
        if (!bad.isEmpty()) {
            throw Failure.run("the tallies of " + report.name + " for " + Day.list(bad) + " " + why
                    + "; leave those days out with --since " + Day.label(bad.last() + 1) + otherWayOut);
        }
    }

    private void warnOfPartialDays(History history) {
        SortedSet<Integer> partial = new TreeSet<>();
        for (LocalDate day : query.days) {
            if (query.earlierDays.contains(day.minusDays(query.daysEarlier))
                    && !new ComparedSpan(history, day, day, query.daysEarlier).isOfWholeDays()) {
                partial.add((int) day.toEpochDay());
            }
        }
        if (!partial.isEmpty()) {
            warnings.add("the logs do not cover the same hours of " + Day.list(partial)
                    + " as of the earlier span, so a change may show only that; the pages leave such days out");
        }
    }

    private void warnOfMissingDays() {
        long first = -Math.floorDiv(-asked.firstSecond(), Period.SECONDS_PER_DAY);
        long last = Math.floorDiv(asked.until - asked.compare, Period.SECONDS_PER_DAY);
        if (query.earlierDays.size() < last - first + 1) {
            warnings.add("the tallies do not cover the earlier span, " + Day.label((int) first) + " to "
                    + Day.label((int) last) + ": they have " + query.earlierDays.size()
                    + " of its days, so the earlier counts may be too low");
        }
    }
}
