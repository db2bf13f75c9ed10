package logtally.nightly.query;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import logtally.core.Printable;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.formats.write.OutputFormat;
import logtally.nightly.config.ReportDefinition;
import org.jspecify.annotations.Nullable;

/** What the pages know of one report, as the config defines it today. */
public final class ShownReport {
    private static final String HOUR = "hour";

    /** Also the directory of its result files, beside the pages. */
    public final String name;

    public final String title;
    public final Query query;
    final ReportDefinition definition;
    /** What a condition calls each field of its keys. A group's fields come first. */
    public final List<String> keyNames;

    public final OutputFormat format;
    /** Why it is left out, as in {@code the logs have no field "duration"}; null if it is not. */
    public final @Nullable String leftOut;

    ShownReport(String name, ReportDefinition definition, @Nullable String leftOut) {
        this.name = name;
        this.definition = definition;
        this.leftOut = leftOut;
        title = Printable.of(definition.title);
        query = definition.query();
        keyNames = KeyFilter.namesOf(query);
        format = definition.format();
    }

    /** The report as it is defined, over days that have its tallies. */
    public TallyQuery over(Collection<LocalDate> days) {
        return new TallyQuery(name, definition, days);
    }

    public boolean endsWithHour() {
        return query.by.isEmpty()
                && !keyNames.isEmpty()
                && keyNames.get(keyNames.size() - 1).equals(HOUR);
    }

    /** Whether this report counts the lines of the other, by the same key and then the hour. */
    public boolean addsHourTo(ShownReport other) {
        return endsWithHour()
                && query.measures.isEmpty()
                && keyNames.subList(0, keyNames.size() - 1).equals(other.keyNames)
                && query.parsing.equals(other.query.parsing)
                && filters().equals(other.filters());
    }

    /** The measure that ranks its rows; null if their lines or keys do. */
    public @Nullable Measure ranking() {
        return query.sort < 0 ? null : query.measures.get(query.sort);
    }

    /** Which lines it counts, as the options would say it. */
    public List<String> filters() {
        List<String> filters = new ArrayList<>();
        query.wheres.forEach(where -> filters.add(where.toString()));
        query.greps.forEach(pattern -> filters.add("grep " + pattern));
        query.vgreps.forEach(pattern -> filters.add("vgrep " + pattern));
        query.seds.forEach(sed -> filters.add("sed " + sed.pattern + " → " + sed.template));
        filters.replaceAll(Printable::of);
        return filters;
    }
}
