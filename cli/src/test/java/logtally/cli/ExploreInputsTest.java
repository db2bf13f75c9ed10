package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.web.http.ListenAddress;
import logtally.web.http.WebServer;
import logtally.web.page.ExploreUrl;
import logtally.web.serve.ExploredLogs;
import logtally.web.serve.Explorer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code serve --logs} takes, and that a view is the same of a log and its export, on either engine. */
class ExploreInputsTest {
    @TempDir
    Path directory;

    private String log() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < 600; line++) {
            lines.append(String.format(
                    Locale.ROOT,
                    "192.0.2.%d - - [10/Mar/2025:14:%02d:%02d +0000] \"GET /%s HTTP/1.1\" %d 9 \"-\" \"curl\"\n",
                    line % 7,
                    line / 20,
                    line % 20 / 2,
                    line % 5 == 0 ? "pay" : "cart",
                    line % 10 == 0 ? 502 : 200));
        }
        return Files.writeString(directory.resolve("access.log"), lines).toString();
    }

    /** From its totals on, without the commands, which name the input. */
    private static String view(String input, String question, OptionValue... options) throws Exception {
        Explorer explorer = new Explorer(ExploredLogs.of(List.of(options), List.of(input)), Clock.systemUTC());
        try (WebServer server = new WebServer(new ListenAddress("0"), WebServer.Content.PAGES, explorer)) {
            URI address = URI.create(server.url() + explorer.entrance(ExploreUrl.EVERYTHING) + question);
            String page = HttpClient.newBuilder()
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .cookieHandler(new CookieManager())
                    .followRedirects(HttpClient.Redirect.NORMAL)
                    .build()
                    .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString())
                    .body();
            return page.substring(page.indexOf("<section")).replaceAll("<pre>.*</pre>", "");
        }
    }

    @Test
    void anExportInParquetShowsWhatItsLogDoes() throws Exception {
        String log = log();
        String table = directory.resolve("table").toString();
        assertThat(CommandResult.with("", "export", "-o", table, log).status()).isZero();
        String question = "&since=2025-03-10T14:05&until=2025-03-10T14:19";

        assertThat(view(table, question))
                .startsWith(view(log, question).split("id=\"constants\"", 2)[0])
                .contains("data-field=\"route\"", "2025-03-10T14:19:09");
        assertThat(view(table, "&why=status%3E499"))
                .isEqualTo(view(log, "&why=status%3E499"))
                .contains("/pay");
    }

    @Test
    void aJobShowsWhatThreadsDo() throws Exception {
        assertThat(view(log(), "", new OptionValue(Option.ENGINE, List.of("hadoop"))))
                .isEqualTo(view(log(), ""))
                .contains("10/Mar/2025:14:29:09");
    }

    @ParameterizedTest
    @CsvSource({
        "serve --logs,needs the logs",
        "serve --logs -,can be read only once",
        "serve --logs no-such.log,no such file",
        "serve --logs --since soon a.log,--since takes",
        "serve --logs -o out a.log,does not go with",
        "serve --tz UTC nightly.toml,goes with serve --logs",
        "report --logs nightly.toml,does not go with"
    })
    void refusesAtOnceWhatNoViewCouldShow(String command, String reason) {
        assertThat(CommandResult.with("", command.split(" ")).err()).contains(reason);
    }
}
