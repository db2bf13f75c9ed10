package logtally.core.query;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The queries of a run that read lines in the same way, and so share one dialect for each file. */
public final class QueryGroup {
    public final Parsing parsing;

    /** By their index in the run. */
    public final SortedMap<Integer, Query> queries = new TreeMap<>();

    private QueryGroup(Parsing parsing) {
        this.parsing = parsing;
    }

    /** The same groups in the same order in every process. */
    public static List<QueryGroup> of(List<Query> queries) {
        List<QueryGroup> groups = new ArrayList<>();
        for (int index = 0; index < queries.size(); index++) {
            Query query = queries.get(index);
            groupFor(query, groups).queries.put(index, query);
        }
        return groups;
    }

    private static QueryGroup groupFor(Query query, List<QueryGroup> groups) {
        Parsing parsing = query.isAboutLines() ? query.parsing.asLines() : query.parsing;
        for (QueryGroup group : groups) {
            if (group.parsing.equals(parsing)) {
                return group;
            }
        }
        QueryGroup group = new QueryGroup(parsing);
        groups.add(group);
        return group;
    }

    public Set<String> fieldsUsed() {
        Set<String> used = new LinkedHashSet<>();
        for (Query query : queries.values()) {
            used.addAll(query.fieldsUsed());
        }
        return used;
    }

    /** The list files of all its queries. Each query may need any of them, since they share their {@code --let}s. */
    public Map<String, SideFile> listFiles() {
        Map<String, SideFile> files = new TreeMap<>();
        for (Query query : queries.values()) {
            files.putAll(query.listFiles);
        }
        return files;
    }

    /**
     * Whether an export writes the time of each record that has one. Unlike {@link #needsTime}, this rejects no record.
     */
    public boolean exportsTime() {
        Export export = queries.values().iterator().next().export;
        return export != null && export.wantsTime();
    }

    public boolean needsTime() {
        for (Query query : queries.values()) {
            if (query.needsTime()) {
                return true;
            }
        }
        return false;
    }
}
