package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded questions about timelines, changes, groups and sets, against answers worked out in the plainest way. */
class IncidentModelTest {
    private static final LocalDateTime START = LocalDateTime.of(2025, 3, 10, 0, 0);
    private static final int DAYS = 4;
    private static final int SEEDS_ON_HADOOP = 1;

    private record Event(LocalDateTime time, String user, String path, int status, int bytes) {
        String day() {
            return time.toLocalDate().toString();
        }
    }

    @TempDir
    Path directory;

    private final List<Event> events = new ArrayList<>();
    private Random random;
    private boolean onHadoop;

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    private void makeLogs(long seed) throws IOException {
        random = new Random(seed);
        onHadoop = seed < SEEDS_ON_HADOOP;
        for (int file = 0; file < 3; file++) {
            StringBuilder log = new StringBuilder();
            for (int line = 50 + random.nextInt(900); line > 0; line--) {
                Event event = new Event(
                        START.plusSeconds(random.nextInt(DAYS * 86_400)),
                        "u" + random.nextInt(700),
                        "/p" + (int) (300 * Math.pow(random.nextDouble(), 3)),
                        List.of(99, 200, 200, 404, 1000).get(random.nextInt(5)),
                        random.nextInt(50));
                events.add(event);
                log.append("{\"ts\":\"%sZ\",\"user\":\"%s\",\"path\":\"%s\",\"status\":%d,\"bytes\":%d}\n"
                        .formatted(
                                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(event.time),
                                event.user,
                                event.path,
                                event.status,
                                event.bytes));
            }
            Files.writeString(directory.resolve(file + ".log"), log);
        }
    }

    private void check(String question, List<String> expected) {
        List<String> ways = new ArrayList<>(List.of("-w 1", "-w " + (2 + random.nextInt(3)) + " --memory 64k"));
        ways.addAll(onHadoop ? List.of("--engine hadoop --reducers 3") : List.of());
        assertThat(expected).isNotEmpty();
        for (String way : ways) {
            CommandResult result = CommandResult.with("", (question + " " + way + " " + directory).split(" "));
            assertThat(result.out().lines())
                    .as("%s %s: %s", question, way, result.err())
                    .containsExactlyElementsOf(expected);
        }
    }

    private List<Event> between(LocalDateTime from, LocalDateTime to) {
        return events.stream()
                .filter(event -> !event.time.isBefore(from) && event.time.isBefore(to))
                .toList();
    }

    private static <K extends Comparable<K>> NavigableMap<K, List<Event>> grouped(
            List<Event> some, Function<Event, K> key) {
        return some.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }

    private static Set<String> users(List<Event> some) {
        return some.stream().map(Event::user).collect(Collectors.toCollection(HashSet::new));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTimelineHasEveryPeriodFromTheFirstToTheLast(long seed) throws IOException {
        makeLogs(seed);
        int minutes = List.of(5, 60, 90, 720).get(random.nextInt(4));
        NavigableMap<Long, List<Event>> periods =
                grouped(events, event -> ChronoUnit.MINUTES.between(START, event.time) / minutes);
        List<String> expected = new ArrayList<>();
        for (long period = periods.firstKey(); period <= periods.lastKey(); period++) {
            List<Event> some = periods.getOrDefault(period, List.of());
            expected.add(START.plusMinutes(period * minutes) + " " + some.size() + " "
                    + some.stream().filter(event -> event.status >= 404).count());
        }
        check("--per " + minutes + "m -m count:status>=404", expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void changesAreRankedOverAllKeysOfBothSpans(long seed) throws IOException {
        makeLogs(seed);
        int hours = List.of(6, 24, 48).get(random.nextInt(3)); // The first makes the spans overlap.
        LocalDateTime since = START.plusHours(60);
        Map<String, List<Event>> now = grouped(between(since, since.plusHours(12)), Event::path);
        Map<String, List<Event>> before =
                grouped(between(since.minusHours(hours), since.plusHours(12L - hours)), Event::path);
        Function<String, Integer> change =
                path -> now.getOrDefault(path, List.of()).size()
                        - before.getOrDefault(path, List.of()).size();
        List<String> expected = Stream.concat(now.keySet().stream(), before.keySet().stream())
                .distinct()
                .sorted(Comparator.comparing((String path) -> -Math.abs(change.apply(path)))
                        .thenComparing(path -> path))
                .limit(25)
                .map(path -> {
                    List<Event> one = now.getOrDefault(path, List.of());
                    List<Event> other = before.getOrDefault(path, List.of());
                    return "%d %d %s%d %d %d %s"
                            .formatted(
                                    one.size(),
                                    other.size(),
                                    change.apply(path) > 0 ? "+" : "",
                                    change.apply(path),
                                    users(one).size(),
                                    users(other).size(),
                                    path);
                })
                .toList();
        check(
                "-f path -n 25 -m distinct:user --since " + since + " --until 2025-03-12T23:59 --compare " + hours
                        + "h --sort change",
                expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachGroupOfEachPeriodHasItsOwnTop(long seed) throws IOException {
        makeLogs(seed);
        List<String> expected = new ArrayList<>();
        grouped(events, Event::day)
                .forEach((day, ofDay) -> grouped(ofDay, Event::status)
                        .forEach((status, ofGroup) -> grouped(ofGroup, Event::path).entrySet().stream()
                                .sorted(Comparator.comparing(
                                        key -> -key.getValue().size()))
                                .limit(3)
                                .forEach(key -> expected.add("%s %d %d %d %s"
                                        .formatted(
                                                day,
                                                status,
                                                key.getValue().size(),
                                                key.getValue().stream()
                                                        .mapToInt(Event::bytes)
                                                        .sum(),
                                                key.getKey())))));
        check("-f path -n 3 --by status --per day -m sum:bytes", expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPairOfSetsHasItsIntersectionAndUnion(long seed) throws IOException {
        makeLogs(seed);
        NavigableMap<Integer, List<Event>> sets = grouped(events, Event::status);
        List<String> expected = new ArrayList<>();
        sets.forEach((name, one) -> sets.tailMap(name, false).forEach((otherName, other) -> {
            Set<String> both = users(one);
            both.retainAll(users(other));
            Set<String> either = users(one);
            either.addAll(users(other));
            expected.add("%d %d %d %d %d %d"
                    .formatted(name, otherName, users(one).size(), users(other).size(), both.size(), either.size()));
        }));
        check("--overlap user --by status", expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCohortIsFollowedThroughEachLaterPeriod(long seed) throws IOException {
        makeLogs(seed);
        NavigableMap<String, List<Event>> days = grouped(events, Event::day);
        Set<String> seen = new HashSet<>();
        List<String> expected = new ArrayList<>();
        days.forEach((first, ofFirst) -> {
            Set<String> cohort = users(ofFirst);
            cohort.removeAll(seen);
            seen.addAll(cohort);
            days.tailMap(first)
                    .forEach((day, ofDay) -> expected.add(first + " " + day + " "
                            + users(ofDay).stream().filter(cohort::contains).count()));
        });
        check("--cohorts user --per day", expected);
    }
}
