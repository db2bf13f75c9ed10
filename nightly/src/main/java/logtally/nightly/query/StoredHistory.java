package logtally.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.account.LineCounts;
import logtally.core.result.Row;
import logtally.job.options.Option;
import logtally.reducer.RaisedAlarm;
import logtally.report.config.Config;
import logtally.report.config.Report;
import logtally.report.config.ReportDefinition;
import logtally.report.page.DayFacts;
import logtally.report.page.ErrorReports;
import logtally.report.page.History;
import logtally.report.page.ShownReport;
import logtally.report.state.Day;
import logtally.report.state.Log;
import logtally.report.state.Manifest;
import logtally.report.state.Tallies;
import logtally.report.state.TallyStore;

/** A committed manifest and its tallies, as the pages see them. Safe for many threads. */
final class StoredHistory implements History {
    private final Manifest manifest;
    private final String site;
    private final String configName;
    private final Map<Tallies, List<RaisedAlarm>> alarms = new ConcurrentHashMap<>();
    final StoredRows rows;

    private final List<ShownReport> reports = new ArrayList<>();
    private final NavigableMap<LocalDate, DayFacts> facts = new TreeMap<>();

    StoredHistory(Config config, String configName, Manifest manifest, TallyStore store) {
        this.manifest = manifest;
        this.configName = configName;
        site = config.site;
        rows = new StoredRows(store, config.settings.resources);
        manifest.reports.forEach(this::addReport);
        ErrorReports errors = new ErrorReports(reports);
        manifest.days.forEach((number, day) -> {
            if (manifest.isShown(number)) {
                DayFacts known = factsOf(day);
                known.errors = errors.of(known);
                facts.put(LocalDate.ofEpochDay(number), known);
            }
        });
        manifest.logs.stream().sorted(Comparator.comparing(log -> log.name)).forEach(this::addLogDays);
    }

    private void addReport(String name, ReportDefinition definition) {
        if (!name.equals(Report.HOURS)) {
            String field = manifest.leftOut.get(name);
            String why = field == null ? null : whyLacking(field, definition);
            reports.add(new ShownReport(
                    name,
                    definition.title,
                    definition.query(),
                    KeyFilter.namesOf(definition.query()),
                    definition.format(),
                    why));
        }
    }

    private static String whyLacking(String field, ReportDefinition definition) {
        boolean needsGeoip = List.of("country", "region", "city", "asn", "org").contains(field);
        return needsGeoip && definition.last(Option.GEOIP).isEmpty()
                ? "the config names no geoip database"
                : "the logs have no field \"" + field + "\"";
    }

    private DayFacts factsOf(Day day) {
        DayFacts known = new DayFacts();
        StoredFigures.fill(day, known);
        for (ShownReport report : reports) {
            Tallies tallies = day.tallies.get(report.name);
            if (report.leftOut != null) {
                continue;
            }
            if (tallies == null) {
                known.leftOut.put(report.name, "some of this day's logs were gone when it was added");
            } else if (tallies.status == Tallies.Status.DROPPED && !day.isDropped()) {
                known.leftOut.put(report.name, "its tallies of this day were dropped");
            } else if (!tallies.definition.countsAs(requireNonNull(manifest.reports.get(report.name)))) {
                known.leftOut.put(report.name, "it has changed since, and this day was not computed again");
            } else {
                known.totals.put(report.name, new DayFacts.Total(tallies.lines, tallies.keys));
                if (tallies.status != Tallies.Status.DROPPED) {
                    known.tallied.add(report.name);
                }
                if (tallies.status == Tallies.Status.BEHIND) {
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

    @Override
    public List<ShownReport> reports() {
        return reports;
    }

    @Override
    public NavigableSet<LocalDate> days() {
        return facts.navigableKeySet();
    }

    @Override
    public DayFacts facts(LocalDate day) {
        return requireNonNull(facts.get(day));
    }

    @Override
    public String site() {
        return site;
    }

    @Override
    public String configName() {
        return configName;
    }

    @Override
    public List<Row> top(ShownReport report, List<LocalDate> days, int limit) throws IOException {
        return rows.top(report.query, talliesOf(report, days), limit);
    }

    @Override
    public Map<String, Row> rowsOf(ShownReport report, List<LocalDate> days, Collection<String> keys)
            throws IOException {
        return rows.rowsOf(report, talliesOf(report, days), keys);
    }

    @Override
    public long[] counts(ShownReport report, LocalDate day, List<String> keys) throws IOException {
        return rows.counts(talliesOf(report, day), keys);
    }

    @Override
    public long[] hours(ShownReport report, LocalDate day) throws IOException {
        return rows.hours(talliesOf(report, day));
    }

    @Override
    public List<RaisedAlarm> alarms(ShownReport report, LocalDate day) throws IOException {
        return alarmsOf(talliesOf(report, day));
    }

    List<RaisedAlarm> alarmsOf(Tallies tallies) throws IOException {
        if (tallies.definition.query().alarms.isEmpty() || tallies.status == Tallies.Status.DROPPED) {
            return List.of();
        }
        if (!alarms.containsKey(tallies)) {
            alarms.put(tallies, rows.alarms(tallies));
        }
        return requireNonNull(alarms.get(tallies));
    }

    private List<Tallies> talliesOf(ShownReport report, List<LocalDate> days) {
        return days.stream().map(day -> talliesOf(report, day)).collect(toList());
    }

    private Tallies talliesOf(ShownReport report, LocalDate day) {
        return requireNonNull(requireNonNull(manifest.days.get((int) day.toEpochDay()))
                .tallies
                .get(report.name));
    }
}
