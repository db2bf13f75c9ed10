package logtally.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.query.Measure;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.Substitution;

/** A seeded question over seeded awkward logs, which any engine must answer as {@link NaiveModel} does. */
public final class RandomCase {
    private static final List<String> PIECES = List.of(
            "a",
            "b",
            "ab",
            "bot",
            "/long/common/prefix/",
            "-",
            "\\",
            "\\t",
            "\r",
            "\u0001",
            "\u000E",
            "\u000F",
            "\u0010",
            "x\u0000",
            "\u00E9",
            "\u00C3\u00A9",
            "\u00FF",
            "\"",
            "${x}");
    private static final List<String> GAPS = List.of(" ", " ", " ", "\t", "  \t");

    private final Random random;
    private final Map<String, String> files = new TreeMap<>();
    private final Query query;
    private final Reading reading;

    public RandomCase(long seed, Path directory) throws IOException {
        random = new Random(seed);
        for (int file = 1 + random.nextInt(3); file > 0; file--) {
            Path path = directory.resolve(seed + "-" + file + ".log");
            String content = content();
            files.put(path.toString(), content);
            try (OutputStream out = random.nextInt(4) == 0
                    ? new GZIPOutputStream(Files.newOutputStream(path))
                    : Files.newOutputStream(path)) {
                out.write(content.getBytes(ISO_8859_1));
            }
        }
        query = randomQuery();
        reading = new Reading(null, random.nextInt(4) == 0 ? 60 : Reading.DEFAULT_MAX_LINE, false);
    }

    private String content() {
        StringBuilder content = new StringBuilder(random.nextInt(5) == 0 ? "\u00EF\u00BB\u00BF" : "");
        for (int line = random.nextInt(600); line > 0; line--) {
            content.append(random.nextInt(40) == 0 ? "\0\0\0" : "");
            for (int field = random.nextInt(20) == 0 ? 0 : 1 + random.nextInt(4); field > 0; field--) {
                content.append(pick(PIECES))
                        .append(random.nextBoolean() ? pick(PIECES) : "")
                        .append(pick(GAPS));
            }
            content.append(random.nextInt(8) == 0 ? "" : "2025-03-1" + random.nextInt(3) + "T10:00:00");
            content.append(line == 1 && random.nextBoolean() ? "z" : pick(List.of("\n", "\n", "\r\n")));
        }
        return content.toString();
    }

    private Query randomQuery() {
        Query.Builder builder = new Query.Builder();
        builder.fields.addAll(
                pick(List.of(List.of(), List.of("1"), List.of("2"), List.of("3", "1"), List.of("1", "1"))));
        builder.greps.addAll(pick(List.of(List.of(), List.of(), List.of("bot|prefix"), List.of("^a", "b"))));
        builder.vgreps.addAll(pick(List.of(List.of(), List.of(), List.of("bot", "\\\\t"))));
        builder.period = pick(List.of(Period.ALL, Period.DAY));
        // The model knows no format, and some of these files happen to look like one.
        builder.parsing.logFormat = builder.period == Period.DAY ? Parsing.LINES : null;
        builder.number = pick(List.of(0, 1, 10, 200));
        builder.minCount = pick(List.of(0, 0, 2));
        if (random.nextInt(4) == 0) {
            builder.seds.add(new Substitution("(a)b*", "$1\t"));
        } else if (random.nextInt(3) == 0) {
            builder.measures.addAll(Measure.parseList("distinct:2,distinct:1"));
            builder.sort = random.nextInt(3) - 1;
        }
        return builder.build();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Any of the ways to run it, none of which may change a byte. */
    public Resources resources(Path tempDir) {
        Resources resources = new Resources();
        resources.width = 1 + random.nextInt(4);
        resources.reducers = 1 + random.nextInt(4);
        resources.blockSize = pick(List.of(16, 100, 1000, Block.DEFAULT_SIZE));
        resources.sliceBytes = pick(List.of(97, 1000, 5000, Resources.AUTO));
        resources.memory = pick(List.of(500, 20_000, 64 << 20));
        resources.tempDir = tempDir;
        return resources;
    }

    public void check(Engine engine, Resources resources) throws IOException {
        NaiveModel model = new NaiveModel(query, reading.maxLine, files);
        QueryResult answered = QueryResult.by(engine, query, reading, resources, List.copyOf(files.keySet()));
        assertThat(answered.text()).isEqualTo(model.text());
        assertThat(answered.rejectCheck().summary.toJson())
                .startsWith(new Summary(model.counts, 0, 0, false).toJson().replaceFirst("(?s)\"files.*", ""));
        answered.lineCounts()
                .forEach((source, counts) -> assertThat(
                                counts.rejects.stream().map(reject -> source + ":" + reject.line))
                        .containsExactlyElementsOf(model.rejectedLines.stream()
                                .filter(place -> place.startsWith(source + ":"))
                                .limit(LineCounts.REJECTS_KEPT)
                                .toList()));
    }
}
