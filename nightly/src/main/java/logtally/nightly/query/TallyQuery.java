package logtally.nightly.query;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import logtally.core.query.Alarm;
import logtally.core.query.Condition;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.query.SideFile;
import logtally.nightly.config.ReportDefinition;
import org.jspecify.annotations.Nullable;

/** A question about one report's stored tallies. It starts out as the report itself, over some days taken together. */
public final class TallyQuery {
    public final String report;
    /** How the tallies were counted, which says what their keys and measures are. */
    public final ReportDefinition definition;
    /** Each must have tallies of the report. */
    public final NavigableSet<LocalDate> days;

    /** To compare: the days that {@link #days} are set against, which lie {@link #daysEarlier} before them. */
    public final NavigableSet<LocalDate> earlierDays = new TreeSet<>();
    /** 0 for no comparison. */
    public int daysEarlier;

    /** Conditions on the fields of the keys. */
    public final List<Condition> wheres = new ArrayList<>();
    /** The files of their lists, by their paths as written. */
    public final Map<String, SideFile> listFiles = new TreeMap<>();
    /** If set, only these keys are read. They are spelled as {@link StoredKeys} does. */
    public @Nullable List<String> keys;

    public Period period = Period.ALL;
    /** Empty for the report's own groups. */
    public final List<String> by = new ArrayList<>();

    public @Nullable SetQuestion sets;

    // These mean what they do in a Query.
    public int sort;
    public long number;
    public long minCount;
    public final List<Alarm> alarms = new ArrayList<>();

    public TallyQuery(String report, ReportDefinition definition, Collection<LocalDate> days) {
        this.report = report;
        this.definition = definition;
        this.days = new TreeSet<>(days);
        rankAs(definition.query());
    }

    void rankAs(Query ranked) {
        sort = ranked.sort;
        number = ranked.number;
        minCount = ranked.minCount;
    }

    /** Lists just these keys, however few their lines. */
    public TallyQuery only(List<String> someKeys) {
        keys = someKeys;
        number = 0;
        minCount = Math.min(minCount, 1);
        return this;
    }

    /** Sets each of the days against the one that is so many days earlier. */
    public TallyQuery against(int shift) {
        daysEarlier = shift;
        days.forEach(day -> earlierDays.add(day.minusDays(shift)));
        return this;
    }
}
