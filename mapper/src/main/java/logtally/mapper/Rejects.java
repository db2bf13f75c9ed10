package logtally.mapper;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import logtally.core.Printable;
import logtally.core.account.LineCounts;
import logtally.core.account.Reject;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.mapper.column.FieldColumn;

/**
 * The rows of a batch that one query rejects. Its steps find them out of order, so the reasons of the first few are
 * put into words only when the batch is done.
 */
final class Rejects {
    private final Batch batch;
    private final TreeMap<Integer, IntFunction<String>> first = new TreeMap<>();
    private int count;

    Rejects(Batch batch) {
        this.batch = batch;
    }

    void add(int row, IntFunction<String> reason) {
        count++;
        if (first.size() < LineCounts.REJECTS_KEPT || row < first.lastKey()) {
            first.put(row, reason);
        }
    }

    /** Rejects the rows that are too short for a numbered field, and removes them from the selection. */
    void removeMissing(String name, FieldColumn field, Selection rows, boolean showsLine) {
        if (field.hasMissing()) {
            Column texts = field.texts(rows);
            removeIf(
                    rows,
                    row -> texts.is(row, Column.MISSING),
                    row -> "has no field " + name
                            + (showsLine ? ": " + Printable.excerpt(batch.records.get(row, new Span())) : ""));
        }
    }

    /** Rejects the bad rows and removes them from the selection. It is slow, so call it only if the batch has some. */
    void removeIf(Selection rows, IntPredicate isBad, IntFunction<String> reason) {
        rows.removeIf(row -> {
            boolean bad = isBad.test(row);
            if (bad) {
                add(row, reason);
            }
            return bad;
        });
    }

    void drainTo(LineCounts counts) {
        counts.rejected += count;
        count = 0;
        while (!first.isEmpty() && counts.rejects.size() < LineCounts.REJECTS_KEPT) {
            Map.Entry<Integer, IntFunction<String>> reject = first.pollFirstEntry();
            int row = reject.getKey();
            counts.rejects.add(
                    new Reject(batch.lineNumber(row), reject.getValue().apply(row)));
        }
        first.clear();
    }
}
