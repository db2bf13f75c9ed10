package logtally.mapper;

import logtally.core.account.SliceTimes;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.mapper.column.FieldColumn;
import logtally.parse.text.Values;

/** Counts a line into which syslog folded several messages once for each of them. */
final class FoldedRecords {
    /** Each repeat costs as much as a line. A larger number, which no daemon writes, would stall the run. */
    private static final int MOST_REPEATS = 1_000_000;

    private final FieldColumn repeats;
    private final Selection all = new Selection();
    private final Span text = new Span();

    FoldedRecords(FieldColumn repeats) {
        this.repeats = repeats;
    }

    /** Runs the steps on the selected rows in their order, and again on a folded one for each further message. */
    void repeat(Selection rows, Rejects rejects, Runnable steps) {
        Column counts = repeats.texts(rows);
        rejects.removeIf(
                rows,
                row -> timesOf(counts, row) > MOST_REPEATS,
                row -> "stands for more than " + MOST_REPEATS + " messages; sum the field repeats to count such lines");
        all.copyOf(rows);
        rows.clear();
        for (int i = 0; i < all.size; i++) {
            int row = all.rows[i];
            rows.add(row);
            for (long left = timesOf(counts, row) - 1; left > 0; left--) {
                steps.run();
                rows.clear();
                rows.add(row);
            }
        }
        steps.run();
    }

    /** Adds the further messages of the rows. */
    void note(Selection rows, SliceTimes times) {
        Column counts = repeats.texts(rows);
        for (int i = 0; i < rows.size; i++) {
            long messages = timesOf(counts, rows.rows[i]);
            times.folded += Math.max(0, messages - 1);
            times.hasFaults |= messages > MOST_REPEATS;
        }
    }

    private long timesOf(Column counts, int row) {
        counts.get(row, text);
        long times = 0;
        for (int at = text.from; at < text.to && Values.isDigit(text.bytes[at]) && times <= MOST_REPEATS; at++) {
            times = 10 * times + text.bytes[at] - '0';
        }
        return times;
    }
}
