package logtally.core.query;

import logtally.core.Failure;

/**
 * {@code --overlap} or {@code --cohorts}. Each period or group has a set of the values of one field, and the sets are
 * compared.
 */
public final class SetQuestion {
    /** A reducer holds a count for each pair. */
    public static final int MAX_SETS = 1000;

    /** What is asked of the sets. */
    public enum Kind {
        OVERLAP,
        COHORTS
    }

    public final Kind kind;
    public final String field;

    public SetQuestion(Kind kind, String field) {
        this.kind = kind;
        this.field = field;
    }

    public Failure tooManySets() {
        return Failure.run(this + " takes at most " + MAX_SETS + " periods or groups, and these lines have more;"
                + " narrow them with --since, --until or --where, or take a longer --per");
    }

    /** Its option. */
    @Override
    public String toString() {
        return kind == Kind.OVERLAP ? "--overlap" : "--cohorts";
    }
}
