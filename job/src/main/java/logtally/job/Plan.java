package logtally.job;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Parallel;
import logtally.core.input.Block;
import logtally.core.input.Member;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.codec.Inflation;
import logtally.formats.read.SourceReader;
import logtally.formats.split.BlockReader;
import logtally.formats.write.ResultDirectory;
import org.jspecify.annotations.Nullable;

/** What a run computes: every query over every slice. Both engines take the same plan. */
public final class Plan {
    /** Logs shrink about so many times in an archive. */
    private static final int USUAL_PACKING = 8;
    /** What a run ends with. */
    public enum Goal {
        /** {@link RankedLine}s: the top N of each period. */
        RANKED,
        /** Combined {@link ShuffleLine}s: every key's exact tally, to be stored or merged further. */
        TALLIES
    }

    /** Called with each slice. One of a URL or a bundle can be read only during the call. */
    public interface SliceAction {
        void accept(Slice slice) throws IOException;
    }

    /** Gives the sniffed sources that stand in for a streamed input, which is the plan's slice {@code index}. */
    public interface Resolver {
        List<Source> sourcesOf(Source input, int index, StreamedInputs streamed) throws IOException;
    }

    public final List<Query> queries;
    public final Reading reading;
    public final Goal goal;
    /** In the order of their sources and offsets, with ids from 0. An engine cuts them further with {@link Slicer}. */
    public final List<Slice> slices;

    /** Set if a slice's source {@linkplain Source#isStreamed is streamed}. */
    public final @Nullable StreamedInputs streamed;
    /** The planner that made this plan; null unless the plan is a question's, and so reads whole files. */
    public final @Nullable Planner planner;

    /** If set, the one query exports its records there, for the caller to publish, and the outcome has no lines. */
    public @Nullable ResultDirectory exported;

    public Plan(List<Query> queries, Reading reading, Goal goal, List<Slice> slices) {
        this(queries, reading, goal, slices, null, null);
    }

    private Plan(
            List<Query> queries,
            Reading reading,
            Goal goal,
            List<Slice> slices,
            @Nullable StreamedInputs streamed,
            @Nullable Planner planner) {
        this.streamed = streamed;
        this.planner = planner;
        this.queries = List.copyOf(queries);
        this.reading = reading;
        this.goal = goal;
        this.slices = List.copyOf(slices);
    }

    /** Reads each source whole. */
    public static Plan over(List<Source> sources, List<Query> queries, Reading reading, Goal goal) {
        List<Slice> slices = new ArrayList<>();
        for (Source source : sources) {
            slices.add(new Slice(slices.size(), source, 0, Slice.END));
        }
        return new Plan(queries, reading, goal, slices);
    }

    /** For a plan that reads each source whole: lets {@link Slicer} cut more than plain lines. */
    Plan allowingCuts(SourceReader reader, Planner by) {
        Slice[] cuttable = new Slice[slices.size()];
        Parallel.forEach(
                cuttable.length, Planner.OPENING_THREADS, i -> cuttable[i] = reader.allowingCuts(slices.get(i)));
        return new Plan(queries, reading, goal, List.of(cuttable), null, by);
    }

    /** Other queries over the same slices. They must read the inputs as these do, and need no times unless these do. */
    public Plan asking(List<Query> others) {
        return new Plan(others, reading, goal, slices, streamed, planner);
    }

    /** The same queries over some pieces of the slices, in order. */
    public Plan narrowedTo(List<Slice> pieces, Reading newReading) {
        List<Slice> numbered = new ArrayList<>();
        boolean hasStreamed = false;
        for (Slice piece : pieces) {
            numbered.add(piece.piece(numbered.size(), piece.from, piece.to));
            hasStreamed |= piece.source.isStreamed();
        }
        Plan narrowed = new Plan(queries, newReading, goal, numbered, hasStreamed ? streamed : null, planner);
        narrowed.exported = exported;
        return narrowed;
    }

    Plan streaming(StreamedInputs inputs) {
        return new Plan(queries, reading, goal, slices, inputs, planner);
    }

    /** Every slice in order, with what a streamed one holds in its place. Returns them, with ids from 0. */
    public List<Slice> forEachSlice(SliceAction action) throws IOException {
        List<Slice> all = new ArrayList<>();
        SliceAction take = slice -> {
            all.add(slice);
            action.accept(slice);
        };
        for (Slice slice : slices) {
            if (streamed != null && slice.source.isStreamed()) {
                streamed.forEachSource(
                        slice.source, source -> take.accept(new Slice(all.size(), source, 0, Slice.END)));
            } else {
                take.accept(slice.piece(all.size(), slice.from, slice.to));
            }
        }
        if (streamed != null) {
            streamed.check();
        }
        return all;
    }

    /** Takes something that belongs to a slice. */
    public interface SliceSink<T> {
        void accept(Slice slice, T value) throws IOException;
    }

    /** Reads every slice in order, on this thread: its blocks, and then its end. Returns them as {@link #forEachSlice} does. */
    public List<Slice> mapAll(SourceReader reader, SliceSink<Block> blocks, SliceSink<SliceEnd> ends)
            throws IOException {
        Block block = new Block();
        return forEachSlice(slice -> {
            try (BlockReader opened = reader.open(slice)) {
                while (opened.next(block)) {
                    blocks.accept(slice, block);
                }
                ends.accept(slice, opened.end());
            }
        });
    }

    /** The same plan with nothing streamed, for an engine that must know all its slices before it starts. */
    public Plan resolved(Resolver resolver) {
        if (streamed == null) {
            return this;
        }
        List<List<Slice>> found = new ArrayList<>(Collections.nCopies(slices.size(), List.of()));
        Parallel.forEach(slices.size(), Planner.OPENING_THREADS, index -> {
            Slice slice = slices.get(index);
            found.set(
                    index,
                    slice.source.isStreamed()
                            ? over(resolver.sourcesOf(slice.source, index, streamed), queries, reading, goal).slices
                            : List.of(slice));
        });
        streamed.check();
        return narrowedTo(found.stream().flatMap(List::stream).collect(toList()), reading);
    }

    /** For {@code --explain}: what the streamed inputs hold, though it cannot be read afterwards. */
    public Plan listed() {
        return resolved((input, index, inputs) -> inputs.list(input));
    }

    public long storedBytes() {
        long bytes = 0;
        Set<URI> bundles = new HashSet<>();
        for (Slice slice : slices) {
            Member member = slice.source.member;
            bytes += member != null && bundles.add(slice.source.location) ? member.bundleBytes : slice.storedBytes();
        }
        return bytes;
    }

    /** The stored size of the files that are not plain text, which are mostly archives. */
    private long packedBytes() {
        return storedBytes()
                - slices.stream()
                        .filter(slice -> slice.source.plain && slice.source.member == null)
                        .mapToLong(Slice::storedBytes)
                        .sum();
    }

    /** About how much text the slices hold. The columns of a table are not searched as text is. */
    public long textBytes() {
        long ofTables = slices.stream()
                .filter(slice -> slice.source.scan() != null && slice.source.scan().byColumns)
                .mapToLong(Slice::storedBytes)
                .sum();
        return storedBytes() + (USUAL_PACKING - 1) * packedBytes() - USUAL_PACKING * ofTables;
    }

    /** The line of {@code --explain} that names what would unpack gzip in this process; empty if all files are plain. */
    public String inflater() {
        long packed = packedBytes();
        return packed == 0 ? "" : "inflater for gzip: " + Inflation.of(packed, packed / slices.size()) + "\n";
    }
}
