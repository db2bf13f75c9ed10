package logtally.reducer;

import java.io.IOException;
import java.util.List;
import logtally.core.query.Query;
import logtally.core.shuffle.ClockPeriod;
import org.jspecify.annotations.Nullable;

/** Finds the empty periods between the rows of a timeline, up to a limit. */
final class TimelineGaps {
    static final long MAX_IN_GAP = 100_000;
    static final long MAX_IN_ALL = 1_000_000;
    private static final int GAPS_NAMED = 3;

    /** Takes the label of a period with no lines. */
    interface Filler {
        void fill(String period) throws IOException;
    }

    private final int length;
    private final PeriodLabels labels;
    private final List<String> warnings;
    private @Nullable ClockPeriod last;
    private long filled;
    private int unfilledGaps;

    TimelineGaps(Query query, PeriodLabels labels, List<String> warnings) {
        length = query.period.seconds;
        this.labels = labels;
        this.warnings = warnings;
    }

    /** Takes the periods that have lines, in order, and first names each empty one before. */
    void fillUpTo(ClockPeriod period, Filler filler) throws IOException {
        ClockPeriod before = last;
        last = period;
        if (before == null || !mayFill(before, period)) {
            return;
        }
        for (ClockPeriod next = labels.after(before); next.start < period.start; next = labels.after(next)) {
            filler.fill(labels.labelOf(next));
            filled++;
        }
    }

    private boolean mayFill(ClockPeriod before, ClockPeriod after) {
        long gap = (after.start - before.start) / length - 1;
        if (gap <= MAX_IN_GAP && filled + gap <= MAX_IN_ALL) {
            return true;
        }
        if (++unfilledGaps <= GAPS_NAMED) {
            warnings.add("the " + gap + " empty periods between " + labels.labelOf(before) + " and "
                    + labels.labelOf(after) + " are left out"
                    + (unfilledGaps == GAPS_NAMED ? ", as later ones may be" : "")
                    + ": a timeline shows at most " + MAX_IN_GAP + " in a row, and " + MAX_IN_ALL
                    + " in all; leave stray lines out with --since or --until, or take a longer --per");
        }
        return false;
    }
}
