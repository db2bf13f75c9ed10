package logtally.formats.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logtally.core.measure.MeasureKind;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import org.jspecify.annotations.Nullable;

/** The names of a result's columns. No two are the same. */
public final class Columns {
    static final String RANK = "rank";
    /** Where {@link Row#measures} has the change, with {@code --compare}. */
    private static final int CHANGE = 1;

    private static final Set<MeasureKind> COUNTS = Set.of(MeasureKind.COUNT, MeasureKind.DISTINCT, MeasureKind.UNIQUES);

    /** As {@code day} or {@code hour}; null without {@code --per}, and for sets, whose names hold the period. */
    public final @Nullable String period;
    /** One for each of {@link RowGroup#values}. */
    public final List<String> groups = new ArrayList<>();
    /** One for each of {@link Row#key}. */
    public final List<String> keys = new ArrayList<>();
    /** One for each of {@link Row#measures}. */
    public final List<String> measures = new ArrayList<>();

    /** Those of the measures that are times, and not numbers. */
    final BitSet times = new BitSet();
    /** The measures that may be other than whole numbers. */
    final Set<String> fractional = new HashSet<>();

    final String count;
    /** False for sets. Their rows have no rank, and their keys come first. */
    final boolean ranked;

    final boolean compared;
    private final Set<String> taken = new HashSet<>();

    public Columns(Query query) {
        ranked = query.sets == null;
        compared = query.compare > 0;
        period = query.period == Period.ALL || !ranked ? null : query.period.word();
        boolean overlap = query.sets != null && query.sets.kind == SetQuestion.Kind.OVERLAP;
        count = overlap ? "size_a" : "count";
        if (overlap) {
            Collections.addAll(keys, "set_a", "set_b");
            Collections.addAll(measures, "size_b", "intersection", "union");
        } else if (!ranked) {
            Collections.addAll(keys, "cohort", query.period.word());
        } else {
            nameRanked(query);
        }
    }

    /** For ranked rows that no single query gives. */
    public Columns(String key, String count, List<String> measures) {
        keys.add(key);
        this.count = count;
        this.measures.addAll(measures);
        period = null;
        ranked = true;
        compared = false;
    }

    private void nameRanked(Query query) {
        // The fixed columns keep their names whatever the fields are called, so that scripts can rely on them.
        Collections.addAll(taken, RANK, count);
        if (period != null) {
            taken.add(period);
        }
        if (query.approx) {
            measures.add(uniqueName("error"));
        }
        if (compared) {
            Collections.addAll(measures, uniqueName("earlier"), uniqueName("change"));
        }
        for (Measure measure : query.measures) {
            if (measure.name != null) {
                taken.add(measure.name);
            }
        }
        for (String field : query.by) {
            groups.add(uniqueName(nameOf(field)));
        }
        boolean fieldsAreKeys = !query.fields.isEmpty() && query.seds.isEmpty();
        for (int index = 0; index < query.keyColumns(); index++) {
            keys.add(uniqueName(fieldsAreKeys ? nameOf(query.fields.get(index)) : "key"));
        }
        for (Measure measure : query.measures) {
            String name = measure.name != null ? measure.name : uniqueName(measure.word + "_" + nameOf(measure.field));
            times.set(
                    measures.size(),
                    measures.size() + (compared ? 2 : 1),
                    measure.kind.input == MeasureKind.Input.TIME);
            int first = measures.size();
            measures.add(name);
            if (compared) {
                measures.add(uniqueName("earlier_" + name));
            }
            if (!COUNTS.contains(measure.kind)) {
                fractional.addAll(measures.subList(first, measures.size()));
            }
        }
    }

    static String nameOf(String field) {
        return Query.isNumber(field) ? "field" + field : field;
    }

    private String uniqueName(String name) {
        String free = name;
        for (int suffix = 2; !taken.add(free); suffix++) {
            free = name + "_" + suffix;
        }
        return free;
    }

    /** One of a row's measures as people read it: a dash for no value, and a rise with its sign. */
    String shown(Row row, int measure) {
        String value = row.measures.get(measure);
        if (value == null) {
            return "-";
        }
        return compared && measure == CHANGE && value.charAt(0) > '0' ? "+" + value : value;
    }
}
