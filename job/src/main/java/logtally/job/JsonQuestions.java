package logtally.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import logtally.core.input.Reading;
import logtally.core.query.Query;

/** Which questions are about the records of a JSON document. Those by numbers, or of whole lines, are about its lines. */
public final class JsonQuestions {
    private JsonQuestions() {}

    /** One pass serves all the queries, so a document is read as records if any of them asks for that. */
    public static Reading readingFor(List<Query> queries, Reading reading) {
        Set<String> fields = new TreeSet<>();
        boolean asRecords = false;
        for (Query query : queries) {
            if (asksForRecords(query)) {
                asRecords = true;
                fields.addAll(namesIn(query));
            }
        }
        return asRecords ? reading.withJsonRecords(List.copyOf(fields)) : reading;
    }

    private static boolean asksForRecords(Query query) {
        String format = query.parsing.logFormat;
        if (format != null) {
            return format.strip().equalsIgnoreCase("json");
        }
        for (String name : namesIn(query)) {
            if (Query.isNumber(name)) {
                return false;
            }
        }
        return query.usesFormat();
    }

    private static List<String> namesIn(Query query) {
        List<String> names = new ArrayList<>(query.fieldsUsed());
        names.addAll(query.parsing.aliases.values());
        return names;
    }
}
