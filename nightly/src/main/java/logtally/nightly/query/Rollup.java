package logtally.report;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.TimeLength;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.Resources;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.job.options.TimeBound;
import logtally.reducer.CombinedLines;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.Rows;
import logtally.reducer.sort.LineSorter;
import logtally.reducer.sort.RunFile;
import logtally.report.config.Config;
import logtally.report.config.Report;
import logtally.report.config.ReportDefinition;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;
import logtally.report.state.TallyStore;

/** {@code logtally rollup}: one report's answer for a span of days, from its stored tallies. */
public final class Rollup implements Closeable {
    /** Each open day holds a file and a megabyte of buffers. More than this are merged in steps, through a scratch file. */
    private static final int DAYS_AT_ONCE = 32;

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

    public final Query query;
    public final Summary summary;
    public final List<String> warnings = new ArrayList<>();

    private final Report report;
    private final Resources resources;
    private final TallyStore store;
    private final SortedMap<Integer, Tallies> days = new TreeMap<>();
    private final RollupQuestion question;
    private final KeyFilter filter;
    /** Holds the first and the last day that were asked for, and how much earlier the compared ones are. */
    private final Query span;

    private final Ranker ranker;

    /** Takes no lock. If a run commits meanwhile and removes tallies that were about to be read, it starts again. */
    public static Rollup of(Config config, Storage storage, String name, List<OptionValue> asked, Clock clock)
            throws IOException {
        State state = new State(storage, config.output);
        while (true) {
            try {
                return new Rollup(config, state.store, state.read(), name, asked, clock);
            } catch (Failure failure) {
                long read = state.newest();
                state = new State(storage, config.output);
                if (state.newest() == read) {
                    throw failure;
                }
            }
        }
    }

    /** From one commit, whatever has come since. */
    Rollup(Config config, TallyStore store, Manifest manifest, String name, List<OptionValue> asked, Clock clock)
            throws IOException {
        report = named(name, config);
        resources = config.settings.resources;
        this.store = store;
        span = span(asked, clock);
        if (manifest.number == 0) {
            throw Failure.run(Storages.nameOf(config.output) + " has no tallies yet; run logtally report first");
        }
        ReportDefinition definition = gather(manifest);
        question = new RollupQuestion(report.name, ranking(definition, asked), span);
        query = question.query;
        filter = new KeyFilter(report.name, definition.query(), asked);
        warnOfMissingDays();

        ranker = new Ranker(resources.memory, resources.tempDir);
        try {
            if (query.sets == null) {
                rank();
            } else {
                countSets();
            }
            warnings.addAll(filter.warnings());
        } catch (IOException | RuntimeException e) {
            ranker.close();
            throw e;
        }
        LineCounts total = new LineCounts();
        long stored = days.values().stream().mapToLong(tallies -> tallies.lines).sum();
        total.counted = filter.linesKeptOf(stored);
        total.filtered = stored - total.counted;
        summary = new Summary(total, 0, 0, false);
    }

    private static Report named(String name, Config config) {
        List<String> names = new ArrayList<>();
        for (Report report : config.reports.subList(0, config.reports.size() - 1)) {
            if (report.name.equals(name)) {
                return report;
            }
            names.add(report.name);
        }
        throw Failure.usage("the config has no report '" + name + "'; it has " + String.join(", ", names));
    }

    /** What was asked, apart from the report. {@code yesterday} is in the report's zone. */
    private Query span(List<OptionValue> asked, Clock clock) {
        Settings settings = new Settings();
        String zone = report.definition.last(Option.TZ);
        settings.apply(new OptionValue(Option.TZ, List.of(zone.isEmpty() ? "Z" : zone)));
        boolean ofSets =
                asked.stream().anyMatch(value -> value.option == Option.OVERLAP || value.option == Option.COHORTS);
        for (OptionValue optionValue : asked) {
            refusePartsOfDays(optionValue);
            // The measures to sort by and to check are the report's.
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

    /** The report's question, ranked and compared as was asked. */
    private Query ranking(ReportDefinition definition, List<OptionValue> asked) {
        List<OptionValue> options = new ArrayList<>(asked);
        options.removeIf(value -> !Set.of(Option.NUMBER, Option.SORT, Option.MIN_COUNT, Option.FAIL_IF, Option.COMPARE)
                .contains(value.option));
        if (span.compare > 0) {
            // These bounds only let the question be built: the days are chosen already.
            options.add(new OptionValue(Option.SINCE, List.of(Period.DAY.label(0))));
            options.add(new OptionValue(Option.UNTIL, List.of(Period.DAY.label(0))));
        }
        return definition.queryWith(options);
    }

    /** Whether the day starts in the span that is so many seconds earlier than the one that was asked for. */
    private boolean isInSpan(int day, long earlier) {
        long start = (long) day * Period.SECONDS_PER_DAY + earlier;
        return start >= span.since && start <= span.until;
    }

    private void warnOfMissingDays() {
        if (span.compare == 0) {
            return;
        }
        long first = -Math.floorDiv(-span.firstSecond(), Period.SECONDS_PER_DAY);
        long last = Math.floorDiv(span.until - span.compare, Period.SECONDS_PER_DAY);
        long covered = days.keySet().stream()
                .filter(day -> isInSpan(day, span.compare))
                .count();
        if (covered < last - first + 1) {
            warnings.add("the tallies do not cover the earlier span, " + Day.label((int) first) + " to "
                    + Day.label((int) last) + ": they have " + covered
                    + " of its days, so the earlier counts may be too low");
        }
    }

    /** Fills {@link #days}, or refuses the span. Returns the definition that they share. */
    private ReportDefinition gather(Manifest manifest) {
        if (manifest.leftOut.containsKey(report.name)) {
            throw Failure.run(
                    report.name + " is left out: the logs have no field '" + manifest.leftOut.get(report.name) + "'");
        }
        SortedSet<Integer> dropped = new TreeSet<>();
        SortedSet<Integer> lacking = new TreeSet<>();
        SortedSet<Integer> different = new TreeSet<>();
        manifest.days.forEach((number, day) -> {
            Tallies tallies = day.tallies.get(report.name);
            if (!(isInSpan(number, 0) || isInSpan(number, span.compare)) || !report.definition.spans(number)) {
                return;
            }
            if (day.tallies.isEmpty() || (tallies != null && tallies.status == Tallies.Status.DROPPED)) {
                dropped.add(number);
            } else if (tallies == null || tallies.status == Tallies.Status.BEHIND) {
                lacking.add(number);
            } else {
                days.put(number, tallies);
                if (!tallies.definition.countsAs(report.definition)) {
                    different.add(number);
                }
            }
        });
        refuseIfAny(dropped, "were dropped by keep-days, or as damaged", "");
        String recompute = ", or compute them with logtally report, and --force if logs are gone";
        refuseIfAny(lacking, "lack lines or were never computed", recompute);
        if (different.isEmpty()) {
            return report.definition;
        }
        ReportDefinition earlier = requireNonNull(days.get(different.first())).definition;
        if (!days.values().stream().allMatch(tallies -> tallies.definition.countsAs(earlier))) {
            refuseIfAny(different, "come from a different definition of the report", recompute);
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

    private void rank() throws IOException {
        Map<String, List<Supplier<LineCursor>>> periods = new TreeMap<>();
        days.forEach((day, tallies) -> {
            if (isInSpan(day, 0)) {
                addDay(periods, day, tallies, false);
            }
            if (span.compare > 0 && isInSpan(day, span.compare)) {
                addDay(periods, day + (int) (span.compare / Period.SECONDS_PER_DAY), tallies, true);
            }
        });
        for (List<Supplier<LineCursor>> period : periods.values()) {
            try (RunFile scratch = new RunFile(resources.tempDir);
                    LineCursor lines = merged(period, scratch)) {
                boolean regroups = !span.by.isEmpty();
                Reducer.reduceCombined(query, regroups ? RollupLines.regrouped(lines, question) : lines, ranker);
            }
        }
    }

    private void addDay(Map<String, List<Supplier<LineCursor>>> periods, int day, Tallies tallies, boolean earlier) {
        String period = query.period.label(day);
        periods.computeIfAbsent(period, unused -> new ArrayList<>()).add(() -> {
            LineCursor lines = filter.read(store, tallies, ShuffleLine.prefix(0, period));
            return span.compare == 0 ? lines : RollupLines.ofSpan(lines, query, earlier);
        });
    }

    static LineCursor merged(List<Supplier<LineCursor>> all, RunFile scratch) throws IOException {
        if (all.size() <= DAYS_AT_ONCE) {
            List<LineCursor> cursors = new ArrayList<>();
            all.forEach(day -> cursors.add(day.get()));
            return new CombinedLines(MergedLines.of(cursors));
        }
        List<RunFile.Run> steps = new ArrayList<>();
        for (int from = 0; from < all.size(); from += DAYS_AT_ONCE) {
            try (LineCursor step = merged(all.subList(from, Math.min(all.size(), from + DAYS_AT_ONCE)), scratch)) {
                steps.add(scratch.write(step));
            }
        }
        return new CombinedLines(scratch.merge(steps));
    }

    /** Values are stored under their keys, and must be sorted anew to bring the sets of each together. */
    private void countSets() throws IOException {
        try (LineSorter sorter = new LineSorter(resources.memory / 2, resources.tempDir)) {
            for (Map.Entry<Integer, Tallies> day : days.entrySet()) {
                try (LineCursor lines =
                        filter.read(store, day.getValue(), ShuffleLine.prefix(0, query.period.label(day.getKey())))) {
                    RollupLines.addToSets(lines, question, sorter::add);
                }
            }
            Reducer.reduce(List.of(query), sorter.sorted(), ranker, ranker::pass);
        }
    }

    /** Writes the rows, which can be done once. */
    public void write(RowSink sink) throws IOException {
        sink.accounts(summary);
        warnings.addAll(Rows.write(query, ranked(), 0, resources.tempDir, resources.width, sink).warnings);
    }

    /** {@link RankedLine}s, which can be read once. */
    public LineCursor ranked() {
        return ranker.sorted();
    }

    @Override
    public void close() throws IOException {
        ranker.close();
    }
}
