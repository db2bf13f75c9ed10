package logtally.job;

import java.io.IOException;
import java.nio.file.Path;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineSink;
import logtally.reducer.CombinedLines;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;

/** The reduce stage of a streaming job: sorted shuffle lines in, one sorted part of the plan's goal out. */
public final class ReduceStage {
    private ReduceStage() {}

    /** Line counts come out unchanged, in their place in the byte order. */
    public static void run(Plan plan, LineCursor sorted, KeyOrder order, long memory, Path tempDir, LineSink out)
            throws IOException {
        if (plan.goal == Plan.Goal.TALLIES) {
            new CombinedLines(sorted).drainTo(out);
            return;
        }
        try (Ranker ranker = new Ranker(memory, tempDir)) {
            Reducer.reduce(plan.queries, sorted, order, ranker, ranker::pass);
            ranker.sorted().drainTo(out);
        }
    }
}
