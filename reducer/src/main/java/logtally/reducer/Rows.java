package logtally.reducer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowSink;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** The last step of both engines: from the merged {@link RankedLine}s of one query to its rows. */
public final class Rows {
    private final Query query;
    private final long error;
    private final RowSink sink;
    private final ShuffleLine line = new ShuffleLine();
    private final ByteBuilder field = new ByteBuilder();

    private Rows(Query query, long error, RowSink sink) {
        this.query = query;
        this.error = error;
        this.sink = sink;
    }

    /** Writes the first N rows of each period, and finishes the sink. {@code error} is shown with {@code --approx}. */
    public static void write(Query query, LineCursor ranked, long error, RowSink sink) throws IOException {
        Rows rows = new Rows(query, error, sink);
        for (Span next = ranked.next(); next != null; ) {
            next = rows.writePeriod(next, ranked);
        }
        sink.finish();
    }

    private @Nullable Span writePeriod(Span first, LineCursor ranked) throws IOException {
        String period = line.set(first).period();
        long lines = 0;
        long keys = 0;
        Span next = first;
        for (;
                next != null
                        && RankedLine.isTotal(line.set(next))
                        && line.period().equals(period);
                next = ranked.next()) {
            String[] numbers = RankedLine.numbers(line);
            lines += Long.parseLong(numbers[0]);
            keys += Long.parseLong(numbers[1]);
        }
        sink.beginPeriod(period, lines, keys);
        for (long rank = 1; next != null && !RankedLine.isTotal(line.set(next)); next = ranked.next(), rank++) {
            if (query.number == 0 || rank <= query.number) {
                sink.row(row(rank));
            }
        }
        return next;
    }

    private Row row(long rank) {
        List<byte[]> key = new ArrayList<>(query.keyColumns());
        for (int at = line.keyEnd + 1; key.size() < query.keyColumns(); ) {
            at = Keys.unescapeField(line.bytes, at, line.memberEnd, field.clear());
            key.add(field.toArray());
        }
        int countEnd = Bytes.indexOf(line.bytes, line.memberEnd + 1, line.to, ' ');
        List<@Nullable String> measures = new ArrayList<>();
        if (countEnd < line.to) {
            String[] numbers = RankedLine.numbers(line);
            for (int i = 1; i < numbers.length; i++) {
                measures.add(numbers[i].equals(RankedLine.NO_VALUE) ? null : numbers[i]);
            }
        } else if (query.approx) {
            measures.add(Long.toString(error));
        }
        return new Row(rank, key, Tally.parseCount(line.bytes, line.memberEnd + 1, countEnd), measures);
    }
}
