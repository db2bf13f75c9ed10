package logtally.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.Printable;
import logtally.core.input.ColumnType;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Export;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.LocalStorage;
import logtally.formats.write.OutputFormat;
import logtally.mapper.bind.ExportColumns;
import logtally.reducer.Rows;
import org.jspecify.annotations.Nullable;

/** Plans an export. Its columns and their types must be known before its first row, so the inputs are looked into twice. */
public final class ExportPlanner implements Closeable {
    private final Query asked;
    private final OutputFormat format;
    private final boolean byDay;
    private final Resources resources;
    private final Planner firstLook;
    private final List<Cleanup> copies = new ArrayList<>();
    private Planner planner;

    /** The query's fields are those of {@code -f}, or none for all. */
    public ExportPlanner(Query asked, Reading reading, OutputFormat format, boolean byDay, Resources resources) {
        this.asked = asked;
        this.format = format;
        this.byDay = byDay;
        this.resources = resources;
        List<String> fields = asked.fields.isEmpty() ? List.of(Export.TIME, Export.ALL_NAMES) : asked.fields;
        firstLook = new Planner(List.of(queryOf(fields, name -> ColumnType.TEXT)), reading);
        planner = firstLook;
    }

    /** That of the last {@link #plan}. */
    public Planner planner() {
        return planner;
    }

    /** The time column is not listed among the query's fields, since a line can have a time without any format. */
    private Query queryOf(List<String> fields, Function<String, ColumnType> types) {
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (String field : fields) {
            if (columns.put(field, types.apply(field)) != null) {
                throw Failure.usage(
                        "--fields names " + Printable.of(field) + " twice, and a column's name must be its own");
            }
        }
        Query.Builder query = asked.toBuilder();
        query.fields.clear();
        query.fields.addAll(fields);
        query.fields.remove(Export.TIME);
        query.number = 0;
        query.export = new Export(columns, format.name(), byDay);
        return query.build();
    }

    public Plan plan(List<Source> found, SourceReader reader, Engine engine, Progress progress) throws IOException {
        List<Source> sources = copying(found, Source::isUrl, reader);
        Plan first = firstLook.plan(sources, reader, /* mayWaitForPipe= */ true);
        if (first.streamed != null || needsPass()) {
            sources = copying(sources, Source::isPipe, reader);
            first = firstLook.plan(sources, reader);
            first.listed();
        }
        ExportColumns columns = firstLook.exportColumns();
        List<String> fields =
                asked.fields.isEmpty() ? columns.allFields(namesIn(first, reader, engine, progress)) : asked.fields;
        if (fields.size() > Export.MOST_COLUMNS) {
            throw Failure.usage(
                    "the records have more than " + Export.MOST_COLUMNS + " fields; choose some with --fields");
        }
        planner = new Planner(List.of(queryOf(fields, columns::typeOf)), firstLook.reading);
        return planner.plan(sources, reader, /* mayWaitForPipe= */ true);
    }

    private boolean needsPass() {
        return asked.fields.isEmpty() && firstLook.exportColumns().hasFreeNames();
    }

    /** Where any record may bring a new name, a question by {@link Export#ALL_NAMES} finds them. */
    private SortedSet<String> namesIn(Plan first, SourceReader reader, Engine engine, Progress progress)
            throws IOException {
        SortedSet<String> names = new TreeSet<>();
        if (needsPass()) {
            try (Outcome outcome = engine.run(first, reader, resources, progress)) {
                Rows.write(first.queries.get(0), outcome.lines, 0, resources.tempDir, 1, new RowSink() {
                    @Override
                    public void begin(RowGroup group) {}

                    @Override
                    public void row(Row row) {
                        names.addAll(List.of(new String(row.key.get(0), UTF_8).split("\0", -1)));
                    }

                    @Override
                    public void finish() {}
                });
            }
            names.remove("-");
        }
        return names;
    }

    /** The same sources, of which those that could be read only once are read from a copy. */
    private List<Source> copying(List<Source> sources, Predicate<Source> isOnce, SourceReader reader) {
        @Nullable Source[] copied = sources.toArray(new Source[0]);
        Parallel.forEach(copied.length, Planner.OPENING_THREADS, index -> {
            Source source = sources.get(index);
            if (isOnce.test(source)) {
                Path file = Files.createTempFile(resources.tempDir, "logtally-", ".input");
                synchronized (copies) {
                    copies.add(Cleanup.of(() -> Files.deleteIfExists(file)));
                }
                copied[index] = reader.copy(source, new LocalStorage(), file.toUri());
            }
        });
        return Stream.of(copied).filter(Objects::nonNull).collect(toList());
    }

    @Override
    public void close() {
        copies.forEach(Cleanup::close);
    }
}
