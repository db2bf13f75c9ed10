package logtally.web;

import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import logtally.core.Failure;
import logtally.formats.storage.LocalStorage;
import logtally.nightly.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run may stop anywhere: readers see whole files, old or new, and the next run is right. */
class CommitTest {
    private static final Set<String> CHANGES = Set.of("create", "rename", "delete", "sync");

    private Path root;
    private SortedMap<String, String> before;
    private SortedMap<String, String> after;

    @BeforeEach
    void prepareASecondNight(@TempDir Path directory) throws IOException {
        root = directory;
        WebSite site = new WebSite(root.resolve("start"), Site.PAGES);
        site.write("a.log", lines(10, 0, 50));
        site.run();
        before = site.published();
        site.append("a.log", lines(10, 50, 60) + lines(11, 0, 20));
        WebSite unbroken = copy("unbroken");
        unbroken.run();
        after = unbroken.published();
        assertThat(after).containsEntry("pages/2025-03-10.csv", "rank,path,count\n1,/a,60\n");
    }

    private WebSite copy(String name) throws IOException {
        Site.copy(root.resolve("start"), root.resolve(name));
        return new WebSite(root.resolve(name), Site.PAGES);
    }

    private void assertRecovers(WebSite site) throws IOException {
        site.published().forEach((name, text) -> assertThat(text).as(name).isIn(before.get(name), after.get(name)));
        site.storage = new LocalStorage();
        site.run();
        assertThat(site.published()).isEqualTo(after);
        assertThat(site.rollup("pages")).isEqualTo("80 /a\n");
        assertThat(site.root.resolve("reports/_state/tallies").toFile().list()).hasSize(4);
        assertThat(site.root.resolve("reports/_state").toFile().list())
                .containsExactlyInAnyOrder("lock", "manifest-2", "tallies");
    }

    @Test
    void stoppedAtEveryStep() throws IOException {
        int steps = 0;
        for (boolean stopped = true; stopped; steps++) {
            WebSite site = copy("step" + steps);
            AtomicInteger left = new AtomicInteger(steps);
            site.watch((method, arguments) -> {
                if (CHANGES.contains(method) && left.getAndDecrement() <= 0) {
                    throw new IOException("stopped");
                }
            });
            try {
                site.run();
                stopped = false;
            } catch (IOException | Failure e) {
                assertThat(e).hasMessageContaining("stopped");
            }
            assertRecovers(site);
        }
        assertThat(steps).isGreaterThan(20);
    }

    /** Kills once the run has come a random way, as its files show, whatever the speed of the machine. */
    @Test
    void killedAtRandomMoments() throws Exception {
        Random random = new Random(1);
        for (String sign : List.of(
                "_state/tallies/2025-03-10.pages.2-1",
                "_state/manifest-2",
                "pages/2025-03-11.csv",
                "2025-03-11.html")) {
            WebSite site = copy("kill" + random.nextInt());
            Process night = start(site, "whole");
            try {
                await(night, site.root.resolve("reports/" + sign));
                Thread.sleep(random.nextInt(30));
            } finally {
                night.destroyForcibly().waitFor();
            }
            assertThat(site.root.resolve("out")).isEmptyFile();
            assertRecovers(site);
        }
    }

    @Test
    void aSecondRunIsKeptOutUntilTheFirstIsKilled() throws Exception {
        WebSite site = copy("locked");
        Process night = start(site, "stall");
        try {
            await(night, site.root.resolve("stalled"));
            assertThatThrownBy(site::run)
                    .isInstanceOfSatisfying(
                            Failure.class, busy -> assertThat(busy.exitStatus()).isEqualTo(75));
        } finally {
            night.destroyForcibly().waitFor();
        }
        assertRecovers(site);
    }

    private static Process start(WebSite site, String how) throws IOException {
        return new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + site.root,
                        "-cp",
                        System.getProperty("java.class.path"),
                        WebSite.class.getName(),
                        site.root.toString(),
                        how)
                .redirectErrorStream(true)
                .redirectOutput(site.root.resolve("out").toFile())
                .start();
    }

    private static void await(Process night, Path file) throws InterruptedException {
        while (night.isAlive() && !Files.exists(file)) {
            Thread.sleep(1);
        }
    }

    @Test
    void aResultThatWasRemovedComesBack() throws IOException {
        WebSite site = copy("removed");
        site.run();
        Files.delete(site.root.resolve("reports/pages/2025-03-10.csv"));
        Files.delete(site.root.resolve("reports/2025-03-11.html"));
        assertRecovers(site);
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest-1", "tallies/2025-03-10.pages.1-1"})
    void aDamagedOrNewerFileIsRefusedByName(String name) throws IOException {
        WebSite site = copy("damaged");
        Path file = site.root.resolve("reports/_state/" + name);
        byte[] good = Files.readAllBytes(file);
        for (int at : List.of(0, good.length / 2 + 10, good.length - 1)) {
            byte[] bad = good.clone();
            bad[at] ^= 4;
            for (byte[] content : List.of(bad, Arrays.copyOf(good, at))) {
                Files.write(file, content);
                assertThatThrownBy(site::run).isInstanceOf(Failure.class).hasMessageContaining(name);
                assertThatThrownBy(() -> site.rollup("pages"))
                        .isInstanceOf(Failure.class)
                        .hasMessageContaining(name);
            }
        }
        good["logtally state ".length()] = '2';
        Files.write(file, good);
        assertThatThrownBy(site::run).hasMessageContainingAll(name, "version 2");
        assertThat(site.published()).isEqualTo(before);
    }

    @Test
    void aLostManifestIsNotTakenForAFreshStart() throws IOException {
        WebSite site = copy("lost");
        Files.delete(site.root.resolve("reports/_state/manifest-1"));
        assertThatThrownBy(site::run).hasMessageContaining("no manifest");
    }
}
