package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.mapper.column.RecordParser;
import logtally.parse.detect.Formats;
import logtally.parse.spi.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivedFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status_class | 503 | 5xx
            status_class | 000 | 0xx
            status_class | 50  | -
            status_class | 5000 | -
            status_class | 2OO | -
            route | /u/17/cart | /u/:id/cart
            route | /u/17?page=2/3 | /u/:id
            route | /1/2//3/ | /:id/:id//:id/
            route | /v2/17.png | /v2/17.png
            route | /o/123E4567-e89b-12d3-a456-426614174000/x | /o/:id/x
            route | /o/123e4567-e89b-12d3-a456-42661417400g | /o/123e4567-e89b-12d3-a456-42661417400g
            route | /c/0123456789abcdef | /c/:id
            route | /c/0123456789abcde | /c/0123456789abcde
            route | '' | ''
            route | /caf%c3%a9/%7e%41%2f%31 | /caf%C3%A9/~A%2F1
            route | /%31%37/100%/%zz/%4 | /:id/100%/%zz/%4
            subnet | 192.0.2.200 | 192.0.2.0/24
            subnet | 192.0.2.200:8080 | 192.0.2.0/24
            subnet | 192.0.2.1 , 10.0.0.1 | 192.0.2.0/24
            subnet | ::ffff:192.0.2.1 | 192.0.2.0/24
            subnet | 2001:0DB8:00a0:1::9 | 2001:db8:a0::/48
            subnet | [2001:db8::9]:443 | 2001:db8::/48
            subnet | 2001:0:5::1 | 2001:0:5::/48
            subnet | fe80::1%eth0 | fe80::/48
            subnet | ::1 | ::/48
            subnet | localhost | -
            subnet | 192.0.2.256 | -
            subnet | 192.0.2 | -
            subnet | 192.0.2.1.example.com | -
            subnet | '' | -
            referer_host | https://ref.example.com/x?y | ref.example.com
            referer_host | http://ann:pw@WIKI.Example.com:8080/a@b | wiki.example.com
            referer_host | http://example.com?next=//a@b/c | example.com
            referer_host | http://example.com#top | example.com
            referer_host | http://[2001:db8::1]:81/ | [2001:db8::1]
            referer_host | //example.com | example.com
            referer_host | /login?next=http://example.com | -
            referer_host | file:///tmp/a.html | -
            referer_host | about:blank | -
            bot | Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) | Googlebot
            bot | Mozilla/5.0 (compatible; BINGBOT/2.0) | bingbot
            bot | TelegramBot (like TwitterBot) | TelegramBot
            bot | Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots) | YandexBot
            bot | ELB-HealthChecker/2.0 | ELB-HealthChecker
            bot | Mozilla/5.0 (Linux; Android 10; CUBOT X30; é) Chrome/120.0 | -
            bot | NotGooglebot | -
            """)
    void derives(String field, String source, String expected) {
        assertThat(new Deriving(field).from(source)).isEqualTo(expected);
    }

    @Test
    void routesAgreeWithAPattern() {
        Random random = new Random(1);
        String[] parts = {"/", "/", "/", "7", "12345678", "abcdEF01", "x", "-", "-ab12-ab12-ab12-ab12ab12ab12", "?"};
        Pattern id = Pattern.compile("(?i)(?<=/)(\\d+|[\\da-f]{16,}|[\\da-f]{8}(-[\\da-f]{4}){3}-[\\da-f]{12})(?=/|$)");
        Deriving route = new Deriving("route");
        for (int round = 0; round < 20_000; round++) {
            StringBuilder url = new StringBuilder("/");
            random.ints(random.nextInt(8), 0, parts.length).forEach(part -> url.append(parts[part]));
            String path = url.toString().split("\\?", -1)[0];
            assertThat(route.from(url.toString())).isEqualTo(id.matcher(path).replaceAll(":id"));
        }
    }

    @Test
    void subnetsKeepEveryOctet() {
        Random random = new Random(5);
        Deriving subnet = new Deriving("subnet");
        for (int round = 0; round < 10_000; round++) {
            int[] octets = random.ints(4, 0, 270).toArray();
            String start = octets[0] + "." + octets[1] + "." + octets[2] + ".";
            boolean valid = Arrays.stream(octets).allMatch(octet -> octet < 256);
            assertThat(subnet.from(start + octets[3])).isEqualTo(valid ? start + "0/24" : "-");
        }
    }

    @Test
    void everyCrawlerInTheTableCanBeFound() throws IOException {
        Deriving bot = new Deriving("bot");
        try (InputStream table = requireNonNull(Bots.class.getResourceAsStream("bots.txt"))) {
            assertThat(new String(table.readAllBytes(), UTF_8)
                            .lines()
                            .filter(line -> !line.isEmpty() && !line.startsWith("#")))
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(bot.from("Mozilla/5.0 (" + line.replaceFirst(".* = ", "") + ")"))
                            .isEqualTo(line.replaceFirst(" = .*", "")));
        }
    }

    @Test
    void partsOfTheTimeAgreeWithTheJdk() {
        Batch batch = new Batch();
        batch.begin(new Block(), 0);
        batch.size = Batch.CAPACITY;
        RecordParser parser = new RecordParser(
                batch, new Formats(new Parsing.Builder().build(), Reading.DEFAULT).scanner(Dialect.LINES));
        Random random = new Random(2);
        for (int row = 1; row < batch.size; row++) {
            parser.seconds[row] = row % 20 == 0 ? random.nextInt() : parser.seconds[row - 1] + random.nextInt(200) - 80;
        }
        Map<String, String> patterns = Map.of("DAY", "uuuu-MM-dd", "WEEKDAY", "EEE", "HOUR", "HH", "MINUTE", "HH:mm");
        for (TimePart.Unit unit : TimePart.Unit.values()) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern(patterns.get(unit.name()), Locale.ENGLISH);
            Column parts = unit.create(parser).texts(new Selection().selectAll(batch));
            for (int row = 0; row < batch.size; row++) {
                assertThat(parts.get(row, new Span()))
                        .hasToString(LocalDateTime.ofEpochSecond(parser.seconds[row], 0, ZoneOffset.UTC)
                                .format(format));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "host=a/access.log, a",
        "in/host=a/dt=1/host=b/x/access.log, b",
        "in/myhost=a/access.log, -",
        "in/host=a, -",
        "../host=a/host=b.log, a"
    })
    void readsTheNearestDirectory(String path, String expected) {
        PathPart host = PathPart.directory("host");
        host.begin(new Source(path, URI.create("file:/logs/" + path), 0, 0));
        assertThat(host.text()).hasToString(expected);
    }

    @Test
    void aDirectoryCountsAlsoFromInsideIt() {
        PathPart host = PathPart.directory("host");
        host.begin(new Source("access.log", URI.create("file:/logs/host=web%201/access.log"), 0, 0));
        assertThat(host.text()).hasToString("web 1");
    }
}
