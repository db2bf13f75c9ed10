package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.query.Query;
import logtally.formats.read.SourceReader;
import logtally.formats.split.BlockReader;
import logtally.formats.storage.LocalStorage;
import logtally.job.Engine;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.RejectCheck;
import logtally.job.Slicer;
import logtally.job.threads.ThreadsEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded logs whose records have several lines, replayed across block sizes, slices, threads and engines. */
class JoinedRecordsTest {
    private static final String[] LEVELS = {"INFO", "WARN", "ERROR"};
    private static final String[] CLASSES = {"java.io.IOException", "shop.PayError", "java.lang.IllegalStateException"};

    @TempDir
    Path directory;

    /** The lines of one record, and the key {@code level root_cause} that it must count under. */
    private record Entry(List<String> lines, String key) {
        int length() {
            return String.join("\n", lines).length();
        }
    }

    private static Entry entry(Random random, int longestTrace) {
        String level = LEVELS[random.nextInt(LEVELS.length)];
        List<String> lines = new ArrayList<>(List.of(
                "2025-03-10 10:00:01,120 %-5s shop.Cart - step %s".formatted(level, "x".repeat(random.nextInt(40)))));
        String cause = "-";
        for (int causes = random.nextInt(6) - 3; causes > 0; causes--) {
            cause = CLASSES[random.nextInt(CLASSES.length)];
            lines.add((lines.size() > 1 ? "Caused by: " : "") + cause + ": refused");
            for (int frames = 1 + random.nextInt(longestTrace); frames > 0; frames--) {
                lines.add("\tat shop.Pay.charge(Pay.java:" + frames + ")");
            }
        }
        return new Entry(lines, level + " " + cause);
    }

    private static List<Entry> entries(Random random, int count, int longestTrace) {
        return Stream.generate(() -> entry(random, longestTrace)).limit(count).toList();
    }

    private static String expectedRows(List<Entry> entries) {
        Map<String, Long> counts = entries.stream().collect(Collectors.groupingBy(Entry::key, Collectors.counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(row -> row.getValue() + " " + row.getKey() + "\n")
                .collect(Collectors.joining());
    }

    private JobRun run(String log, Random random, String... fields) throws IOException {
        JobRun run = new JobRun(directory.resolve("scratch"), Files.writeString(directory.resolve("in.log"), log));
        run.query.fields.addAll(List.of(fields));
        run.resources.blockSize = 1 << (4 + random.nextInt(12));
        run.resources.sliceBytes = 1L + random.nextInt(1 << (6 + random.nextInt(9)));
        run.resources.width = 1 + random.nextInt(3);
        return run;
    }

    private static String bare(List<Entry> entries, String lineEnd) {
        return entries.stream().flatMap(entry -> entry.lines.stream()).collect(Collectors.joining(lineEnd));
    }

    /** Deals the records to two streams, cuts some lines into parts, and mixes the streams' lines. */
    private static String interleaved(List<Entry> entries, Random random, boolean docker) {
        List<Deque<String>> streams = List.of(new ArrayDeque<>(), new ArrayDeque<>());
        for (Entry entry : entries) {
            int stream = random.nextInt(2);
            for (String line : entry.lines) {
                // A part shows where a record starts only if it holds the stamp, as any real part does.
                int cut = random.nextInt(4) > 0 ? 0 : !line.startsWith("2025") ? 5 : line.length() > 45 ? 45 : 0;
                if (cut > 0) {
                    streams.get(stream).add(wrap(docker, stream, line.substring(0, cut), true));
                }
                streams.get(stream).add(wrap(docker, stream, line.substring(cut), false));
            }
        }
        StringBuilder log = new StringBuilder();
        while (!streams.get(0).isEmpty() || !streams.get(1).isEmpty()) {
            Deque<String> stream = streams.get(random.nextInt(2));
            for (int run = 1 + random.nextInt(4); run > 0 && !stream.isEmpty(); run--) {
                log.append(stream.poll()).append('\n');
            }
        }
        return log.toString();
    }

    private static String wrap(boolean docker, int stream, String text, boolean partial) {
        String name = stream == 0 ? "stdout" : "stderr";
        return docker
                ? "{\"log\":\"%s%s\",\"stream\":\"%s\",\"time\":\"2025-03-10T10:00:01.5Z\"}"
                        .formatted(text.replace("\t", "\\t"), partial ? "" : "\\n", name)
                : "2025-03-10T10:00:01.123456789Z %s %s %s".formatted(name, partial ? "P" : "F", text);
    }

    private static void assertCounts(JobRun run, Engine engine, List<Entry> counted, int rejected) throws IOException {
        assertThat(run.answer(engine).replaceAll("\\s*\\n\\s+", " "))
                .as("blocks of %d, slices of %d", run.resources.blockSize, run.resources.sliceBytes)
                .startsWith(expectedRows(counted) + "{")
                .containsPattern("\"lines\": ?" + (counted.size() + rejected) + ",")
                .containsPattern("\"rejected\": ?" + rejected + ",");
    }

    @Test
    void aStackTraceCountsOnceUnderAnyCut() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            List<Entry> entries = entries(random, 150, 12);
            JobRun run = run(bare(entries, seed % 2 == 0 ? "\n" : "\r\n"), random, "level", "root_cause");
            assertCounts(run, new ThreadsEngine(), entries, 0);
        }
    }

    @Test
    void aRecordOverTheLimitIsOneRejectUnderAnyCut() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Entry> entries = new ArrayList<>(entries(random, 100, 12));
            if (seed % 5 == 0) { // Longer than the reader holds at once.
                List<String> lines = new ArrayList<>(entries.get(0).lines);
                lines.addAll(Collections.nCopies(3000, "\tat " + "deep.".repeat(90)));
                entries.add(50, new Entry(lines, ""));
            }
            int limit = entries.get(random.nextInt(50)).length() + 500;
            JobRun run = run(bare(entries, "\n"), random, "level", "root_cause");
            run.resources.sliceBytes += seed % 5 == 0 ? 200_000 : 0;
            run.reading = new Reading(null, limit, false);
            List<Entry> fitting =
                    entries.stream().filter(entry -> entry.length() <= limit).toList();
            assertCounts(run, new ThreadsEngine(), fitting, entries.size() - fitting.size());
        }
    }

    @Test
    void numberedFieldsStillSeeEveryLineBesideNamedOnes() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            List<Entry> entries = entries(random, 100, 12);
            JobRun run = run(bare(entries, "\n"), random, "1");
            run.goal = Plan.Goal.TALLIES;
            run.queries.add(new Query.Builder());
            run.queries.get(1).fields.add("level");
            try (Outcome outcome = run.outcome(new ThreadsEngine())) {
                assertThat(new RejectCheck(outcome.sliceCounts.bySource(0)).summary.total.counted)
                        .isEqualTo(entries.stream()
                                .mapToInt(entry -> entry.lines.size())
                                .sum());
                assertThat(new RejectCheck(outcome.sliceCounts.bySource(1)).summary.total.counted)
                        .isEqualTo(entries.size());
            }
        }
    }

    @Test
    void onlyAQuestionByNumberedWordsCountsLines() throws IOException {
        Random random = new Random(1);
        List<Entry> entries = entries(random, 100, 12);
        int lines = entries.stream().mapToInt(entry -> entry.lines.size()).sum();
        assertThat(lines).isGreaterThan(entries.size());

        assertThat(counted(run(bare(entries, "\n"), random, "file"))).isEqualTo(entries.size());
        assertThat(counted(run(bare(entries, "\n"), random))).isEqualTo(lines);
        assertThat(counted(run(bare(entries, "\n"), random, "file", "level"))).isEqualTo(entries.size());
        assertThat(counted(run(bare(entries, "\n"), random, "file", "day"))).isEqualTo(entries.size());
        for (boolean docker : new boolean[] {false, true}) {
            String log = interleaved(entries, random, docker);
            assertThat(counted(run(log, random, "file"))).isEqualTo(entries.size());
        }
    }

    private static long counted(JobRun run) throws IOException {
        try (Outcome outcome = run.outcome(new ThreadsEngine())) {
            return new RejectCheck(outcome.sliceCounts.bySource(0)).summary.total.counted;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLinesOfTwoStreamsAreJoinedApart(boolean docker) throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Entry> entries = entries(random, 300, 8);
            String log = interleaved(entries, random, docker);
            assertCounts(run(log, random, "level", "root_cause"), new ThreadsEngine(), entries, 0);

            JobRun grep = run(log, random, "level", "root_cause");
            grep.query.greps.add("by: shop");
            List<Entry> matching = entries.stream()
                    .filter(entry -> String.join("\n", entry.lines).contains("Caused by: shop"))
                    .toList();
            assertThat(grep.answer(new ThreadsEngine())).startsWith(expectedRows(matching) + "{");
        }
    }

    @Test
    void splitLinesAreJoinedUnderAnyCut() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Entry> entries = Stream.generate(() -> "k" + random.nextInt(5))
                    .limit(600)
                    .map(key -> new Entry(List.of("2025=1 filler=" + "x".repeat(30) + " key=" + key), key))
                    .toList();
            assertCounts(
                    run(interleaved(entries, random, seed % 2 == 0), random, "key"), new ThreadsEngine(), entries, 0);
        }
    }

    @Test
    void hadoopJoinsTheSameLines() throws IOException {
        Random random = new Random(1);
        List<Entry> entries = entries(random, 400, 12);
        for (String log : List.of(bare(entries, "\n"), interleaved(entries, random, false))) {
            JobRun run = run(log, random, "level", "root_cause");
            run.resources.blockSize = 512;
            run.resources.sliceBytes = 7001;
            assertCounts(run, run.hadoop(), entries, 0);
        }
    }

    /** No block can end anywhere in this log, and one record outlasts megabytes of the others. */
    @Test
    void tracesThatOverlapWithoutEndStayWholeAndKeepTheirLineNumbers() throws IOException {
        List<String> trace =
                new ArrayList<>(List.of("2025-03-10 10:00:01,120 ERROR shop.Pay - failed", "java.io.IOException: x"));
        trace.addAll(Collections.nCopies(17, "\tat shop.Pay.charge(Pay.java:1)"));
        trace.add("Caused by: shop.PayError: y");
        List<String> lines = new ArrayList<>();
        int records = 1500;
        for (int line = 0; line < records * trace.size() + 10; line++) {
            for (int pod = 0; pod < 2; pod++) {
                int own = line - 10 * pod;
                if (own >= 0 && own < records * trace.size()) {
                    lines.add("[pod/web-" + pod + "/app] " + trace.get(own % trace.size()));
                }
            }
            if (line % 40 == 0) {
                lines.add("[pod/slow/app] " + trace.get(Math.min(2, line / 40)));
            }
        }
        lines.add(55_000, "no prefix");
        lines.add(56_000, "[pod/other/app] " + "x".repeat(60_000));
        List<Entry> entries =
                new ArrayList<>(Collections.nCopies(2 * records, new Entry(trace, "ERROR shop.PayError")));
        entries.add(new Entry(trace, "ERROR java.io.IOException"));

        for (int seed = 0; seed < 3; seed++) {
            JobRun run = run(String.join("\n", lines), new Random(seed), "level", "root_cause");
            run.resources.sliceBytes = seed == 0 ? 10_000_000 : 700_001;
            run.resources.blockSize = 4096 << seed;
            run.reading = new Reading(null, 50_000, false);
            Engine engine = seed == 2 ? run.hadoop() : new ThreadsEngine();

            assertCounts(run, engine, entries, 2);
            assertThat(run.answer(new ThreadsEngine())).contains("line 55001: ", "line 56001: ");
        }
    }

    @Test
    void aContainersLogIsCutAmongTasks() throws IOException {
        Random random = new Random(1);
        JobRun run = run(interleaved(entries(random, 2000, 3), random, false), random, "level");
        try (SourceReader reader =
                new SourceReader(new LocalStorage(), run.reading, 4096, InputStream.nullInputStream())) {
            List<Slice> pieces = Slicer.cut(run.plan(reader).slices, 100_000);

            assertThat(pieces).hasSizeGreaterThan(3);
            for (Slice piece : pieces.subList(0, 3)) {
                try (BlockReader blocks = reader.open(piece)) {
                    assertThat(blocks.next(new Block())).isTrue();
                }
            }
        }
    }
}
