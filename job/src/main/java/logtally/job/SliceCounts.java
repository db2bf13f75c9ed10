package logtally.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.bytes.Span;
import logtally.core.input.Checksums;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.core.shuffle.ShuffleLine;

/** The line counts of a run. They come by slice from wherever it was mapped, and are read by source. */
public final class SliceCounts {
    private final List<Slice> slices;
    /** Of the plan's other slices, which the engine was not given. */
    private final List<SliceCounts> others = new ArrayList<>();

    /** By query and slice. */
    private final LineCounts[][] lineCounts;

    /** {@code slices} are the pieces that the engine reads, in the order of the plan. */
    public SliceCounts(int queries, List<Slice> slices) {
        this.slices = slices;
        int ids = 0;
        for (Slice slice : slices) {
            ids = Math.max(ids, slice.id + 1);
        }
        lineCounts = new LineCounts[queries][ids];
    }

    public synchronized void add(int query, int slice, LineCounts counts) {
        LineCounts known = lineCounts[query][slice];
        if (known == null) {
            lineCounts[query][slice] = counts;
        } else if (known.end != null && counts.end != null) {
            throw wrong(slice, "twice");
        } else {
            known.merge(counts, 0);
        }
    }

    /** Takes the line counts in a shuffle line. */
    public void add(Span countsLine) {
        ShuffleLine line = new ShuffleLine().set(countsLine);
        add(line.query(), line.slice(), line.account());
    }

    /** Takes in the accounts of other slices of the same plan. */
    public synchronized void include(SliceCounts ofOthers) {
        others.add(ofOthers);
    }

    synchronized void checkComplete() {
        for (LineCounts[] ofQuery : lineCounts) {
            for (Slice slice : slices) {
                if (ofQuery[slice.id] == null || ofQuery[slice.id].end == null) {
                    throw wrong(slice.id, "never");
                }
            }
        }
    }

    private Failure wrong(int id, String times) {
        Slice slice = slices.stream().filter(each -> each.id == id).findFirst().orElseThrow();
        return Failure.run("the part of " + slice.source + " from byte " + slice.from + " was counted " + times
                + ", so no result is written; run the job again");
    }

    /** Of all that was read of each source. The plan's reading must have asked for them. */
    public synchronized Map<Source, Checksums> checksums() {
        Map<Source, Checksums> sources = new LinkedHashMap<>();
        for (Slice slice : slices) {
            SliceEnd end = requireNonNull(lineCounts[0][slice.id].end);
            sources.merge(slice.source, requireNonNull(end.checksums), Checksums::then);
        }
        return sources;
    }

    /** In the order of the plan. Lines are numbered from the start of what the plan reads of each source. */
    public synchronized Map<Source, LineCounts> bySource(int query) {
        Map<Source, LineCounts> sources = new LinkedHashMap<>();
        byOffset(query).forEach((source, pieces) -> sources.put(source, sumOf(pieces.values())));
        return sources;
    }

    /** For each source, the accounts of its slices by where they start. */
    public synchronized Map<Source, SortedMap<Long, LineCounts>> byOffset(int query) {
        Map<Source, SortedMap<Long, LineCounts>> sources = new LinkedHashMap<>();
        addTo(sources, query);
        others.forEach(other -> other.addTo(sources, query));
        return sources;
    }

    private void addTo(Map<Source, SortedMap<Long, LineCounts>> sources, int query) {
        for (Slice slice : slices) {
            sources.computeIfAbsent(slice.source, unused -> new TreeMap<>())
                    .merge(slice.from, lineCounts[query][slice.id], (one, next) -> sumOf(List.of(one, next)));
        }
    }

    /** Adds up the accounts of consecutive slices of one source. */
    public static LineCounts sumOf(Collection<LineCounts> pieces) {
        LineCounts sum = new LineCounts();
        for (LineCounts piece : pieces) {
            sum.merge(piece, sum.lineFeeds);
        }
        return sum;
    }
}
