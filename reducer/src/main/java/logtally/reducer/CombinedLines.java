package logtally.reducer;

import java.io.IOException;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/**
 * Sorted shuffle lines, with those of the same key and member merged into one. It needs no query, keeps the order and
 * cuts nothing, so it may be applied any number of times. A line that stands alone is not even decoded.
 */
public final class CombinedLines implements LineCursor {
    private final LineCursor sorted;
    private final ByteBuilder held = new ByteBuilder();
    private final Span heldSpan = new Span();
    private final ShuffleLine ahead = new ShuffleLine();
    private final ShuffleLine handedOut = new ShuffleLine();
    private boolean started;
    private boolean hasAhead;

    public CombinedLines(LineCursor sorted) {
        this.sorted = sorted;
    }

    @Override
    public @Nullable Span next() throws IOException {
        return nextInto(handedOut) ? heldSpan : null;
    }

    @Override
    public boolean nextInto(ShuffleLine view) throws IOException {
        if (!started) {
            started = true;
            advance();
        }
        if (!hasAhead) {
            return false;
        }
        view.setCopy(
                ahead, held.clear().append(ahead.bytes, ahead.from, ahead.to).into(heldSpan));
        int tallyAt = view.memberEnd + 1;
        if (advance() && continues(tallyAt) && !ahead.isAccount()) {
            mergeRest(tallyAt);
            view.set(held.into(heldSpan));
        }
        return true;
    }

    private void mergeRest(int tallyAt) throws IOException {
        Tally tally = new Tally(Tally.kindsOf(held.bytes(), tallyAt, held.length()));
        tally.merge(held.bytes(), tallyAt, held.length());
        do {
            tally.merge(ahead.bytes, ahead.memberEnd + 1, ahead.to);
        } while (advance() && continues(tallyAt));
        held.setLength(tallyAt);
        tally.encode(held);
    }

    private boolean advance() throws IOException {
        hasAhead = sorted.nextInto(ahead);
        return hasAhead;
    }

    private boolean continues(int tallyAt) {
        int order = Bytes.compareNear(held.bytes(), 0, tallyAt, ahead.bytes, ahead.from, ahead.memberEnd + 1);
        if (order > 0) {
            throw outOfOrder(ahead);
        }
        return order == 0;
    }

    static Failure outOfOrder(ShuffleLine line) {
        return Failure.run("the lines are not in byte order; sort them with LC_ALL=C sort. Out of place: "
                + Printable.excerpt(line.bytes, line.from, line.to));
    }

    @Override
    public void close() throws IOException {
        sorted.close();
    }
}
