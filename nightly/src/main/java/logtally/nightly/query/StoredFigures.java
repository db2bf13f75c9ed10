package logtally.nightly.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.job.Resources;
import logtally.nightly.config.Report;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.Tallies;
import logtally.nightly.state.TallyStore;

/**
 * A day's totals and hourly counts, which the manifest itself holds. So the index page opens no tally files, and still
 * has these numbers once the files are dropped.
 */
public final class StoredFigures {
    private StoredFigures() {}

    /** Sets {@link Tallies#figures} wherever this run has changed tallies that have any. */
    public static void update(Manifest manifest, TallyStore store, Resources resources) throws IOException {
        TallyReader reader = new TallyReader(manifest, store, resources);
        for (Map.Entry<Integer, Day> day : manifest.days.entrySet()) {
            for (Map.Entry<String, Tallies> entry : day.getValue().tallies.entrySet()) {
                Tallies tallies = entry.getValue();
                if (tallies.revision > manifest.number
                        && (entry.getKey().equals(Report.HOURS) || isOneRow(tallies.definition.query()))) {
                    tallies.figures.clear();
                    TallyQuery all = new TallyQuery(
                            entry.getKey(), tallies.definition, List.of(LocalDate.ofEpochDay(day.getKey())));
                    all.number = 0;
                    reader.rows(all, DayFacts.HOURS).forEach(row -> note(row, tallies));
                }
            }
        }
    }

    private static boolean isOneRow(Query query) {
        return query.keyColumns() == 0 && query.by.isEmpty();
    }

    private static void note(Row row, Tallies tallies) {
        if (!row.key.isEmpty()) {
            tallies.figures.put(new String(row.key.get(0), UTF_8), Long.toString(row.count));
        }
        for (int index = 0; index < row.measures.size(); index++) {
            String value = row.measures.get(index);
            if (value != null) {
                tallies.figures.put(
                        tallies.definition.query().measures.get(index).toString(), value);
            }
        }
    }

    /**
     * Bytes and clients come from a report with no key that counted every line of the day. A report with another clock
     * than the hours is passed over, since its day holds other lines.
     */
    static void fill(Day day, DayFacts facts) {
        Tallies hours = day.tallies.get(Report.HOURS);
        List<Tallies> sameDay = new ArrayList<>();
        for (Tallies tallies : day.tallies.values()) {
            if (hours == null || tallies.definition.clock().equals(hours.definition.clock())) {
                sameDay.add(tallies);
                facts.requests = Math.max(facts.requests, tallies.lines);
            }
        }
        for (int hour = 0; hours != null && hour < DayFacts.HOURS; hour++) {
            facts.hours[hour] = Long.parseLong(hours.figures.getOrDefault(StoredKeys.hourField(hour), "0"));
        }
        for (Tallies tallies : sameDay) {
            if (tallies.lines == facts.requests) {
                String bytes = tallies.figures.get("sum:bytes");
                String clients = tallies.figures.getOrDefault("distinct:client", tallies.figures.get("uniques:client"));
                facts.bytes = bytes == null ? facts.bytes : new BigDecimal(bytes);
                facts.clients = clients == null ? facts.clients : Long.valueOf(clients);
            }
        }
    }
}
