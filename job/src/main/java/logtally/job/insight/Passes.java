package logtally.job.insight;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.Comparison;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.read.SourceReader;
import logtally.formats.split.BlockReader;
import logtally.formats.storage.LocalStorage;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Planner;
import logtally.job.Progress;
import logtally.job.RejectCheck;
import logtally.job.Resources;
import logtally.job.Slicer;
import logtally.job.options.Platform;
import logtally.mapper.FieldSample;
import logtally.reducer.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Some inputs, a question's filters, and any number of passes over them on one engine. Pipes and URLs can be read only
 * once, so they are copied to a temporary directory first.
 *
 * <p>To cancel, throw a {@link Failure} from the {@link Progress}.
 */
public final class Passes implements Closeable {
    /** How many stretches of the inputs are sampled to find the fields. */
    private static final int STRETCHES = 16;

    private static final int STRETCH_BYTES = 64 << 10;

    /** The fields that the user has chosen, if any. */
    final List<String> chosenFields;

    /** Whether {@link #surveyWithTimes} found times. */
    boolean isDated;

    private final Query asked;
    private final Reading reading;
    private final Platform platform;
    private final Resources resources;
    private final Progress progress;
    private final SourceReader reader;
    private final List<Source> sources = new ArrayList<>();
    private Planner planner;
    private @Nullable Plan plan;
    private @Nullable Path copies;
    private @Nullable Cleanup removal;

    /** Uses only the question's parsing, filters, fields and number of rows. */
    public Passes(
            Query asked,
            Reading reading,
            Platform platform,
            InputStream stdin,
            Resources resources,
            Progress progress) {
        this.asked = asked;
        this.reading = reading;
        this.platform = platform;
        this.resources = resources;
        this.progress = progress;
        chosenFields = asked.fields;
        planner = new Planner(List.of(filtered().build()), reading);
        reader = platform.reader(planner.reading, stdin);
    }

    public void addInputs(List<Source> found) throws IOException {
        for (Source source : found) {
            Source bytes = source.isUrl() ? reader.fetch(source) : source;
            if (bytes != null && (source.isUrl() || source.isPipe())) {
                sources.add(copyOf(bytes, source));
            } else if (bytes != null) {
                sources.add(source);
            }
        }
    }

    private Source copyOf(Source bytes, Source input) throws IOException {
        progress.update("copying", -1);
        if (copies == null) {
            URI directory =
                    Files.createTempDirectory(resources.tempDir, "logtally-").toUri();
            removal = Cleanup.of(() -> new LocalStorage().delete(directory));
            copies = Path.of(directory);
        }
        try {
            Source copy = reader.spool(
                    bytes.unstreamed(),
                    new LocalStorage(),
                    copies.resolve("input-" + sources.size()).toUri());
            return input.memberGlobs().isEmpty() ? copy : copy.streamed(input.memberGlobs());
        } finally {
            reader.release(bytes);
        }
    }

    /** A query with the question's filters, and no key. */
    Query.Builder filtered() {
        Query.Builder query = asked.toBuilder();
        query.fields.clear();
        query.showsFormat = true;
        query.countAsked = true;
        return query;
    }

    /** A query of the records that the first of its pass counts. It keeps the span, so that it can tell two compared ones apart. */
    Query.Builder following() {
        Query.Builder query = filtered();
        List.of(query.greps, query.vgreps, query.wheres).forEach(List::clear);
        query.followsFirst = true;
        query.compare = 0;
        return query;
    }

    /** As {@link #filtered}, and reading the chosen fields, so that one which no input has is refused as in any question. */
    Query.Builder accounting() {
        Query.Builder query = filtered();
        chosenFields.stream()
                .filter(field -> !Query.isNumber(field))
                .forEach(field -> query.measures.add(Measure.parse("count:" + Comparison.hasValue(field))));
        return query;
    }

    /** Looks into the inputs for the passes to come, none of whose queries may need times unless this one does. */
    FieldChoice survey(Query first) throws IOException {
        planner = new Planner(List.of(first), reading);
        planner.useRows(
                Planner.RowUse.TEXT); // The queries to come ask for other columns of a table than this one does.
        plan = planner.plan(sources, reader);
        FieldSample sample = new FieldSample(plan.queries.get(0), plan.reading, Planner.LOCAL_SIDE_FILES);
        List<Slice> stretches = stretchesOf(plan);
        for (Slice stretch : stretches) {
            progress.update("sampling", -1);
            if (stretch.source.isStreamed()) {
                sampleBundle(stretch.source, STRETCHES / stretches.size(), sample);
            } else {
                sample(stretch, STRETCH_BYTES * (STRETCHES / stretches.size()), sample);
            }
        }
        return new FieldChoice(sample, plan);
    }

    /** Logs whose times cannot be told are surveyed without. Any other fault comes again at the second try. */
    FieldChoice surveyWithTimes(Query first) throws IOException {
        Query.Builder dated = first.toBuilder();
        dated.period = Period.DAY;
        try {
            FieldChoice choice = survey(dated.build());
            isDated = true;
            return choice;
        } catch (Failure undated) {
            return survey(first);
        }
    }

    long storedBytes() {
        return requireNonNull(plan).storedBytes();
    }

    /** The start of a file in each dialect, and then places that are evenly spread. */
    private static List<Slice> stretchesOf(Plan plan) {
        Map<List<String>, Slice> firsts = new LinkedHashMap<>();
        List<Slice> others = new ArrayList<>();
        for (Slice piece : Slicer.cut(plan.slices, Math.max(STRETCH_BYTES, plan.storedBytes() / STRETCHES + 1))) {
            Slice stretch = piece.source.isSplittable() ? piece : new Slice(piece.id, piece.source, 0, Slice.END);
            if (stretch.from == piece.from && firsts.putIfAbsent(piece.source.dialects, stretch) != null) {
                others.add(stretch);
            }
        }
        List<Slice> stretches = firsts.values().stream().limit(STRETCHES).collect(toList());
        int more = Math.min(STRETCHES - stretches.size(), others.size());
        for (long nth = 1; nth <= more; nth++) {
            stretches.add(others.get((int) (nth * others.size() / more) - 1));
        }
        return stretches;
    }

    private void sampleBundle(Source bundle, int members, FieldSample sample) throws IOException {
        requireNonNull(requireNonNull(plan).streamed)
                .forEachSource(
                        bundle, members, member -> sample(new Slice(0, member, 0, Slice.END), STRETCH_BYTES, sample));
    }

    private void sample(Slice stretch, int bytes, FieldSample sample) throws IOException {
        sample.beginStretch(bytes);
        Block block = new Block();
        try (BlockReader blocks = reader.open(stretch)) {
            boolean wantsMore = true;
            while (wantsMore && blocks.next(block)) {
                wantsMore = sample.add(stretch.source, block);
            }
        }
    }

    /** One pass, which fills the answers. Their rows come in the order of the list for its first ten. */
    void run(List<PassQuery> answers) throws IOException {
        Plan pass = requireNonNull(plan)
                .asking(answers.stream().map(answer -> answer.query).collect(toList()));
        try (Outcome outcome = platform.engine().run(pass, reader, resources, progress)) {
            QueryLines lines = new QueryLines(outcome.lines);
            for (int index = lines.nextQuery(); index >= 0; index = lines.nextQuery()) {
                Rows.write(pass.queries.get(index), lines, 0, resources.tempDir, 1, answers.get(index));
            }
            for (int index = 0; index < answers.size(); index++) {
                answers.get(index).counts = outcome.sliceCounts.bySource(index);
            }
        }
    }

    /** For an answer whose query uses the fields of the one that {@link #survey} was given. Refuses a field that no record had. */
    RejectCheck accountsOf(PassQuery answer) {
        RejectCheck accounts = new RejectCheck(answer.counts, platform.passedOverAny());
        planner.checkFieldsSeen(0, accounts.summary.total);
        return accounts;
    }

    /** What the user should know of the inputs, once they have been read. */
    public List<String> warnings() {
        List<String> warnings = planner.takeWarnings();
        warnings.addAll(platform.warnings());
        return warnings;
    }

    @Override
    public void close() {
        try (reader) {
            if (removal != null) {
                removal.close();
            }
        }
    }

    /** The ranked lines of all queries, which end whenever the query changes. */
    private static final class QueryLines implements LineCursor {
        private final LineCursor all;
        private final ShuffleLine view = new ShuffleLine();
        private @Nullable Span held;
        private int query;

        QueryLines(LineCursor all) {
            this.all = all;
        }

        /** Goes on to the next query that has lines, and returns its index or -1. */
        int nextQuery() throws IOException {
            held = held != null ? held : all.next();
            query = held == null ? -1 : view.set(held).query();
            return query;
        }

        @Override
        public @Nullable Span next() throws IOException {
            Span line = held != null ? held : all.next();
            held = line != null && view.set(line).query() != query ? line : null;
            return held == null ? line : null;
        }
    }
}
