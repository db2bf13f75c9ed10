package logtally.formats.find;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputFinderTest {
    private final InputFinder finder = new InputFinder(new LocalStorage(), 3);

    @TempDir
    Path root;

    @BeforeEach
    void makeLogs() throws IOException {
        touch("in/a.log", "in/b.log.gz", "in/web1/c.log", "in/web2/d.log", "in/web2/old/e.log");
        touch("in/.swap", "in/_SUCCESS", "in/_temporary/f.log");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in                     | in/a.log in/b.log.gz in/web1/c.log in/web2/d.log in/web2/old/e.log
            in/web2/               | in/web2/d.log in/web2/old/e.log
            in/*.log               | in/a.log
            in/?.log*              | in/a.log in/b.log.gz
            in/*/                  | in/web1/c.log in/web2/d.log in/web2/old/e.log
            in/**/*.log            | in/a.log in/web1/c.log in/web2/d.log in/web2/old/e.log
            in/**.gz               | in/b.log.gz
            **/old/**              | in/web2/old/e.log
            in/web[!1]/[a-d].log   | in/web2/d.log
            in/{a.log,web{1,3}/*}  | in/a.log in/web1/c.log
            in/web*/../a.log       | in/web1/../a.log
            in/_*                  | in/_SUCCESS in/_temporary/f.log
            in/.swap               | in/.swap
            """)
    void findsFilesInOrder(String input, String names) {
        assertThat(find(input)).containsExactly(names.split(" "));
    }

    @Test
    void aNameThatExistsIsNoGlob() throws IOException {
        touch("a, b [10:00].log", "a, b 1.log", "old [1]/{x,y}/é%41.log", "old 1/x/other.log");
        assertThat(find("a, b [10:00].log")).containsExactly("a, b [10:00].log");
        assertThat(find("old [1]/{x,y}/*.log")).containsExactly("old [1]/{x,y}/é%41.log");
    }

    @Test
    void aFileReachedTwiceIsFoundOnceAndLoopsEnd() throws IOException {
        Files.createSymbolicLink(root.resolve("in/web1/up"), root.resolve("in"));
        Files.createSymbolicLink(root.resolve("in/web1/self"), root.resolve("in/web1/self"));
        Files.createSymbolicLink(root.resolve("in/web1/broken"), root.resolve("nowhere"));
        Files.createSymbolicLink(root.resolve("in/current"), root.resolve("in/a.log"));
        assertThat(find("in/web2/d.log", "in", "in/**/*.log"))
                .containsExactly("in/web2/d.log", "in/a.log", "in/b.log.gz", "in/web1/c.log", "in/web2/old/e.log");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none.log", "in/*.xz", "none/*.log", "in/a.log/x", "in/a.log/*"})
    void anInputThatLeadsNowhereFailsByName(String input) {
        assertThatThrownBy(() -> find("in", input)).isInstanceOf(Failure.class).hasMessageContaining(input);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    | 2025-03-07 2025-03-08 2025-03-09 2025-03-12 2026-01-01 | 2025-03-09 2025-03-12 2026-01-01
                    | 2025-02-24 2025-03-03 2025-03-10 other                 | 2025-03-03 2025-03-10 other
                    | 2024-01-01 2025-03-10                                  | 2025-03-10
            dir.dt  | 2025-03-08 2025-03-09 2025-03-11 2025-03-12            | 2025-03-09 2025-03-11
            expires | 2024-01-01 2025-03-08 2025-03-09 2025-03-12            | 2024-01-01 2025-03-08 2025-03-09 2025-03-12
            """)
    void onlyPartitionsThatCannotHoldTheSpanArePassedOver(String timeField, String days, String read)
            throws IOException {
        touch(Stream.of(days.split(" ")).map(day -> "p/dt=" + day + "/x").toArray(String[]::new));
        Query.Builder query = new Query.Builder();
        query.parsing.timeField = timeField;
        query.since = LocalDate.parse("2025-03-10").toEpochDay() * Period.SECONDS_PER_DAY;
        query.until = query.since + Period.SECONDS_PER_DAY - 1;

        for (String input : List.of("p", "p/*/x", "p/**/x")) {
            assertThat(names(finder.find(List.of(root + "/" + input), Partitions.of(query.build()), null)))
                    .map(name -> name.replaceAll("p/dt=|/x", ""))
                    .containsExactly(read.split(" "));
        }
    }

    @Test
    void ofNamesWithAnUnderscoreOnlyBookkeepingIsPassedOver() throws IOException {
        touch("u/_.access.log", "u/_default/a.log", "u/_logs/a.log", "u/_tmp.access.log");
        touch("u/_SUCCESS", "u/_temporary/0/part", "u/_logs/history/job", "u/_spark_metadata/0", "u/_committed_12");
        touch("u/_tmp.000000_0", "u/_summary.json", "u/_state/manifest", "u/_days/2025-03-10.json", "u/.part.crc");

        for (String input : List.of("u", "u/*", "u/**/*")) {
            assertThat(find(input))
                    .containsExactly("u/_.access.log", "u/_default/a.log", "u/_logs/a.log", "u/_tmp.access.log");
        }
    }

    @Test
    void aCopyInProgressIsReadOnlyIfItIsAskedFor() throws IOException {
        touch("up/a.log", "up/b.log._COPYING_", "up/dir._COPYING_/c.log");
        assertThat(find("up", "up/*", "up/**/*.log*", "up/b*")).containsExactly("up/a.log");
        assertThat(find("up/b.log._COPYING_")).containsExactly("up/b.log._COPYING_");
        assertThat(find("up/b*._COPYING_")).containsExactly("up/b.log._COPYING_");
    }

    @Test
    void cloudTestFilesAreReadOnlyAsTheWholeInput() throws IOException {
        touch("elb/a.log", "elb/ELBAccessLogTestFile", "elb/ELBConnectionLogTestFile");
        touch("elb/aws-logs-write-test", "elb/20250310/ownership-challenge-1a2b3c4d.txt");
        assertThat(find("elb")).containsExactly("elb/a.log");
        assertThat(find("elb/ELBAccessLogTestFile", "elb/a.log")).containsExactly("elb/a.log");
        assertThat(find("elb/ELBAccessLogTestFile")).containsExactly("elb/ELBAccessLogTestFile");
    }

    @Test
    void aLinkThatLeadsNowhereIsNotCalledMissing() throws IOException {
        Files.createSymbolicLink(root.resolve("in/self"), Path.of("self"));
        Files.createSymbolicLink(root.resolve("in/ping"), Path.of("pong"));
        Files.createSymbolicLink(root.resolve("in/pong"), Path.of("ping"));
        Files.createSymbolicLink(root.resolve("in/broken"), Path.of("nowhere"));
        for (String input : List.of("in/self", "in/ping", "in/self/a.log", "in/self/*.log")) {
            assertThatThrownBy(() -> find(input))
                    .hasMessageEndingWith(input + ": a symbolic link leads back to itself");
        }
        assertThatThrownBy(() -> find("in/broken")).hasMessageContaining("a link to a file that does not exist");
        assertThat(find("i*/{self,a.log}")).containsExactly("in/a.log");
    }

    @Test
    void aDashIsStandardInput() {
        List<Source> sources = finder.find(List.of("-", "-"), Partitions.ALL, null);
        assertThat(sources).singleElement().matches(Source::isPipe).hasToString("standard input");
    }

    @Test
    void aConfigsInputsStartAtItsDirectory() throws IOException {
        touch("etc [*]/logs/a.log");
        URI base = root.resolve("etc [*]").toUri();
        assertThat(names(finder.findUnder(base, List.of("logs/**/*.log", "../in/*.gz", "none/*", root + "/in/a.log"))))
                .containsExactly("logs/a.log", "../in/b.log.gz", "in/a.log");
        assertThatThrownBy(() -> finder.findUnder(base, List.of("none"))).hasMessageContaining("none");
    }

    @Test
    void globsAgreeWithTheJdk() {
        Random random = new Random(5);
        String[] pieces = {"a", "b", "c", "*", "?", "[ab]", "[!a]", "[b-c]"};
        for (int round = 0; round < 3000; round++) {
            String glob = random.ints(1 + random.nextInt(5), 0, pieces.length)
                    .mapToObj(n -> pieces[n])
                    .collect(joining());
            String name = random.ints(1 + random.nextInt(5), 0, 3)
                    .mapToObj(n -> pieces[n])
                    .collect(joining());
            boolean expected =
                    root.getFileSystem().getPathMatcher("glob:" + glob).matches(Path.of(name));
            assertThat(Glob.compile(glob).matcher(name).matches())
                    .as("%s on %s", glob, name)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "[z-a]x, zx, false",
        "[!z-a]x, zx, true",
        "[]-]x, ]x, true",
        "a[b, a[b, true",
        "a\\*, a\\b, true",
        "[a&&b], &, true",
        "?.log, 😀.log, true",
        "(a|b)+.$, (a|b)+.$, true",
        "*a, 'a\na', true"
    })
    void onlyAGlobsOwnCharactersHaveAMeaning(String glob, String name, boolean matches) {
        assertThat(Glob.compile(glob).matcher(name).matches()).isEqualTo(matches);
    }

    private List<String> find(String... inputs) {
        List<String> paths = Stream.of(inputs).map(input -> root + "/" + input).toList();
        return names(finder.find(paths, Partitions.ALL, null));
    }

    private List<String> names(List<Source> sources) {
        return sources.stream()
                .map(source -> source.name.replace(root + "/", ""))
                .toList();
    }

    private void touch(String... names) throws IOException {
        Storage storage = new LocalStorage();
        for (String name : names) {
            URI file = storage.locate(root + "/" + name);
            storage.createDirectories(requireNonNull(storage.parent(file)));
            Files.createFile(Path.of(file));
        }
    }
}
