package logtally.job.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.LineOutput;
import logtally.formats.find.InputFinder;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.OutputFormat;
import logtally.job.Engine;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Planner;
import logtally.job.Progress;
import logtally.job.RejectCheck;
import logtally.job.Resources;
import logtally.reducer.Rows;

/** One question over some files, on either engine. */
final class JobRun {
    static final Hadoop QUIET = new Hadoop(Map.of(), List.of(), false);

    final List<Query.Builder> queries = new ArrayList<>(List.of(new Query.Builder()));
    final Query.Builder query = queries.get(0);
    final Resources resources = new Resources();
    final Map<String, String> properties = new HashMap<>();
    final List<String> notes = new CopyOnWriteArrayList<>();
    Plan.Goal goal = Plan.Goal.RANKED;
    Reading reading = Reading.DEFAULT;
    byte[] stdin = {};

    /** Called between planning and running. */
    Runnable meanwhile = () -> {};

    private final Storage storage = new Storages(QUIET::storage, false);
    private final List<String> inputs;

    JobRun(Path scratch, Object... inputs) throws IOException {
        this.inputs = Arrays.stream(inputs).map(Object::toString).toList();
        resources.tempDir = Files.createDirectories(scratch);
        resources.width = 2;
        resources.memory = 64 << 20;
        query.number = 0;
    }

    /** With debug set, a job's counters are among the notes. The log stays silent, since QUIET came first. */
    Engine hadoop() {
        return new Hadoop(properties, List.of(), true).engine(storage);
    }

    Outcome outcome(Engine engine) {
        try (SourceReader reader =
                new SourceReader(storage, reading, resources.blockSize, new ByteArrayInputStream(stdin))) {
            Plan plan = plan(reader);
            meanwhile.run();
            return engine.run(plan, reader, resources, new Progress() {
                @Override
                public void note(String message) {
                    notes.add(message);
                }
            });
        }
    }

    Plan plan(SourceReader reader) {
        List<Query> built = queries.stream().map(Query.Builder::build).toList();
        List<Source> found = new InputFinder(storage, 1).find(inputs, Partitions.ALL, null);
        return Plan.over(new Planner(built, reading).sniffAll(found, reader), built, reading, goal);
    }

    /** The rows or the tallies, the line counts and the warnings, with a char for each byte. */
    String answer(Engine engine) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Outcome outcome = outcome(engine)) {
            if (goal == Plan.Goal.RANKED) {
                Rows.write(
                        query.build(),
                        outcome.lines,
                        0,
                        Path.of(System.getProperty("java.io.tmpdir")),
                        2,
                        OutputFormat.TEXT.writer(query.build(), bytes));
            } else {
                LineOutput out = new LineOutput(bytes);
                outcome.lines.drainTo(out);
                out.flush();
            }
            RejectCheck rejectCheck = new RejectCheck(outcome.sliceCounts.bySource(0));
            return bytes.toString(ISO_8859_1) + rejectCheck.summary.toJson() + rejectCheck.warnings();
        }
    }

    long counter(String name) {
        Matcher value = Pattern.compile("\t" + name + "=(\\d+)").matcher(String.join("\n", notes));
        assertThat(value.find()).as(name).isTrue();
        return Long.parseLong(value.group(1));
    }

    /** Lines of {@code time key client}, over three days, with keys that any careless step of a job would damage. */
    static byte[] awkwardLog(long seed, int lines) {
        String[] pieces = {
            "a", "b", "\t", "\r", "\\", "\\t", "\u00e9", "\u00c3\u00a9", "\u00ff", "\1", "\16", "\17", "${x}", ","
        };
        Random random = new Random(seed);
        StringBuilder log = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            log.append(random.nextInt(200) == 0 ? "no time" : "2025-03-1" + random.nextInt(3) + "T10:00:00Z")
                    .append('|');
            for (int left = random.nextInt(3); left > 0; left--) {
                log.append(pieces[random.nextInt(pieces.length)]);
            }
            log.append('|').append(random.nextInt(50)).append(random.nextBoolean() ? "\n" : "\r\n");
        }
        return log.toString().getBytes(ISO_8859_1);
    }

    JobRun byKeyAndDay() {
        query.parsing.separator = "\\|";
        query.fields.add("2");
        query.period = Period.DAY;
        return this;
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}
