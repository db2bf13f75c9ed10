package logtally.job.insight;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import logtally.core.account.LineCounts;
import logtally.core.input.Source;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;

/** One query of a pass, and what it gave. A query with many rows overrides {@link #row}, so that they are not held. */
class PassQuery implements RowSink {
    final Query query;
    final List<Row> rows = new ArrayList<>();

    /** The result's most recent group of rows. It has 0 lines if none were counted. */
    RowGroup group = new RowGroup("", 0, 0);

    Map<Source, LineCounts> counts = Map.of();

    PassQuery(Query query) {
        this.query = query;
    }

    /** The commonest values of some fields, among the records that the query keeps. */
    static PassQuery ofTop(Query.Builder query, List<String> fields, int number) {
        query.fields.addAll(fields);
        query.number = number;
        return new PassQuery(query.build());
    }

    /** Asks for measures of one field, given as words such as {@code p95}. A record with no number there is left out. */
    static PassQuery ofMeasures(Query.Builder query, String field, List<String> words) {
        words.forEach(word -> query.measures.add(Measure.of(word, field)));
        return new PassQuery(query.build());
    }

    /** Of a query with no key. Empty unless every measure has a value. */
    List<String> measures() {
        List<String> values = new ArrayList<>();
        rows.forEach(row -> row.measures.forEach(value -> values.add(Objects.requireNonNullElse(value, ""))));
        return values.contains("") ? List.of() : values;
    }

    long rejected() {
        return counts.values().stream().mapToLong(ofSource -> ofSource.rejected).sum();
    }

    @Override
    public void begin(RowGroup next) {
        group = next;
    }

    @Override
    public void row(Row row) {
        rows.add(row);
    }

    @Override
    public void finish() {}
}
