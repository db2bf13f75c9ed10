package logtally.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.nightly.Site.line;
import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import logtally.formats.read.SourceReader;
import logtally.job.Engine;
import logtally.job.Outcome;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.job.Resources;
import logtally.job.threads.ThreadsEngine;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {
    private Site site;

    @BeforeEach
    void makeSite(@TempDir Path root) throws IOException {
        site = new Site(root, Site.PAGES);
    }

    private void assertCounted(int lines) throws IOException {
        assertThat(site.run().faults).isEmpty();
        assertThat(site.rollup("pages")).isEqualTo(lines + " /a\n");
    }

    @Test
    void aRerunOpensNoLogAndWritesNothing() throws IOException {
        site.write("a.log", lines(10, 0, 5) + "half");
        site.write("b.gz", lines(11, 0, 5));
        assertCounted(10);
        site.watch((method, arguments) -> {
            assertThat(method).isNotIn("create", "rename", "delete");
            assertThat(method + " " + arguments[0]).doesNotMatch("open .*/logs/.*");
        });
        assertThat(site.run().closingLines())
                .containsExactly("no new lines", "waiting: the last line of logs/a.log has no end yet");
    }

    @Test
    void aLargeLogThatGrewIsNotReadAgainAndIsKnownOnceCompressed() throws IOException {
        site.write("a.log", lines(10, 0, 220_000));
        assertCounted(220_000);
        site.append("a.log", lines(10, 220_000, 220_010));
        // An edit that the ends do not show would count everything again if the middle were read.
        byte[] grown = Files.readAllBytes(site.log("a.log"));
        byte[] edited = grown.clone();
        edited[edited.length / 2] ^= 1;
        site.write("a.log", edited);
        assertCounted(220_010);
        Files.delete(site.log("a.log"));
        site.write("a.gz", new String(grown, UTF_8));
        assertCounted(220_010);
    }

    @Test
    void anEditedLogCountsAgainAndTheStartOfOneThatIsGoneDoesNot() throws IOException {
        site.write("a.log", lines(10, 0, 1000));
        assertCounted(1000);
        site.write("a.log", lines(10, 0, 700));
        assertCounted(1000);
        site.write("a.log", lines(10, 0, 300) + lines(10, 301, 1000));
        assertCounted(1999);
    }

    @Test
    void twoHostsCountTwiceAlsoOnceTheirLogsAreMoved() throws IOException {
        site.write("one/a.log", lines(10, 0, 5));
        assertCounted(5);
        site.write("two/a.log", lines(10, 0, 5));
        assertCounted(10);
        Files.move(site.log("one"), site.log("three"));
        Files.move(site.log("two"), site.log("four"));
        site.append("three/a.log", lines(10, 5, 6));
        site.append("four/a.log", lines(10, 5, 6));
        assertCounted(12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"live/old/a.log.1", "old/a.log-20250310.gz", "old/a.1.log"})
    void aCopyInAnOlddirIsNoSecondHost(String copy) throws IOException {
        site.write("live/a.log", lines(10, 0, 5));
        assertCounted(5);
        site.write(copy, lines(10, 0, 5));
        assertCounted(5);
        site.append("live/a.log", lines(10, 5, 8));
        site.write(copy, lines(10, 0, 7));
        assertCounted(8);
        site.write(copy, lines(10, 0, 9));
        site.write("live/a.log", lines(10, 9, 10));
        assertCounted(10);
    }

    @Test
    void anOlddirThatOncePassedForAHostIsNotCountedFurther() throws IOException {
        site.write("live/a.log", lines(10, 0, 5));
        site.write("old/a.log", lines(10, 0, 5));
        assertCounted(10);
        site.append("live/a.log", lines(10, 5, 8));
        assertCounted(13);
        Files.delete(site.log("old/a.log"));
        site.write("old/a.log.1", lines(10, 0, 8));
        assertCounted(13);
        site.run("--rebuild", "--force");
        assertCounted(8);
    }

    @Test
    void aRotatedFileBesideALogOfItsOwnIsAnotherHosts() throws IOException {
        site.write("one/a.log", lines(10, 0, 5));
        site.write("two/a.log.1", lines(10, 0, 5));
        site.write("two/a.log", "");
        assertCounted(10);
    }

    @Test
    void aLogMovedAwayWaitsWithASuccessorThatIsStillBeingWritten() throws IOException {
        site.write("live/a.gz", lines(10, 0, 5));
        assertCounted(5);
        site.write("old/b.gz", lines(10, 0, 7));
        site.write("live/a.gz", Arrays.copyOf(Site.gzip(lines(11, 0, 1)), 20));
        assertThat(site.run().closingLines())
                .contains("waiting: logs/old/b.gz has lines that were counted in logs/live/a.gz");
        site.write("live/a.gz", lines(11, 0, 1));
        assertCounted(8);
    }

    @Test
    void aLogMovedAwayIsNoSecondHostWhileItsSuccessorIsUnreadable() throws IOException {
        site.write("live/a.log", lines(10, 0, 5));
        assertCounted(5);
        site.write("old/a.log.1", lines(10, 0, 7));
        site.write("live/a.log", "torn\n".repeat(20_000));
        List<String> faults = site.run().faults;
        site.write("live/a.log", lines(11, 0, 1));
        assertCounted(8);
        assertThat(faults).hasSize(2).last().asString().contains("old/a.log.1", "live/a.log");
    }

    @Test
    void tablesThatShareAHeaderAreDifferentLogs() throws IOException {
        site.write("a.csv", "time,path\n");
        site.run();
        site.write("b.csv", "time,path\n2025-03-10T10:00:00,/a\n");
        assertCounted(1);
        site.write("b.csv", "time,path\n2025-03-10T10:00:01,/a\n");
        site.append("a.csv", "2025-03-10T10:00:02,/a\n");
        assertCounted(3);
    }

    @Test
    void anUnendedLineWaitsAnHourAndThenCountsOnce() throws IOException {
        site.write("a.log", lines(10, 0, 2).strip());
        site.write("b.gz", lines(10, 2, 4).strip());
        assertCounted(3);
        site.now = site.now.plusSeconds(3600);
        assertCounted(4);
        site.append("a.log", "\n" + lines(10, 4, 5));
        assertCounted(5);
    }

    @Test
    void aCutArchiveWaitsThenFailsUnlessSalvaged() throws IOException {
        byte[] packed = Site.gzip(lines(10, 0, 5000));
        site.write("a.gz", Arrays.copyOf(packed, packed.length / 2));
        site.write("b.log", lines(11, 0, 1));
        assertCounted(1);
        site.now = site.now.plusSeconds(3600);
        assertThat(site.run().faults).singleElement().asString().contains("a.gz", "cut short");
        assertThat(site.run("--salvage").summary.partial).isTrue();
        site.write("a.gz", packed);
        assertCounted(5001);
    }

    @Test
    void maxBadCoversTheWholeFile() throws IOException {
        site.write("a.log", lines(10, 0, 300));
        assertCounted(300);
        site.append("a.log", "torn\n".repeat(12));
        assertThat(site.run().warnings).singleElement().asString().contains("line 301");
        site.append("a.log", "torn\n".repeat(12) + line(10, "/a"));
        assertThat(site.run().faults).singleElement().asString().contains("a.log", "24 of 325");
        assertThat(site.run("--max-bad", "10").faults).isEmpty();
        assertCounted(301);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 500})
    void aLogRotatedBetweenPlanningAndReadingIsPlannedAgain(int linesInTheNewLog) throws IOException {
        site.write("a.log", lines(10, 0, 100));
        site.engine = new Engine() {
            @Override
            public Outcome run(Plan plan, SourceReader reader, Resources resources, Progress progress) {
                try {
                    if (!Files.exists(site.log("a.log.1"))) {
                        Files.move(site.log("a.log"), site.log("a.log.1"));
                        site.write("a.log", lines(11, 0, linesInTheNewLog));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return new ThreadsEngine().run(plan, reader, resources, progress);
            }

            @Override
            public String explain(Plan plan, Resources resources) {
                throw new UnsupportedOperationException();
            }
        };
        assertCounted(100 + linesInTheNewLog);
        assertCounted(100 + linesInTheNewLog);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create\ncompress",
                "copytruncate\ncompress",
                "copytruncate\nolddir old",
                "copy\nolddir old",
                "copy\ncompress\nolddir old",
                "create\ncompress\ndelaycompress",
                "create\ncompress\ndateext\ndateformat -%s"
            })
    void logrotateNeverChangesTheCount(String mode) throws Exception {
        Path rules = Files.writeString(
                site.root.resolve("rules"), site.log("access.log") + " {\nrotate 2\n" + mode + "\n}\n");
        Files.setPosixFilePermissions(rules, PosixFilePermissions.fromString("rw-r--r--"));
        Files.setPosixFilePermissions(site.log(""), PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.createDirectory(site.log("old"));
        assumeTrue(Files.exists(Path.of("/usr/sbin/logrotate")), "logrotate is not installed");
        for (int night = 0; night < 4; night++) {
            site.append("access.log", lines(10 + night, 0, 40));
            assertCounted(50 * night + 40);
            site.append("access.log", lines(10 + night, 40, 50));
            // It refuses to rotate twice to the same dated name.
            Thread.sleep(mode.contains("dateext") ? 1000 : 0);
            Process logrotate = new ProcessBuilder(
                            "/usr/sbin/logrotate", "-f", "-s", site.root + "/status", rules.toString())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(logrotate.getInputStream().readAllBytes(), UTF_8))
                    .isEmpty();
            assertThat(logrotate.waitFor()).isZero();
            assertThat(Files.size(site.log("access.log")) == 0).isNotEqualTo(mode.startsWith("copy\n"));
        }
        assertCounted(200);
    }
}
