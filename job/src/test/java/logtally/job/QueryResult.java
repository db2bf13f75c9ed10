package logtally.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import logtally.core.account.LineCounts;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.formats.find.InputFinder;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import logtally.formats.write.OutputFormat;
import logtally.reducer.Rows;

/** The result of one query in the text format, a char for each byte, and its line counts. */
public record QueryResult(String text, Map<Source, LineCounts> lineCounts) {
    public static QueryResult by(Engine engine, Query query, Reading reading, Resources resources, List<String> inputs)
            throws IOException {
        Storage storage = new LocalStorage();
        try (SourceReader reader =
                new SourceReader(storage, reading, resources.blockSize, InputStream.nullInputStream())) {
            List<Source> found = new InputFinder(storage, 1).find(inputs, Partitions.of(query), null);
            Plan plan = Plan.over(
                    new Planner(List.of(query), reading).sniffAll(found, reader),
                    List.of(query),
                    reading,
                    Plan.Goal.RANKED);
            try (Outcome outcome = engine.run(plan, reader, resources, Progress.SILENT)) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                Rows.write(
                        query,
                        outcome.lines,
                        outcome.error,
                        Path.of(System.getProperty("java.io.tmpdir")),
                        2,
                        OutputFormat.TEXT.writer(query, out));
                return new QueryResult(out.toString(ISO_8859_1), outcome.sliceCounts.bySource(0));
            }
        }
    }

    public RejectCheck rejectCheck() {
        return new RejectCheck(lineCounts);
    }
}
