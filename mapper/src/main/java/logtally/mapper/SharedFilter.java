package logtally.mapper;

import logtally.core.batch.Batch;
import logtally.core.account.Notices;
import logtally.core.batch.Selection;
/**
 * A grep or a condition that several queries of a group have. It runs once for all that bring it the same rows of a
 * batch, as the many queries of {@code describe} and {@code why} do. For one thread.
 */
final class SharedFilter<T> {
    final T filter;

    /** Narrows the rows by a filter. */
    interface Step<T> {
        void select(T filter, Selection rows, Notices notices);
    }

    private final Batch batch;
    private final Step<T> step;
    private final Selection given = new Selection();
    private final Selection kept = new Selection();
    private Notices notices = new Notices();
    private long serial;
    private int users;

    SharedFilter(Batch batch, T filter, Step<T> step) {
        this.step = step;
        this.batch = batch;
        this.filter = filter;
    }

    SharedFilter<T> addUser() {
        users++;
        return this;
    }

    void select(Selection rows, Notices ofQuery) {
        if (users == 1) {
            step.select(filter, rows, ofQuery);
            return;
        }
        if (serial != batch.serial || !given.sameAs(rows)) {
            serial = batch.serial;
            notices = new Notices();
            step.select(filter, kept.copyOf(given.copyOf(rows)), notices);
        }
        rows.copyOf(kept);
        ofQuery.merge(notices);
    }
}
