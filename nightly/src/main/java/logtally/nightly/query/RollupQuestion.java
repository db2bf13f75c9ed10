package logtally.report;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.measure.Measure;
import logtally.core.measure.MeasureKind;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;

/** What a roll-up asks of a report's stored tallies, and where in them the answer's columns lie. */
final class RollupQuestion {
    final Query query;
    /** For each group column and then each key column of the question, its place in a stored key. */
    final int[] columns;

    final int storedColumns;
    /** For a question about sets, the report's measure that holds their values. */
    final int distinct;

    /** {@code span} has what was asked of times and sets; {@code ranked} is the report, with the ranking that was asked. */
    RollupQuestion(String report, Query ranked, Query span) {
        Query.Builder whole = ranked.toBuilder();
        whole.period = span.period;
        whole.sets = span.sets;
        // A sed leaves one column, which is no field's.
        List<String> stored = new ArrayList<>(ranked.by);
        stored.addAll(ranked.seds.isEmpty() ? ranked.fields : List.of());
        storedColumns = ranked.by.size() + ranked.keyColumns();
        whole.by.clear();
        whole.by.addAll(span.by.isEmpty() && span.sets == null ? ranked.by : span.by);
        List<Integer> order = placesOf(whole.by, stored, report);
        if (span.sets != null) {
            distinct = distinctOf(span.sets, ranked, report);
            dropRanking(whole);
        } else {
            distinct = -1;
            rankTheRest(whole, ranked, stored, order);
        }
        columns = order.stream().mapToInt(Integer::intValue).toArray();
        query = whole.build();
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

    /** The key is what the groups leave of the stored one. */
    private void rankTheRest(Query.Builder whole, Query ranked, List<String> stored, List<Integer> order) {
        boolean keyIsFields = storedColumns == stored.size();
        if (!keyIsFields && order.size() < stored.size()) {
            throw Failure.usage("this report's key is not made of fields, so --by must name all of its groups: "
                    + String.join(",", ranked.by));
        }
        if (keyIsFields) {
            whole.fields.clear();
        }
        for (int place = 0; place < storedColumns; place++) {
            if (!order.contains(place)) {
                order.add(place);
                whole.fields.addAll(keyIsFields ? List.of(stored.get(place)) : List.of());
            }
        }
        whole.countAsked |= keyIsFields && whole.fields.isEmpty() && !stored.isEmpty();
        if (keyIsFields && whole.fields.isEmpty() && !whole.by.isEmpty()) {
            whole.sort = Query.BY_COUNT;
        }
    }

    private static int distinctOf(SetQuestion sets, Query ranked, String report) {
        for (int index = 0; index < ranked.measures.size(); index++) {
            Measure measure = ranked.measures.get(index);
            if (measure.kind == MeasureKind.DISTINCT && measure.field.equals(sets.field)) {
                return index;
            }
        }
        throw Failure.usage(sets + " needs the values of " + sets.field + ", which " + report
                + " did not store; take a report with measure = [\"distinct:" + sets.field + "\"]");
    }

    private static void dropRanking(Query.Builder whole) {
        whole.fields.clear();
        whole.seds.clear();
        whole.measures.clear();
        whole.countAsked = false;
        whole.sort = Query.BY_COUNT;
        whole.minCount = 0;
    }
}
