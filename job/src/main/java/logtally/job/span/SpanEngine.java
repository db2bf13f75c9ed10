package logtally.job.span;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.ReadableStorage;
import logtally.job.Engine;
import logtally.job.MatchingLines;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.job.Resources;
import logtally.job.SliceCounts;
import org.jspecify.annotations.Nullable;

/** Has another engine read only what a {@link SpanPlan} leaves. */
public final class SpanEngine implements Engine {
    private final Engine engine;
    private final @Nullable SpanCache cache;
    private final ReadableStorage storage;
    private final Clock clock;

    public SpanEngine(Engine engine, @Nullable SpanCache cache, ReadableStorage storage, Clock clock) {
        this.engine = engine;
        this.cache = cache;
        this.storage = storage;
        this.clock = clock;
    }

    @Override
    public Outcome run(Plan plan, SourceReader reader, Resources resources, Progress progress) {
        SpanPlan spans = new SpanPlan(plan, cache, storage, resources, clock);
        Outcome outcome = engine.run(spans.toRead, reader, resources, progress);
        try {
            spans.complete(
                    outcome.sliceCounts,
                    /* unfolds= */ true,
                    rest -> {
                        try (Outcome ofRest = engine.run(rest, reader, resources, progress)) {
                            return ofRest.sliceCounts;
                        }
                    });
            return outcome;
        } catch (IOException | RuntimeException e) {
            Cleanup.of(outcome).close();
            throw Failure.of(e);
        }
    }

    /** Prints the plan's {@link MatchingLines}, which takes no engine, and returns what became of all lines. */
    public SliceCounts print(Plan plan, SourceReader reader, Resources resources, boolean terminal, OutputStream out)
            throws IOException {
        SpanPlan spans = new SpanPlan(plan, cache, storage, resources, clock);
        MatchingLines lines = new MatchingLines(spans.toRead, terminal, out);
        SliceCounts counts = lines.print(spans.toRead, reader);
        spans.complete(counts, /* unfolds= */ plan.queries.get(0).export != null, rest -> lines.print(rest, reader));
        return counts;
    }

    @Override
    public String explain(Plan plan, Resources resources) {
        SpanPlan spans = new SpanPlan(plan, cache, storage, resources, clock);
        return spans.explain() + engine.explain(spans.toRead, resources);
    }
}
