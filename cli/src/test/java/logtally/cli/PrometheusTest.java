package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrometheusTest {
    private static final String LOG = """
{"ts":"2025-03-10","a.b":"q\\"\\\\\\n","a-b":"","9":"x","n":1}
{"ts":"2025-03-10","a.b":"\\xE9","a-b":"é","9":"x"}
{"ts":"2025-03-10","a.b":"\\\\xE9","a-b":"é","9":"x","n":2.5}
""";

    private static String metrics(String log, String words) {
        return CommandResult.with(log, (words + " --output-format prometheus").split(" "))
                .out();
    }

    @Test
    void eachMeasureIsOneFamilyAndNoSeriesComesTwice() {
        assertThat(metrics(LOG, "-f a.b,a-b --per day -m p99.9:n").lines().filter(line -> !line.startsWith("# HELP")))
                .startsWith(
                        "# TYPE logtally_count gauge",
                        "logtally_count{day=\"2025-03-10\",a_b=\"\\\\x5CxE9\",a_b_2=\"é\"} 1",
                        "logtally_count{day=\"2025-03-10\",a_b=\"q\\\"\\\\\\n\",a_b_2=\"\"} 1",
                        "logtally_count{day=\"2025-03-10\",a_b=\"\\\\xE9\",a_b_2=\"é\"} 1",
                        "# TYPE logtally_p99_9_n gauge",
                        "logtally_p99_9_n{day=\"2025-03-10\",a_b=\"\\\\x5CxE9\",a_b_2=\"é\"} 2.5",
                        "logtally_p99_9_n{day=\"2025-03-10\",a_b=\"q\\\"\\\\\\n\",a_b_2=\"\"} 1",
                        "# TYPE logtally_lines gauge",
                        "logtally_lines{fate=\"counted\"} 3");
    }

    @Test
    void familiesTooLargeToHoldComeOutWhole() {
        String log = IntStream.range(0, 20_000).mapToObj(key -> key + "\n").collect(joining());

        assertThat(metrics(log, "-f 1 -n 0 -m sum:1").lines().filter(line -> line.startsWith("logtally_sum_field1{")))
                .hasSize(20_000);
    }

    @Test
    void promtoolReadsIt(@TempDir Path directory) throws Exception {
        Shell.assumeInstalled("promtool");
        Files.writeString(directory.resolve("m.prom"), metrics(LOG, "-f a.b,a-b --per day -m p99.9:n,sum:n"));
        Shell checked = Shell.run(directory, "promtool check metrics < m.prom 2>&1");

        // Its advice on style keeps the ending _count for histograms.
        assertThat(checked.out().lines()).singleElement().asString().startsWith("logtally_count non-histogram");
    }
}
