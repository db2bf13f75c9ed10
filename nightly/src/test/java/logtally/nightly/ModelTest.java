package logtally.nightly;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to the logs of several hosts, the reports equal a count of the lines that runs have seen. */
class ModelTest {
    private record Line(int day, String path, String text) {}

    /** The lines that a host wrote to one log, and how many of them a run has seen. */
    private static final class Written {
        final List<Line> lines = new ArrayList<>();
        int seen;
    }

    /** A file holds the first lines of a log. */
    private record Held(Written log, int lines) {}

    private record Result(boolean filtered, boolean whole, String csv) {}

    private final List<Written> logs = new ArrayList<>();
    private final SortedMap<String, Held> files = new TreeMap<>();
    private final Map<Integer, Result> results = new TreeMap<>();
    private boolean filtered;
    private int serial;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void reportsEqualTheLinesSeen(int seed, @TempDir Path root) throws IOException {
        Random random = new Random(seed);
        Site site = new Site(root, Site.PAGES);
        for (int night = 0; night < 14; night++) {
            for (int events = random.nextInt(8); events >= 0; events--) {
                happen(site, random, 12 + night / 2);
            }
            filtered ^= random.nextInt(6) == 0;
            site.configure(Site.PAGES
                    + (filtered ? "where = 'path!=/0'\n" : "")
                    + (random.nextBoolean() ? "title = 'P'\n" : ""));
            boolean rebuild = random.nextInt(6) == 0;
            assertThat((rebuild ? site.run("--rebuild") : site.run()).faults).isEmpty();
            assertThat(site.published().subMap("pages/", "pages0"))
                    .as("night %d", night)
                    .isEqualTo(expected());
        }
    }

    private void happen(Site site, Random random, int today) throws IOException {
        String live = "host" + random.nextInt(3) + "/access.log";
        String any = files.isEmpty() ? live : List.copyOf(files.keySet()).get(random.nextInt(files.size()));
        String beside = any.substring(0, any.indexOf('/')) + "/old." + ++serial + (random.nextBoolean() ? ".gz" : "");
        Held held = files.get(any);
        int event = held == null ? 0 : random.nextInt(10);
        if (held == null || event < 4) {
            append(site, random, live, today);
        } else if (event == 4) {
            put(site, beside, new Held(held.log, random.nextBoolean() ? held.lines : 1 + random.nextInt(held.lines)));
        } else {
            boolean alone = files.values().stream()
                            .filter(other -> other.log.equals(held.log))
                            .count()
                    == 1;
            files.remove(any);
            if (event == 5 && !any.endsWith(".gz")) {
                Files.move(site.log(any), site.log(beside + ".1"));
                files.put(beside + ".1", held);
                return;
            }
            if (event != 6) {
                put(site, event == 7 && alone ? "archive/" + serial + ".gz" : beside, held);
            }
            if (event == 8 && any.endsWith(".log")) {
                site.write(any, "");
            } else {
                Files.delete(site.log(any));
            }
        }
    }

    private void append(Site site, Random random, String live, int today) throws IOException {
        Held held = files.get(live);
        Written log = held == null ? new Written() : held.log;
        if (held == null) {
            logs.add(log);
        }
        for (int left = random.nextInt(random.nextBoolean() ? 3 : 60); left >= 0; left--) {
            int day = today - (random.nextInt(30) == 0 ? random.nextInt(3) : 0);
            String path = "/" + random.nextInt(6);
            log.lines.add(new Line(day, path, Site.line(day, path + "?" + ++serial)));
        }
        put(site, live, new Held(log, log.lines.size()));
        if (random.nextInt(4) == 0) {
            site.append(live, "192.0.2.1 - - [");
        }
    }

    private void put(Site site, String name, Held held) throws IOException {
        files.put(name, held);
        site.write(
                name, held.log.lines.stream().limit(held.lines).map(Line::text).collect(joining()));
    }

    private Map<String, String> expected() {
        Set<Integer> lost = new HashSet<>();
        Set<Integer> touched = new HashSet<>();
        SortedMap<Integer, List<Line>> byDay = new TreeMap<>();
        for (Written log : logs) {
            int held = files.values().stream()
                    .filter(file -> file.log.equals(log))
                    .mapToInt(Held::lines)
                    .max()
                    .orElse(0);
            if (held < log.seen) {
                log.lines.subList(0, log.seen).forEach(line -> lost.add(line.day));
            } else {
                log.lines.subList(log.seen, held).forEach(line -> touched.add(line.day));
                log.seen = held;
            }
            log.lines
                    .subList(0, log.seen)
                    .forEach(line -> byDay.computeIfAbsent(line.day, day -> new ArrayList<>())
                            .add(line));
        }
        Map<String, String> expected = new TreeMap<>();
        byDay.forEach((day, lines) -> {
            Result last = results.get(day);
            Result next = last != null && lost.contains(day) && !(last.whole && last.filtered == filtered)
                    ? new Result(last.filtered, last.whole && !touched.contains(day), last.csv)
                    : new Result(filtered, true, csv(lines));
            results.put(day, next);
            if (!next.csv.isEmpty()) {
                expected.put("pages/2025-03-" + day + ".csv", "rank,path,count\n" + next.csv);
            }
        });
        return expected;
    }

    private String csv(List<Line> lines) {
        Map<String, Integer> counts = new TreeMap<>();
        lines.stream()
                .filter(line -> !filtered || !line.path.equals("/0"))
                .forEach(line -> counts.merge(line.path, 1, Integer::sum));
        List<Map.Entry<String, Integer>> rows = new ArrayList<>(counts.entrySet());
        rows.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
        return IntStream.range(0, rows.size())
                .mapToObj(row -> (row + 1) + "," + rows.get(row).getKey() + ","
                        + rows.get(row).getValue() + "\n")
                .collect(joining());
    }
}
