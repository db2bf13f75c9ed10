package logtally.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Failure;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.find.MemberFilter;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceCursor;
import logtally.formats.read.SourceReader;

/**
 * The inputs of a plan that are looked into only when they are read. To do so while planning would take a second
 * request for every URL, and a second pass over every bundle.
 */
public final class StreamedInputs {
    /** Called with each source, which can be read only during the call. */
    public interface SourceAction {
        void accept(Source source) throws IOException;
    }

    private final Planner planner;
    private final SourceReader reader;
    private final Plan plan;
    private final Partitions partitions;
    private final Set<String> matchedGlobs = ConcurrentHashMap.newKeySet();

    StreamedInputs(Planner planner, Plan plan, SourceReader reader) {
        this.plan = plan;
        partitions = plan.queries.size() == 1 ? Partitions.of(plan.queries.get(0)) : Partitions.ALL;
        this.planner = planner;
        this.reader = reader;
    }

    /** Each source in the input, sniffed, in order. Safe for many threads, each with an input of its own. */
    public void forEachSource(Source input, SourceAction action) throws IOException {
        forEachSource(input, Long.MAX_VALUE, action);
    }

    /** Only the first so many. */
    public void forEachSource(Source input, long limit, SourceAction action) throws IOException {
        MemberFilter filter = new MemberFilter(input.memberGlobs(), partitions, matchedGlobs);
        try (SourceCursor cursor = reader.sourcesIn(input)) {
            Source source;
            for (long left = limit; left > 0 && (source = cursor.next(filter)) != null; left--) {
                action.accept(planner.sniff(source, reader));
            }
        }
    }

    public List<Source> list(Source input) throws IOException {
        List<Source> sources = new ArrayList<>();
        forEachSource(input, sources::add);
        return sources;
    }

    /** What a file holds: itself, sniffed, or the members of a bundle. */
    public List<Source> sourcesOf(Source file) throws IOException {
        Source sniffed = planner.sniffUnlessStreamed(file, reader);
        return sniffed.isStreamed() ? list(sniffed) : List.of(sniffed);
    }

    /** Once all have been looked into: refuses a path into a bundle that led nowhere, and a field that no input can have. */
    public void check() {
        for (Slice slice : plan.slices) {
            for (String glob : slice.source.memberGlobs()) {
                if (!glob.isEmpty() && !matchedGlobs.contains(glob)) {
                    throw Failure.run(
                            "cannot read " + slice.source + "/" + glob + ": no file has that name or matches it");
                }
            }
        }
        planner.checkFields();
    }
}
