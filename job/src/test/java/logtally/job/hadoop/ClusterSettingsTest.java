package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import logtally.core.input.Framing;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.job.Plan;
import logtally.job.Resources;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job asks of a cluster, which needs none to work out. */
class ClusterSettingsTest {
    private static final long GIB = 1L << 30;

    private final JobConf site = new JobConf();

    ClusterSettingsTest() {
        site.set("mapreduce.framework.name", "yarn");
    }

    private JobShape shape(long bytes, long slots) {
        Source log = new Source("log", URI.create("hdfs://nn/log"), bytes, 0).sniffed(true, Framing.LINES, List.of());
        Plan plan = Plan.over(List.of(log), List.of(), Reading.DEFAULT, Plan.Goal.RANKED);
        return new JobShape(plan, new Resources(), new JobSettings(site), () -> slots);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "1, 5, 1", "500, 200, 25", "10000, 1251, 64"})
    void makesTasksFewAndLargeButFillsTheCluster(long gibibytes, int maps, int reducers) {
        JobShape shape = shape(gibibytes * GIB + 12_345, 200);

        assertThat(shape.maps).isEqualTo(maps);
        assertThat(shape.reducers).isEqualTo(reducers);
        long block = 128 << 20;
        assertThat(shape.slices)
                .allMatch(slice -> slice.from / block == (slice.from + slice.storedBytes() - 1) / block);
    }

    @ParameterizedTest
    @ValueSource(ints = {512, 1024, 4096, 16384})
    void fitsBothHeapsInTheContainerWhateverTheSiteGivesTasks(int container) {
        for (Stage stage : Stage.values()) {
            site.set(stage.containerMemory, "" + container, "mapred-site.xml");
            site.set(stage.taskOptions, "-Dkept=1 -Xmx" + container * 8 / 10 + "m", "mapred-site.xml");
        }
        JobSettings settings = new JobSettings(site);

        TaskMemory.shareContainers(settings, new Resources());

        for (Stage stage : Stage.values()) {
            String options = settings.job.getTaskJavaOpts(stage.type);
            int taskHeap = Integer.parseInt(options.replaceAll(".*-Xmx(\\d+)m.*", "$1"));
            assertThat(options).contains("-Dkept=1");
            assertThat(taskHeap + settings.job.getInt(stage.childHeap, 0)).isBetween(container / 2, container - 256);
        }
    }

    @Test
    void dropsTheSitesOtherHeapSizesWithItsMaximum() {
        site.set(Stage.MAP.taskOptions, "-Xms3072m -Xmx3072m -Xmn1g -XX:NewSize=1g -Da=-Xms1g -Xss2m", "site.xml");
        site.set(Stage.REDUCE.adminOptions, "-server -XX:InitialHeapSize=3g", "site.xml");
        JobSettings settings = new JobSettings(site);

        TaskMemory.shareContainers(settings, new Resources());

        assertThat(settings.job.get(Stage.MAP.taskOptions))
                .isEqualTo(TaskMemory.SMALL_RESERVATIONS + " -Da=-Xms1g -Xss2m -Xmx512m");
        assertThat(settings.job.get(Stage.REDUCE.adminOptions)).isEqualTo("-server");
    }

    @Test
    void keepsTheUsersHeapAndRefusesAContainerTooSmallForTwo() {
        site.set(Stage.MAP.containerMemory, "2048", JobSettings.FROM_USER);
        site.set(Stage.MAP.taskOptions, "-Xmx1g", JobSettings.FROM_USER);
        JobSettings settings = new JobSettings(site);
        TaskMemory.shareContainers(settings, new Resources());
        assertThat(settings.job.get(Stage.MAP.taskOptions)).isEqualTo("-Xmx1g");
        assertThat(settings.job.get(Stage.MAP.childHeap)).isEqualTo("768");

        site.set(Stage.REDUCE.containerMemory, "300");
        assertThatThrownBy(() -> TaskMemory.shareContainers(new JobSettings(site), new Resources()))
                .hasMessageContaining("raise mapreduce.reduce.memory.mb");
    }

    @Test
    void aSecretOfTheSiteIsNotShownThoughWeAddToItsProperty() {
        site.set(Stage.MAP.taskOptions, "-Dpassword=FAKE", "mapred-site.xml");
        JobSettings settings = new JobSettings(site);
        TaskMemory.shareContainers(settings, new Resources());

        assertThat(settings.shownProperties())
                .containsEntry(
                        Stage.MAP.taskOptions, TaskMemory.SMALL_RESERVATIONS + " -Dpassword=<redacted> -Xmx256m");
    }
}
