package logtally.formats.read;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object that an export puts around its records. One with any other member is a record that holds an array. */
final class JsonWrapper {
    static final JsonWrapper NONE = new JsonWrapper("", "", "");

    /** What any API may say about a page of results. */
    private static final Set<String> PAGING = Set.copyOf(words("nextToken NextToken nextPageToken nextLink"
            + " @odata.context @odata.nextLink @odata.count ResponseMetadata"));

    private static final List<JsonWrapper> ALL = List.of(
            // CloudTrail; Azure Monitor.
            new JsonWrapper("Records", "", ""),
            new JsonWrapper("records", "", ""),
            // aws logs filter-log-events and get-log-events; aws cloudtrail lookup-events.
            new JsonWrapper("events", "", "searchedLogStreams nextForwardToken nextBackwardToken"),
            new JsonWrapper("Events", "", ""),
            // A subscription to CloudWatch Logs.
            new JsonWrapper("logEvents", "messageType owner logGroup logStream", "subscriptionFilters policyLevel"),
            // Google's entries.list; Azure's REST API; kubectl get -o json.
            new JsonWrapper("entries", "", ""),
            new JsonWrapper("value", "", ""),
            new JsonWrapper("items", "", "apiVersion kind metadata"),
            // Elasticsearch.
            new JsonWrapper(
                    "hits hits",
                    "",
                    "took timed_out terminated_early num_reduce_phases _shards _clusters _scroll_id pit_id"
                            + " aggregations suggest"),
            // OpenTelemetry's OTLP.
            new JsonWrapper("resourceLogs scopeLogs logRecords", "resource scope", ""));

    /** The members that lead to the records, from the outside in. */
    final List<String> path;
    /** Members on the way that say something of each record after them, and so are copied into it. */
    final List<String> inherited;

    private final List<String> others;

    private JsonWrapper(String path, String inherited, String others) {
        this.path = words(path);
        this.inherited = words(inherited);
        this.others = words(others);
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }

    /** The wrapper whose records lie under a member of this name, or null. */
    static @Nullable JsonWrapper under(String name) {
        for (JsonWrapper wrapper : ALL) {
            if (wrapper.path.get(0).equals(name)) {
                return wrapper;
            }
        }
        return null;
    }

    /** Whether the outermost object may have such a member. */
    boolean allows(String name) {
        return path.get(0).equals(name) || inherited.contains(name) || others.contains(name) || PAGING.contains(name);
    }
}
