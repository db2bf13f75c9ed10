package logtally.nightly.query;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import logtally.core.query.Query;
import logtally.job.Resources;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.state.Tallies;
import logtally.reducer.RaisedAlarm;
import logtally.reducer.Rows;

/** Checks a report's {@code fail-if} against one day. */
public final class DayAlarms {
    /** An alarm that holds for a huge value is an upper limit, which can be checked before the day has ended. */
    private static final BigDecimal HUGE = BigDecimal.valueOf(Long.MAX_VALUE);

    private DayAlarms() {}

    /** An alarm about too little, such as {@code count<100}, waits until the day is finished. */
    static List<RaisedAlarm> raised(History history, String report, Tallies tallies, LocalDate day) throws IOException {
        ReportDefinition definition = tallies.definition;
        boolean finished = day.isBefore(history.manifest.timeOf(definition).toLocalDate());
        if (tallies.lines == 0) {
            return finished && definition.spans((int) day.toEpochDay()) ? withNoLines(definition) : List.of();
        }
        TallyQuery query = new TallyQuery(report, definition, List.of(day));
        query.number = 1;
        query.alarms.addAll(definition.query().alarms);
        query.alarms.removeIf(alarm -> !finished && !alarm.holdsFor(HUGE));
        return history.tallies.write(query, new FirstRows(0));
    }

    /** A day with no lines has no keys to check, so the alarms are tried on its total, as if the report had no key. */
    public static List<RaisedAlarm> withNoLines(ReportDefinition definition) throws IOException {
        Query.Builder total = new Query.Builder();
        total.countAsked = true;
        total.measures.addAll(definition.query().measures);
        total.alarms.addAll(definition.query().alarms);
        return Rows.write(total.build(), () -> null, 0, new Resources().tempDir, 1, new FirstRows(0)).alarms;
    }
}
