package logtally.nightly.query;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.measure.MeasureKind;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;

/** The columns of a {@link TallyQuery}'s answer, and where in the stored tallies each of them lies. */
final class RollupColumns {
    final Query query;
    /** For each group column and then each key column of the question, its place in a stored key. */
    final int[] columns;

    final int storedColumns;
    /** For a question about sets, the report's measure that holds their values. */
    final int distinct;

    RollupColumns(TallyQuery asked) {
        String report = asked.report;
        Query counted = asked.definition.query();
        Query.Builder answer = counted.toBuilder();
        answer.period = asked.period;
        answer.sets = asked.sets;
        answer.sort = asked.sort;
        answer.number = asked.number;
        answer.minCount = asked.minCount;
        answer.alarms.clear();
        answer.alarms.addAll(asked.alarms);
        if (asked.daysEarlier > 0) {
            answer.compare = (long) asked.daysEarlier * Period.SECONDS_PER_DAY;
            // A query that compares must have bounds. Nothing reads them here, since the days are chosen already.
            answer.since = 0;
            answer.until = 0;
        }
        // After a sed the key is one rewritten text, so --by cannot name the fields that it was made from.
        List<String> stored = new ArrayList<>(counted.by);
        stored.addAll(counted.seds.isEmpty() ? counted.fields : List.of());
        storedColumns = counted.by.size() + counted.keyColumns();
        answer.by.clear();
        answer.by.addAll(asked.by.isEmpty() && asked.sets == null ? counted.by : asked.by);
        List<Integer> order = placesOf(answer.by, stored, report);
        if (asked.sets != null) {
            distinct = distinctOf(asked.sets, counted, report);
            dropRanking(answer);
        } else {
            distinct = -1;
            rankTheRest(answer, counted, stored, order);
        }
        columns = order.stream().mapToInt(Integer::intValue).toArray();
        query = answer.build();
    }

    private static List<Integer> placesOf(List<String> by, List<String> stored, String report) {
        List<Integer> places = new ArrayList<>();
        for (String field : by) {
            if (!stored.contains(field)) {
                throw Failure.usage("--by " + field + " is not among the fields that " + report + " stored: "
                        + (stored.isEmpty() ? "it has none" : String.join(", ", stored)));
            }
            places.add(stored.indexOf(field));
        }
        return places;
    }

    /** Makes the stored columns that are not in {@code --by} the answer's key, and adds their places to {@code order}. */
    private void rankTheRest(Query.Builder answer, Query counted, List<String> stored, List<Integer> order) {
        boolean keyIsFields = storedColumns == stored.size();
        if (!keyIsFields && order.size() < stored.size()) {
            throw Failure.usage("this report's key is not made of fields, so --by must name all of its groups: "
                    + String.join(",", counted.by));
        }
        if (keyIsFields) {
            answer.fields.clear();
        }
        for (int place = 0; place < storedColumns; place++) {
            if (!order.contains(place)) {
                order.add(place);
                answer.fields.addAll(keyIsFields ? List.of(stored.get(place)) : List.of());
            }
        }
        answer.countAsked |= keyIsFields && answer.fields.isEmpty() && !stored.isEmpty();
        if (keyIsFields && answer.fields.isEmpty() && !answer.by.isEmpty()) {
            answer.sort = Query.BY_COUNT;
        }
    }

    private static int distinctOf(SetQuestion sets, Query counted, String report) {
        for (int index = 0; index < counted.measures.size(); index++) {
            Measure measure = counted.measures.get(index);
            if (measure.kind == MeasureKind.DISTINCT && measure.field.equals(sets.field)) {
                return index;
            }
        }
        throw Failure.usage(sets + " needs the values of " + sets.field + ", which " + report
                + " did not store; take a report with measure = [\"distinct:" + sets.field + "\"]");
    }

    private static void dropRanking(Query.Builder answer) {
        answer.fields.clear();
        answer.seds.clear();
        answer.measures.clear();
        answer.countAsked = false;
        answer.sort = Query.BY_COUNT;
        answer.minCount = 0;
    }
}
