package logtally.report.page;

import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import logtally.core.result.Row;
import logtally.reducer.RaisedAlarm;
import org.jspecify.annotations.Nullable;

/**
 * All that the pages may know: a read-only view of the stored state. Rows and counts cost reading, and are asked only of
 * days for which {@link DayFacts#hasTallies} holds. A key is as {@link StoredKeys} spells it.
 */
public interface History {
    /** What the pages call the site whose logs these are. */
    String site();

    /** The config's name, for the commands that the pages show. */
    String configName();

    /** Every report of the config, in the order in which the pages show them. */
    List<ShownReport> reports();

    /** The days that have a page. */
    NavigableSet<LocalDate> days();

    /** The facts of one of {@link #days}. */
    DayFacts facts(LocalDate day);

    /** The first rows over some days together, ranked as the report ranks them, however few its result files have. */
    List<Row> top(ShownReport report, List<LocalDate> days, int limit) throws IOException;

    /** The rows of some keys over some days together, by key. One with no lines has none. */
    Map<String, Row> rowsOf(ShownReport report, List<LocalDate> days, Collection<String> keys) throws IOException;

    /** The lines of each of the keys. */
    long[] counts(ShownReport report, LocalDate day, List<String> keys) throws IOException;

    /** The lines in each hour, for a report that {@link ShownReport#endsWithHour}. */
    long[] hours(ShownReport report, LocalDate day) throws IOException;

    /** Those of the report that hold on the day. */
    List<RaisedAlarm> alarms(ShownReport report, LocalDate day) throws IOException;

    /** Null for a day with no page. */
    default @Nullable DayFacts factsIfAny(LocalDate day) {
        return days().contains(day) ? facts(day) : null;
    }

    /** The zone that the days are in; null if they are as the logs wrote them. */
    default @Nullable ZoneId zone() {
        return reports().isEmpty() ? null : reports().get(0).query.parsing.zone;
    }
}
