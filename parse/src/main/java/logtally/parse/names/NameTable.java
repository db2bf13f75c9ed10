package logtally.parse.names;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.query.Query;
import logtally.core.toml.TomlSection;
import org.jspecify.annotations.Nullable;

/** The {@code [names]} of one format, and the records that they hold for. */
public final class NameTable {
    static final String TIME = "time";

    /** A record is of the format if it has any of these. If there are none, every record is. */
    final List<String> telling;

    final @Nullable String timeFormat;
    final @Nullable ZoneId zone;

    private final Map<String, List<NameSource>> sources;

    public NameTable(TomlSection names, List<String> telling, @Nullable String timeFormat, @Nullable ZoneId zone) {
        sources = sourcesIn(names);
        this.telling = telling;
        this.timeFormat = timeFormat;
        this.zone = zone;
    }

    private static Map<String, List<NameSource>> sourcesIn(TomlSection names) {
        Map<String, List<NameSource>> sources = new LinkedHashMap<>();
        for (String name : names.keys()) {
            if (Query.isNumber(name) || name.startsWith(NameMapper.RAW)) {
                throw names.wrong(name, "'" + name + "' means a field as it is written; choose another name");
            }
            List<NameSource> ways = new ArrayList<>();
            for (TomlSection way : names.tables(name, NameSource.FIELD)) {
                ways.add(new NameSource(way));
            }
            sources.put(name, ways);
        }
        return sources;
    }

    /** With {@code path} and {@code query} where there is a {@code url}. */
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        for (String name : sources.keySet()) {
            names.addAll(name.equals("url") ? List.of(name, "path", "query") : List.of(name));
        }
        return names;
    }

    /** The best first. */
    List<NameSource> sourcesOf(String name) {
        return sources.getOrDefault(name, List.of());
    }

    /** Whether a record with these fields of its own is of the format. */
    public boolean isToldBy(Collection<String> ownNames) {
        return telling.isEmpty() || !Collections.disjoint(ownNames, telling);
    }

    /** Refuses a name whose source is no field of a format with fixed fields. */
    public void check(OwnFields record) {
        sources.values().forEach(ways -> ways.forEach(way -> way.check(record)));
    }
}
