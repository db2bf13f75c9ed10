package logtally.parse.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.Span;
import logtally.parse.Trial;
import logtally.parse.spi.LineTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks lines that nginx and Apache wrote against what {@code scripts/capture-server-logs.py} sent them. */
class RealServersTest {
    private static final Path SERVERS = Path.of("src/test/resources/servers");

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            nginx;  combined;  bytes method url protocol user referer agent
            nginx;  upstream;  bytes method url protocol user host agent http_x_forwarded_for
            nginx;  json;      method url protocol user referer agent
            nginx;  tabs;      method url protocol user referer agent
            nginx;  pieces;    method url protocol host agent
            nginx;  unescaped; method url protocol agent
            apache; common;    bytes method url protocol user
            apache; combined;  bytes method url protocol user referer agent
            apache; vcombined; bytes method url protocol user host referer agent
            apache; strftime;  method url protocol user agent http_x_forwarded_for
            apache; tabs;      bytes method url protocol user host agent
            """)
    void readsWhatWasSent(String server, String name, String fields) throws IOException {
        Path directory = SERVERS.resolve(server);
        Path log = directory.resolve(name + ".log");
        Path config = directory.resolve(name + ".conf");
        if (Files.exists(config)) {
            check(Files.readString(config), log, List.of(fields.split(" ")));
        }
        if (name.startsWith("co") || name.equals("vcombined")) {
            assertThat(Trial.formatOf(Files.readString(log))).isEqualTo(name);
            check(name, log, List.of(fields.split(" ")));
        }
    }

    private static void check(String format, Path log, List<String> fields) throws IOException {
        Trial trial = new Trial(format, options -> options.zone = ZoneOffset.UTC);
        LineTime time = trial.scanner.time(trial.rules);
        List<String> lines = Files.readAllLines(log, ISO_8859_1);
        List<Map<String, String>> requests = sent(log.resolveSibling("sent.tsv"));
        assertThat(lines).isNotEmpty().hasSameSizeAs(requests);
        for (int index = 0; index < lines.size(); index++) {
            Span line = Span.of(lines.get(index).getBytes(ISO_8859_1));
            Map<String, String> sent = requests.get(index);
            assertThat(trial.scanner.scan(line.bytes, line.from, line.to))
                    .as("%s", line)
                    .isTrue();
            assertThat(time.seconds() - Long.parseLong(sent.get("time")))
                    .as("%s", line)
                    .isBetween(0L, 1L);
            assertThat(text(trial, "status")).isEqualTo(sent.get("status"));
            if (!"400".equals(sent.get("status"))) {
                fields.forEach(field -> assertThat(text(trial, field))
                        .as("%s in %s", field, line)
                        .isEqualTo(sent.get(field)));
            } else if (trial.scanner.field("request") != null) {
                // Of a request that it refuses, a server logs no headers, and Apache only the first three words.
                assertThat(text(trial, "method")).isEqualTo(sent.get("method"));
                assertThat(sent.get("url") + " ").startsWith(text(trial, "url") + " ");
            }
        }
    }

    private static String text(Trial trial, String field) {
        return new String(trial.field(field).text().toArray(), ISO_8859_1);
    }

    private static List<Map<String, String>> sent(Path table) throws IOException {
        List<String> rows = Files.readAllLines(table);
        String[] names = rows.get(0).split("\t", -1);
        List<Map<String, String>> requests = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            String[] values = row.split("\t", -1);
            Map<String, String> request = new HashMap<>();
            for (int column = 0; column < names.length; column++) {
                request.put(names[column], URLDecoder.decode(values[column], ISO_8859_1));
            }
            requests.add(request);
        }
        return requests;
    }
}
