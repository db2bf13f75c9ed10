package logtally.reducer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.measure.Tally;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** Makes rows of {@link RankedLine}s. For one thread. */
final class RowDecoder {
    private final int keyColumns;
    /** With {@code --approx}, what stands in place of measures. */
    private final List<@Nullable String> withoutMeasures;

    private final ByteBuilder field = new ByteBuilder();

    RowDecoder(Query query, long error) {
        keyColumns = query.keyColumns();
        withoutMeasures = query.approx ? Collections.singletonList(Long.toString(error)) : Collections.emptyList();
    }

    Row row(long rank, ShuffleLine ranked) {
        List<byte[]> key = new ArrayList<>(keyColumns);
        for (int at = ranked.keyEnd + 1; key.size() < keyColumns; ) {
            at = Keys.unescapeField(ranked.bytes, at, ranked.memberEnd, field.clear());
            key.add(field.toArray());
        }
        int countEnd = Bytes.indexOf(ranked.bytes, ranked.memberEnd + 1, ranked.to, ' ');
        long count = Tally.parseCount(ranked.bytes, ranked.memberEnd + 1, countEnd);
        return new Row(rank, key, count, countEnd < ranked.to ? measuresOf(ranked) : withoutMeasures);
    }

    private static List<@Nullable String> measuresOf(ShuffleLine ranked) {
        List<@Nullable String> measures = new ArrayList<>();
        String[] numbers = RankedLine.numbers(ranked);
        for (int i = 1; i < numbers.length; i++) {
            measures.add(numbers[i].equals(RankedLine.NO_VALUE) ? null : numbers[i]);
        }
        return measures;
    }
}
