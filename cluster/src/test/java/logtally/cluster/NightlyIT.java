package logtally.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.Shared.class)
class NightlyIT {
    private static final String CONFIG = """
            inputs = ["logs/access.log*"]
            output = "reports"

            [hadoop]
            "mapreduce.job.maps" = 3

            [reports.pages]
            fields = ["path"]
            measure = ["distinct:client"]
            """;

    @Test
    void twoNightsOnHdfsGiveAndServeWhatThreadsGive(Cluster cluster) throws Exception {
        cluster.put("/site/nightly.toml", CONFIG.getBytes(UTF_8));
        byte[] log = Logs.access(1, 8000);
        cluster.put("/site/logs/access.log", Logs.access(1, 6000));
        assertNight(cluster);

        cluster.put("/site/logs/access.log.1.gz", Logs.gzip(log));
        cluster.put("/site/logs/access.log", Logs.access(2, 500));
        assertNight(cluster);
        assertThat(cluster.logtallyWithConf("rollup", cluster.hdfs.getUri() + "/site/nightly.toml", "pages")
                        .out())
                .isEqualTo(cluster.logtally("-f", "path", "-m", "distinct:client", "site/logs")
                        .out());

        assertServed(cluster);

        Closeable lease = cluster.hdfs.append(new org.apache.hadoop.fs.Path("/site/reports/_state/lock"));
        try (lease) {
            assertThat(cluster.hadoopJar("report", "/site/nightly.toml").status())
                    .isEqualTo(75);
        }
    }

    private static void assertServed(Cluster cluster) throws Exception {
        try (Command serve = cluster.logtallyWithConf(
                "serve", cluster.hdfs.getUri() + "/site/nightly.toml", "--listen", "0", "--engine", "threads")) {
            List<String> addresses = serve.await(
                            () -> Optional.of(serve.outSoFar()).filter(said -> said.endsWith("\n")))
                    .lines()
                    .toList();
            String url = addresses.get(0);
            Map.Entry<String, String> result = cluster.localFiles("site/reports/pages")
                    .entrySet()
                    .iterator()
                    .next();
            assertThat(get(url + "pages/" + result.getKey())).isEqualTo(result.getValue());
            assertThat(get(url + "list.csv?report=pages"))
                    .isEqualTo(cluster.logtally(
                                    "-f",
                                    "path",
                                    "-m",
                                    "distinct:client",
                                    "-n",
                                    "0",
                                    "--output-format",
                                    "csv",
                                    "site/logs")
                            .out());
            assertThat(get(url + result.getKey().replace(".csv", ".html"))).contains("id=\"report-pages\"");
            String records =
                    cluster.logtally("-f", "path", "-n", "1", "site/logs").out().split(" ", -1)[0];

            assertThat(get(addresses.get(1) + "&field=path").replace(",", "")).contains(">" + records + "</td>");
        }
    }

    private static String get(String url) throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .cookieHandler(new CookieManager())
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build()
                .send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1))
                .body();
    }

    private static void assertNight(Cluster cluster) throws Exception {
        Command night = cluster.hadoopJar("report", "/site/nightly.toml");
        assertThat(night.out()).isEmpty();
        assertThat(night.err()).contains("application_");
        cluster.logtally("report", "site/nightly.toml").out();
        assertThat(cluster.remoteFiles("/site/reports/pages"))
                .isEqualTo(cluster.localFiles("site/reports/pages"))
                .hasSize(3);
    }
}
