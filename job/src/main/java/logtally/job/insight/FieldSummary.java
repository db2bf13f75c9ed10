package logtally.job.insight;

import java.util.List;
import logtally.core.measure.MeasureKind;
import logtally.core.result.Row;

/** What {@code describe} tells of one field. */
public final class FieldSummary {
    /** The measures of a numeric field. */
    public static final List<String> MEASURES = List.of("min", "p50", "p95", "p99", "max");

    /** With more different values than this for each record that has one, a field is an id, and groups nothing. */
    private static final double MOST_DISTINCT_SHARE = 0.5;

    public final String name;

    /** How many records have a value, and how many different ones there are. Both are exact. */
    public final long filled;

    public final long distinct;

    /** The commonest values, each a key of one field. */
    public final List<Row> top;

    /** For a field of numbers, each of {@link #MEASURES} as it prints; else empty. */
    public final List<String> numbers;

    FieldSummary(String name, PassQuery values, List<String> numbers) {
        this.name = name;
        filled = values.group.lines;
        distinct = values.group.keys;
        top = values.rows;
        this.numbers = numbers;
    }

    /** Whether the percentiles come from a sketch, and so are within 1%. */
    public boolean isEstimated() {
        return !numbers.isEmpty() && distinct > MeasureKind.MAX_EXACT_PERCENTILE_VALUES;
    }

    /** Whether its top values would tell something: it is no constant, no id and no amount. */
    public boolean isUsefulKey() {
        return distinct > 1 && distinct <= Math.max(top.size(), filled * MOST_DISTINCT_SHARE) && !isEstimated();
    }
}
