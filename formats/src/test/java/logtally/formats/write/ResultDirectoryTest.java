package logtally.formats.write;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultDirectoryTest {
    private static final Storage LOCAL = new LocalStorage();

    @TempDir
    Path root;

    @Test
    void writesOneFileAPeriodAndNothingElse() throws IOException {
        Path out = root.resolve("new/deep/out");
        publish(LOCAL, out, 1, "2025-03-10", "2025-03-11");
        assertThat(visible(out)).containsOnlyKeys("2025-03-10.csv", "2025-03-11.csv", "_SUCCESS", "_summary.json");
        assertThat(out.resolve("2025-03-10.csv")).hasContent("rank,key,count\n1,k,1\n");
        assertThat(out.toFile().list()).hasSize(4);
        assertThat(root.resolve("new/deep").toFile().list()).containsExactly("out");
    }

    @Test
    void anEmptyResultHasItsHeader() throws IOException {
        try (ResultDirectory result = ResultDirectory.open(LOCAL, root + "/out", false)) {
            result.rows(new ResultLayout(new Query.Builder().build(), OutputFormat.CSV, false))
                    .finish();
            result.publish(new Summary(new LineCounts(), 0, 0, false));
        }
        assertThat(root.resolve("out/all.csv")).hasContent("rank,key,count\n");
    }

    @Test
    void onlyAnEarlierResultIsReplacedAndOnlyOnRequest() throws IOException {
        Path out = root.resolve("out");
        publish(LOCAL, out, 1, "2025-03-10");
        assertRefused(out, false, "add --overwrite");
        assertRefused(out.resolve("_SUCCESS"), true, "is a file");

        Files.writeString(out.resolve("notes.txt"), "mine");
        assertRefused(out, true, "notes.txt");

        Path logs = Files.createDirectory(root.resolve("logs"));
        Files.writeString(logs.resolve("2025-03-10.csv"), "mine");
        assertRefused(logs, true, "2025-03-10.csv");
    }

    private static void assertRefused(Path out, boolean overwrite, String reason) {
        assertThatThrownBy(() -> ResultDirectory.open(LOCAL, out.toString(), overwrite))
                .hasMessageContainingAll(out.toString(), reason, "--overwrite")
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.exitStatus()).isEqualTo(2));
    }

    @Test
    void aDirectoryKeepsItsIdentityAndALinkStaysALink() throws IOException {
        Path real = Files.createDirectory(root.resolve("real"));
        Object identity = Files.readAttributes(real, BasicFileAttributes.class).fileKey();
        Path link = Files.createSymbolicLink(root.resolve("link"), real);
        publish(LOCAL, link, 1, "2025-03-10");
        publish(LOCAL, real.resolve("."), 2, "2025-03-12");
        publish(LOCAL, real.resolve("../real"), 3, "2025-03-11");

        assertThat(link).isSymbolicLink();
        assertThat(Files.readAttributes(real, BasicFileAttributes.class).fileKey())
                .isEqualTo(identity);
        assertThat(real.toFile().list()).containsOnly("2025-03-11.csv", "_SUCCESS", "_summary.json");
        assertThat(root.toFile().list()).containsOnly("real", "link");
    }

    @Test
    void aBrokenLinkIsRefusedBeforeAnyWork() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("link"), root.resolve("unmounted"));

        for (Path out : List.of(link, link.resolve("below"))) {
            assertThatThrownBy(() -> ResultDirectory.open(LOCAL, out.toString(), true))
                    .hasMessageContainingAll(out.toString(), "broken link");
        }
        assertThat(root.toFile().list()).containsOnly("link");
    }

    @Test
    void aRunThatFailsLeavesNoTrace() throws IOException {
        publish(LOCAL, root.resolve("old"), 1, "2025-03-10");
        for (String name : List.of("old", "new")) {
            try (ResultDirectory result = ResultDirectory.open(LOCAL, root + "/" + name, true)) {
                result.rows(new ResultLayout(daily(), OutputFormat.CSV, false)).begin(new RowGroup("2025-03-11", 1, 1));
            }
        }
        assertThat(root.toFile().list()).containsOnly("old");
        assertThat(root.resolve("old").toFile().list()).containsOnly("2025-03-10.csv", "_SUCCESS", "_summary.json");
    }

    @ParameterizedTest
    @CsvSource({"false,out", "true,out", "true,link"})
    void theSecondOfTwoRunsIsRefusedAndTheFirstPublishes(boolean hasOldResult, String secondName) throws IOException {
        Path out = root.resolve("out");
        Files.createSymbolicLink(root.resolve("link"), out);
        if (hasOldResult) {
            publish(LOCAL, out, 1, "2025-03-09");
        }
        try (ResultDirectory first = ResultDirectory.open(LOCAL, out.toString(), true)) {
            first.rows(new ResultLayout(daily(), OutputFormat.CSV, false)).finish();
            assertThatThrownBy(() -> publish(LOCAL, root.resolve(secondName), 1, "2025-03-10"))
                    .hasMessageContaining("another run is writing there");
            first.publish(new Summary(new LineCounts(), 0, 0, false));
        }
        assertThat(out.toFile().list()).containsOnly("_SUCCESS", "_summary.json");
        assertThat(root.toFile().list()).containsOnly("out", "link");
    }

    @Test
    void withoutLocksARunWhoseStagingWasTakenOverPublishesNothing() throws IOException {
        Path out = root.resolve("out");
        Storage objectStore = dyingStorage(new AtomicInteger(Integer.MAX_VALUE), false);
        try (ResultDirectory slow = ResultDirectory.open(objectStore, out.toString(), true)) {
            slow.rows(new ResultLayout(daily(), OutputFormat.CSV, false)).finish();
            publish(objectStore, out, 1, "2025-03-10");
            assertThatThrownBy(() -> slow.publish(new Summary(new LineCounts(), 0, 0, false)))
                    .hasMessageContainingAll("cannot write", "another run");
        }
        assertThat(visible(out)).containsKey("2025-03-10.csv");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aRunKilledAtAnyStepLeavesNoMixThatLooksWhole(boolean renames, boolean hasOldResult) throws IOException {
        publish(LOCAL, root.resolve("old"), 1, "2025-03-10", "2025-03-11");
        publish(LOCAL, root.resolve("new"), 2, "2025-03-11", "2025-03-12");
        boolean killed = true;
        for (int steps = 0; killed; steps++) {
            Path out = root.resolve("run" + steps + "/out");
            if (hasOldResult) {
                publish(LOCAL, out, 1, "2025-03-10", "2025-03-11");
            }
            AtomicInteger left = new AtomicInteger(steps);
            try {
                publish(dyingStorage(left, renames), out, 2, "2025-03-11", "2025-03-12");
                killed = false;
            } catch (Failure expected) {
                assertThat(expected).hasMessageContaining("killed");
            }
            left.set(Integer.MAX_VALUE);
            if (renames || Files.exists(out.resolve("_SUCCESS"))) {
                assertThat(visible(out)).isIn(Map.of(), visible(root.resolve("old")), visible(root.resolve("new")));
            }

            publish(LOCAL, out, 2, "2025-03-11", "2025-03-12");
            assertThat(visible(out)).isEqualTo(visible(root.resolve("new")));
            assertThat(out.toFile().list()).hasSize(4);
            assertThat(root.resolve("run" + steps).toFile().list()).containsExactly("out");
        }
    }

    /** Real files, to which no change succeeds once the steps are used up. */
    private static Storage dyingStorage(AtomicInteger stepsLeft, boolean renames) {
        Set<String> changes = Set.of("create", "createDirectories", "rename", "delete");
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (changes.contains(method.getName()) && stepsLeft.decrementAndGet() < 0) {
                        throw new IOException("killed");
                    }
                    try {
                        return method.getName().equals("renamesAtomically") ? renames : method.invoke(LOCAL, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    @Test
    void anAtomicFileIsOldOrNew() {
        Path file = root.resolve("pages/index.html");
        AtomicFile.write(LOCAL, file.toUri(), out -> out.write('a'));
        assertThatThrownBy(() -> AtomicFile.write(LOCAL, file.toUri(), out -> {
                    out.write(new byte[100_000]);
                    assertThat(file).hasContent("a");
                    throw new IOException("No space left on device");
                }))
                .hasMessage("cannot write " + file + ": No space left on device");
        assertThat(root.resolve("pages").toFile().list()).containsExactly("index.html");
        AtomicFile.write(LOCAL, file.toUri(), out -> out.write('b'));
        assertThat(file).hasContent("b");
    }

    private static Query daily() {
        Query.Builder query = new Query.Builder();
        query.period = Period.DAY;
        return query.build();
    }

    private static void publish(Storage storage, Path out, long count, String... days) throws IOException {
        try (ResultDirectory result = ResultDirectory.open(storage, out.toString(), true)) {
            RowSink rows = result.rows(new ResultLayout(daily(), OutputFormat.CSV, false));
            for (String day : days) {
                rows.begin(new RowGroup(day, count, 1));
                rows.row(new Row(1, List.of(new byte[] {'k'}), count, List.of()));
            }
            rows.finish();
            result.publish(new Summary(new LineCounts(), count, 0, false));
        }
    }

    private static Map<String, String> visible(Path directory) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (String name : Objects.requireNonNullElse(directory.toFile().list(), new String[0])) {
            if (!name.startsWith(".")) {
                files.put(name, Files.readString(directory.resolve(name)));
            }
        }
        return files;
    }
}
