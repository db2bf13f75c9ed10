package logtally.mapper;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Comparison;
import logtally.core.query.Features;
import logtally.core.query.SideFile;
import logtally.core.table.TallyTable;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.Memo;
import logtally.mapper.expression.ComparisonFilter;
import org.jspecify.annotations.Nullable;

/**
 * Counts rows by their {@link Features}. All the {@code =} features of one field take a single lookup. A row has dozens
 * of pairs, so those are counted in an array, and reach the table at the end. For one thread.
 */
final class FeatureCounter {
    private static final Hash ORDER_OF_SETS = new Hash(0);

    /**
     * If this many columns derive from one, as several do from the user agent, each of its values' features are cached.
     */
    private static final int MANY_COLUMNS = 4;

    private final TallyTable table;
    private final List<ComparisonFilter> filters = new ArrayList<>();

    /** For each column, the values that are asked for. */
    private final Map<FieldColumn, FeatureValues> values = new LinkedHashMap<>();

    /**
     * For such an origin, a cache from its value to the indexes of its features, two bytes each. Its columns are not in
     * {@link #values}.
     */
    private final Map<FieldColumn, Memo> remembered = new LinkedHashMap<>();

    /** The indexes of the features other than {@code =}, each of which runs its own filter. */
    private final List<Integer> filtered = new ArrayList<>();

    /** By {@code first * features + second}, in the order in which a row has them. Null when sets are counted. */
    private final long @Nullable [] pairs;

    /** The features of each row: the first {@code sizes[row]} of the {@link #width} from {@code row * width} on. */
    private short[] found = {};

    private final int[] sizes = new int[Batch.CAPACITY];
    private int width;

    private final Selection meeting = new Selection();
    private final ByteBuilder places = new ByteBuilder();
    private final ByteBuilder key = new ByteBuilder();
    private final Span span = new Span();

    FeatureCounter(Features features, TallyTable table, Function<SideFile, Path> sideFiles) {
        this.table = table;
        for (Comparison feature : features.comparisons) {
            filters.add(new ComparisonFilter(feature, table.query.listFiles, sideFiles));
        }
        pairs = features.counting == Features.Counting.PAIRS ? new long[filters.size() * filters.size()] : null;
    }

    void bind(Fields fields) {
        values.clear();
        filtered.clear();
        for (int place = 0; place < filters.size(); place++) {
            ComparisonFilter filter = filters.get(place);
            filter.bind(fields);
            if (filter.comparison.operator == Comparison.Operator.EQUALS
                    && filter.comparison.levelClasses().isEmpty()) {
                values.computeIfAbsent(filter.column(), unused -> new FeatureValues())
                        .add(Span.of(filter.comparison.value), place);
            } else {
                filtered.add(place);
            }
        }
        width = values.size() + filtered.size();
        found = new short[Batch.CAPACITY * width];
        remembered.clear();
        for (FieldColumn column : List.copyOf(values.keySet())) {
            Map<FieldColumn, FeatureValues> related = new LinkedHashMap<>(values);
            related.keySet().removeIf(other -> other.origin() != column.origin());
            if (related.size() >= MANY_COLUMNS && column.origin().needsFormat()) {
                values.keySet().removeAll(related.keySet());
                remembered.put(column.origin(), new Memo((value, out) -> appendPlaces(related, out)));
            }
        }
    }

    /** Appends the indexes of the features of the one row in {@link #meeting}. */
    private boolean appendPlaces(Map<FieldColumn, FeatureValues> columns, ByteBuilder out) {
        columns.forEach((column, wanted) -> {
            Span value = column.texts(meeting).get(meeting.rows[0], new Span());
            int place = wanted.placeOf(value.bytes, value.from, value.to);
            if (place >= 0) {
                out.appendByte(place >> Byte.SIZE).appendByte(place);
            }
        });
        return true;
    }

    private void recall(Column origins, Memo memo, Selection rows) {
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            meeting.clear().add(row);
            Span known = memo.apply(origins.get(row, span));
            for (int at = known.from; at < known.to; at += 2) {
                add(row, known.bytes[at] << Byte.SIZE | (known.bytes[at + 1] & 0xFF));
            }
        }
    }

    void count(Selection rows) {
        Arrays.fill(sizes, 0);
        values.forEach((column, wanted) -> findValues(column, wanted, rows));
        remembered.forEach((origin, memo) -> recall(origin.texts(rows), memo, rows));
        Notices ignored = new Notices();
        for (int place : filtered) {
            filters.get(place).select(meeting.copyOf(rows), ignored);
            for (int i = 0; i < meeting.size; i++) {
                add(meeting.rows[i], place);
            }
        }
        for (int i = 0; i < rows.size; i++) {
            int from = rows.rows[i] * width;
            if (pairs != null) {
                countPairs(pairs, from, from + sizes[rows.rows[i]]);
            } else {
                countSet(from, from + sizes[rows.rows[i]]);
            }
        }
    }

    /**
     * A row that is too short for the field does not have the feature {@code FIELD=-}, since {@code --where} would
     * reject it.
     */
    private void findValues(FieldColumn column, FeatureValues wanted, Selection rows) {
        Column texts = column.texts(rows);
        byte[] bytes = texts.batch.bytes();
        boolean hasMissing = column.hasMissing();
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int place = wanted.placeOf(bytes, texts.from[row], texts.to[row]);
            if (place >= 0 && !(hasMissing && texts.is(row, Column.MISSING))) {
                add(row, place);
            }
        }
    }

    private void add(int row, int place) {
        found[row * width + sizes[row]++] = (short) place;
    }

    private void countPairs(long[] counts, int from, int to) {
        int features = filters.size();
        for (int first = from; first < to; first++) {
            int ofFirst = found[first] * features;
            for (int second = first; second < to; second++) {
                counts[ofFirst + found[second]]++;
            }
        }
    }

    private void countSet(int from, int to) {
        places.clear();
        for (int at = from; at < to; at++) {
            places.appendDecimal(found[at]).appendByte(',');
        }
        long hash = ORDER_OF_SETS.of(0, places.bytes(), 0, places.length());
        key.clear().appendDecimal((char) hash).appendByte(':').append(places.into(span));
        table.add(key.into(span), 1);
    }

    void finish() {
        for (int cell = 0; pairs != null && cell < pairs.length; cell++) {
            if (pairs[cell] > 0) {
                int first = cell / filters.size();
                int second = cell % filters.size();
                key.clear().appendDecimal(Math.min(first, second)).appendByte(',');
                table.add(
                        key.appendDecimal(Math.max(first, second))
                                .appendByte(',')
                                .into(span),
                        pairs[cell]);
                pairs[cell] = 0;
            }
        }
    }
}
