package logtally.job.insight;

import logtally.core.query.Condition;

/** One row of {@code why}: a condition, and exact counts of the records that it selects. */
public final class Cause {
    /** One comparison, or two joined by {@code and}. */
    public final Condition where;

    /** The bad records that it selects, and all of them. */
    public final long matched;

    public final long lines;

    /** With {@code --compare}, the bad records that it selects in the earlier span. */
    public final long earlier;

    Cause(Condition where, long matched, long lines, long earlier) {
        this.where = where;
        this.matched = matched;
        this.lines = lines;
        this.earlier = earlier;
    }
}
