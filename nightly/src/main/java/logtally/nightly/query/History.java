package logtally.nightly.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.formats.storage.Storages;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.nightly.config.Config;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.config.Reports;
import logtally.nightly.state.Day;
import logtally.nightly.state.Log;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.nightly.state.Tallies;
import logtally.nightly.state.TallyStore;
import logtally.reducer.RaisedAlarm;
import org.jspecify.annotations.Nullable;

/** One commit of a config's state, for reading. It takes no lock, so its tallies may go once it is outdated. Safe for many threads. */
public final class History {
    public final Config config;
    public final TallyReader tallies;

    final Manifest manifest;

    private final String configName;
    private final Map<Tallies, List<RaisedAlarm>> alarms = new ConcurrentHashMap<>();
    private final List<ShownReport> reports = new ArrayList<>();
    private final NavigableMap<LocalDate, DayFacts> facts = new TreeMap<>();

    /** {@code configName} is what the commands on the pages call the config. */
    public History(Config config, String configName, Manifest manifest, TallyStore store) {
        this.config = config;
        this.manifest = manifest;
        this.configName = configName;
        tallies = new TallyReader(manifest, store, config.settings.resources);
        manifest.reports.forEach(this::addReport);

        manifest.days.forEach((number, day) -> {
            if (manifest.isShown(number)) {
                facts.put(LocalDate.ofEpochDay(number), factsOf(number, day));
            }
        });
        manifest.logs.stream().sorted(Comparator.comparing(log -> log.name)).forEach(this::addLogDays);
    }

    /** The newest commit. */
    public static History open(Config config, String configName) {
        while (true) {
            State state = new State(config.platform.storage, config.output);
            try {
                return new History(config, configName, state.read(), state.store);
            } catch (Failure failure) {
                // A run may have committed, and removed this manifest, since the directory was listed.
                if (new State(config.platform.storage, config.output).newest() == state.newest()) {
                    throw failure;
                }
            }
        }
    }

    /** Whether a run has committed since. A reader that fails then should open the newest commit and start again. */
    public boolean isOutdated() {
        return new State(config.platform.storage, config.output).newest() != manifest.number;
    }

    /** The answer of {@code logtally rollup} with these options. */
    public Rollup rollup(String report, List<OptionValue> options, Clock clock) throws IOException {
        Report named = Reports.named(report, config.reports, configName);
        if (manifest.number == 0) {
            throw Failure.run(Storages.nameOf(config.output) + " has no tallies yet; run logtally report first");
        }
        RollupOptions asked = new RollupOptions(named, options, this, clock);
        Rollup answer = tallies.open(asked.query);
        answer.warnings.addAll(0, asked.warnings);
        return answer;
    }

    private void addReport(String name, ReportDefinition definition) {
        if (!name.equals(Report.HOURS)) {
            String field = manifest.leftOut.get(name);
            String why = field == null ? null : whyLacking(field, definition);
            reports.add(new ShownReport(name, definition, why));
        }
    }

    private static String whyLacking(String field, ReportDefinition definition) {
        boolean needsGeoip = List.of("country", "region", "city", "asn", "org").contains(field);
        return needsGeoip && definition.last(Option.GEOIP).isEmpty()
                ? "the config names no geoip database"
                : "the logs have no field \"" + field + "\"";
    }

    private DayFacts factsOf(int number, Day day) {
        DayFacts known = new DayFacts();
        StoredFigures.fill(day, known);
        for (ShownReport report : reports) {
            Tallies stored = day.tallies.get(report.name);
            if (report.leftOut != null) {
                continue;
            }
            if (stored == null) {
                known.leftOut.put(report.name, "some of this day's logs were gone when it was added");
            } else if (stored.status == Tallies.Status.DROPPED && !day.isDropped()) {
                known.leftOut.put(report.name, "its tallies of this day were dropped");
            } else if (!stored.definition.countsAs(report.definition)) {
                known.leftOut.put(report.name, "it has changed since, and this day was not computed again");
            } else {
                known.totals.put(report.name, new DayFacts.Total(stored, report.definition.spansAllOf(number)));
                if (stored.status == Tallies.Status.BEHIND) {
                    known.warnings.add(
                            "The report " + report.name + " lacks lines that came while it was not being computed.");
                }
            }
        }
        return known;
    }

    private void addLogDays(Log log) {
        String lasting = LogNames.lasting(log.name);
        log.days.forEach((day, logDay) -> {
            DayFacts known = facts.get(LocalDate.ofEpochDay(day));
            if (known != null) {
                known.files.add(log.name);
                known.logs.add(lasting);
                known.rejected += logDay.rejected;
                for (String reject : logDay.rejects) {
                    if (known.rejects.size() < LineCounts.REJECTS_KEPT) {
                        known.rejects.add(log.name + ", " + reject);
                    }
                }
            }
        });
    }

    /** In the order of the config. */
    public List<ShownReport> reports() {
        return reports;
    }

    /** The days that have a page. */
    public NavigableSet<LocalDate> days() {
        return facts.navigableKeySet();
    }

    public DayFacts facts(LocalDate day) {
        return requireNonNull(facts.get(day));
    }

    /** Null for a day with no page. */
    public @Nullable DayFacts factsIfAny(LocalDate day) {
        return facts.get(day);
    }

    /** Those of some days on which the report's keys can be read. */
    public List<LocalDate> withTallies(ShownReport report, Collection<LocalDate> days) {
        return days.stream()
                .filter(day -> facts.containsKey(day) && facts(day).hasTallies(report))
                .collect(toList());
    }

    /** Whether the report has the complete tallies of every earlier day that the logs had lines in. */
    public boolean hasEveryDayBefore(ShownReport report, LocalDate day) {
        return manifest.days.headMap((int) day.toEpochDay()).keySet().stream()
                .map(number -> facts.get(LocalDate.ofEpochDay(number)))
                .allMatch(known -> known != null && known.hasTallies(report) && known.isComplete(report));
    }

    /** Whether the logs had lines in a day that was already too old for {@code keep-days}. */
    public boolean hasDaysWithoutPages() {
        return manifest.days.values().stream().anyMatch(day -> day.tallies.isEmpty());
    }

    /** The report's lines over days that it has. */
    public long linesOf(ShownReport report, Collection<LocalDate> days) {
        return days.stream()
                .mapToLong(day -> requireNonNull(facts(day).totals.get(report.name)).lines)
                .sum();
    }

    /** The report that counts the same lines by the same key and the hour, and has tallies of all the days; or null. */
    public @Nullable ShownReport byHour(ShownReport report, Collection<LocalDate> days) {
        return reports.stream()
                .filter(other ->
                        other.addsHourTo(report) && withTallies(other, days).size() == days.size())
                .findFirst()
                .orElse(null);
    }

    /** Whether none of the days has tallies left, so that only the pages that were written earlier have their rows. */
    public boolean areDropped(List<LocalDate> days) {
        return days.stream().allMatch(day -> dayOf(day).isDropped());
    }

    /** When the logs were last read, on the clock of the days. */
    public LocalDateTime asOf() {
        return reports.isEmpty() ? LocalDateTime.MAX : manifest.timeOf(reports.get(0).definition);
    }

    /** Whether the day had not ended when the logs were last read. */
    public boolean isRunning(LocalDate day) {
        return !day.isBefore(asOf().toLocalDate());
    }

    /** How many of the day's hours had ended when the logs were last read. */
    public int hoursEnded(LocalDate day) {
        return !isRunning(day) ? DayFacts.HOURS : day.equals(asOf().toLocalDate()) ? asOf().getHour() : 0;
    }

    /** The last finished day with lines or, if none has finished, the first that is running. Null with no days. */
    public @Nullable LocalDate leadingDay() {
        LocalDate finished = days().lower(asOf().toLocalDate());
        return finished != null || facts.isEmpty() ? finished : facts.firstKey();
    }

    /** Whether the report puts each line in the same day and hour as {@link DayFacts#hours} does. */
    public boolean hasClockOfDays(ShownReport report) {
        return report.definition.clock().equals(reports.get(0).definition.clock());
    }

    /** The zone that the days are in; null if they are as the logs wrote them. */
    public @Nullable ZoneId zone() {
        return reports.isEmpty() ? null : reports.get(0).query.parsing.zone;
    }

    /** The alarms of a report that hold on a day for which it has tallies. */
    public List<RaisedAlarm> alarms(String report, LocalDate day) throws IOException {
        Tallies stored = requireNonNull(dayOf(day).tallies.get(report));
        if (stored.definition.query().alarms.isEmpty() || stored.status == Tallies.Status.DROPPED) {
            return List.of();
        }
        if (!alarms.containsKey(stored)) {
            alarms.put(stored, DayAlarms.raised(this, report, stored, day));
        }
        return requireNonNull(alarms.get(stored));
    }

    private Day dayOf(LocalDate day) {
        return requireNonNull(manifest.days.get((int) day.toEpochDay()));
    }

    public String configName() {
        return configName;
    }
}
