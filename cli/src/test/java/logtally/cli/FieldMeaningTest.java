package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole commands on logs whose values mean something other than they seem to. */
class FieldMeaningTest {
    private static final String RED = "\u001b[1;31m";
    private static final String RESET = "\u001b[0m\u001b[K";

    /** The rows of a run that must succeed. Its first options are parted by spaces. */
    private static List<String> rows(String log, String options, String... more) {
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of(more));
        CommandResult result = CommandResult.with(log, arguments.toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).doesNotContain("rejected");
        return result.out().lines().toList();
    }

    private static String access(String client, String url, String size) {
        return client + " - - [10/Mar/2025:10:00:01 +0000] \"GET " + url + " HTTP/1.1\" 200 " + size + " \"-\" \"-\"\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.1:4711", "::ffff:192.0.2.1", "[::FFFF:c000:201]:80", "192.0.2.1,10.0.0.1"})
    void aClientHasOneSpellingInEveryFormat(String written) {
        List<String> one = List.of("1 192.0.2.1");
        assertThat(rows(access(written, "/", "1"), "-f client")).isEqualTo(one);
        assertThat(rows("a.example " + access(written, "/", "1"), "-f client")).isEqualTo(one);
        assertThat(rows("#Fields: c-ip sc-status\n" + written + " 200\n", "-f client"))
                .isEqualTo(one);
        assertThat(rows(written + "\n", "-f client --log-format regex:(?P<remote_addr>.+)"))
                .isEqualTo(one);
        assertThat(rows("{\"ip\":\"" + written + "\"}\n", "-f client --alias client=ip"))
                .isEqualTo(one);
        assertThat(rows("from " + written + "\n", "-f client --alias client=2")).isEqualTo(one);
        assertThat(rows(access(written, "/", "1"), "-f remote_addr")).containsExactly("1 " + written);
    }

    @Test
    void aLineTooShortForANumberedClientIsRejected() {
        CommandResult result = CommandResult.with("from ::1\nfrom\n", "-f", "client", "--alias", "client=2");
        assertThat(result.out()).isEqualTo("1 ::1\n");
        assertThat(result.err()).contains("line 2: has no field client");
    }

    @ParameterizedTest
    @CsvSource({
        "http://ann@Example.com:8080/u/1?x=/y, /u/1 /u/:id example.com",
        "git+ssh://[::1]?x, / / [::1]",
        "//example.com/1, //example.com/1 //example.com/:id -",
        "/go?to=http://example.com/, /go /go -",
        "example.com:443, example.com:443 example.com:443 -"
    })
    void anAbsoluteUrlGivesItsHostAndALocalPath(String url, String parts) {
        String fields = "-f path,route,url_host";
        List<String> one = List.of("1 " + parts);
        assertThat(rows(access("::1", url, "1"), fields)).isEqualTo(one);
        assertThat(rows("#Fields: c-ip cs-uri\n::1 " + url + "\n", fields)).isEqualTo(one);
        assertThat(rows("{\"url\":\"" + url + "\"}\n", fields + " --alias path=url"))
                .isEqualTo(one);
        assertThat(rows("::1 " + url + "\n", fields, "--log-format", "%h %U%q")).isEqualTo(one);
        assertThat(rows("url=" + url + "\n", "-f route")).containsExactly("1 " + parts.split(" ", -1)[1]);
        assertThat(rows(access("::1", url, "1"), "-f url")).containsExactly("1 " + url);
    }

    @Test
    void aDashForASizeIsZeroButStaysTheKey() {
        String log = access("::1", "/", "900") + access("::1", "/", "-").repeat(2);
        assertThat(rows(log, "-m mean:bytes,min:bytes,p50:body_bytes_sent")).containsExactly("3 300 0 0");
        assertThat(rows(log, "-f bytes --where bytes<100")).containsExactly("2 -");
        assertThat(rows(log, "-m mean:size --alias size=7 --log-format common")).containsExactly("3 300");
        assertThat(rows("- -\n4 2\n", "-m mean:bytes,mean:duration", "--log-format", "%b %T"))
                .containsExactly("2 2 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            message repeated 5 times: [ Failed password]     | 5
            last message repeated 12 times                   | 12
            message repeated many times: [ Failed password]  | 1
            message repeated 5 times by the user             | 1
            said: message repeated 5 times: [ hello]         | 1
            """)
    void aFoldedLineTellsItsRepeats(String message, String repeats) {
        String log = "Mar 10 10:00:01 web sshd[1]: " + message + "\nMar 10 10:00:02 web sshd[1]:\n";
        assertThat(rows(log, "-m max:repeats,min:repeats")).containsExactly("2 " + repeats + " 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<level>=<warn> n=1",
                "level=\"\\x1b[33mwarn\\x1b[0m\" n=1",
                "<{><\"level\">:<\"warn\"><}>",
                "{\"\\u001b[1mlevel\":\"\\u001b[38;5;3mwarn\\u001b[m\"}",
                "<level>,<n>\n<warn>,1\n<>",
                "<level>\tn\n<warn>\t1",
                "#Fields: level n\n<warn> 1"
            })
    void colourCodesAreNoPartOfAFieldOrItsName(String lines) {
        String log = lines.replace("<", RED).replace(">", RESET) + "\n";
        assertThat(rows(log, "-f level")).containsExactly("1 warn");
    }

    @Test
    void colourCodesLeaveAccessLogsAndSyslog() {
        String coloured = access("::1", "/a", RED + "7" + RESET).replace("\"GET", "\"" + RED + "GET");
        assertThat(rows(coloured, "-f method,bytes --per day")).containsExactly("2025-03-10 1 GET 7");
        assertThat(rows("Mar 10 10:00:01 web app: #033[31mbad#033[0m #1\n", "-f message"))
                .containsExactly("1 bad #1");
    }

    @Test
    void colourCodesMayFirstComeFarIntoALog() {
        String log = "level=warn\n".repeat(50_000) + "level=" + RED + "warn" + RESET + "\n";
        assertThat(rows(log, "-f level")).containsExactly("50001 warn");
        assertThat(rows(log + "level=warn \013\032\n".repeat(50_000), "-f level"))
                .containsExactly("100001 warn");
    }

    @Test
    void rawTextKeepsItsColourCodes() {
        String log = "a=1 b=" + RED + "2\n";
        assertThat(rows(log, "-f 2,b")).containsExactly("1 b=" + RED + "2 2");
        assertThat(rows(log, "-f b --log-format regex:\\x1b\\[1;31m(?P<b>\\d)")).containsExactly("1 2");
        assertThat(rows("a=\u001b[2Jx\u001b[1\n", "-f a")).containsExactly("1 \u001b[2Jx\u001b[1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-10T10:00:01.123Z",
                "2025-03-10T10:00",
                "20250310T100001Z",
                "10:00:01",
                "1741615509.1",
                "[web]"
            })
    void aWordBeforeTheClientIsNoHostUnlessItCanBeOne(String word) {
        String log = word + " " + access("192.0.2.1", "/a", "1");
        assertThat(rows(log, "-f client,path")).containsExactly("1 192.0.2.1 /a");
        assertThat(rows(log + "web_1:81 " + access("192.0.2.1", "/a", "1"), "-f host,server_port"))
                .containsExactly("1 - -", "1 web_1 81");
        CommandResult result = CommandResult.with(log, "-f", "host");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("host");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3com.example", "192.0.2.7", "[2001:db8::1]", "_", "*.example.com", "bücher.example"})
    void namesAndAddressesAreHosts(String host) {
        assertThat(rows(host + ":443 " + access("192.0.2.1", "/a", "1"), "-f host"))
                .containsExactly("1 " + host);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "%s" "%s"                                                 | "$upstream_status" "$upstream_response_time"
            {"upstream_status":"%s","upstream_response_time":"%s"}    | json
            upstream_status="%s" upstream_response_time="%s"          | logfmt
            """)
    void ofAListOfUpstreamsTheLastStatusCountsAndTheTimesAddUp(String line, String format) {
        String log = (line + "\n").repeat(3).formatted("502, 200", "0.2, 0.3", "404 : 502", "- : 1", "200", "0.25");
        String options = "-f upstream_status -m sum:upstream_response_time --log-format";
        assertThat(rows(log, options, format, "--where", "upstream_status>=500"))
                .containsExactly("1 1 404 : 502");
        assertThat(rows(log, options, format, "--where", "upstream_status=200"))
                .containsExactly("1 0.25 200", "1 0.5 502, 200");
        for (String ofTheWhole : List.of("upstream_status~^502", "upstream_status=502, 200")) {
            assertThat(rows(log, options, format, "--where", ofTheWhole)).containsExactly("1 0.5 502, 200");
        }
        assertThat(rows(log, "-m rate:upstream_status<300 --where upstream_response_time>0.4 --log-format", format))
                .containsExactly("2 0.5");
    }

    @Test
    void aListAddsUpOnlyUnderTheNameOfATime() {
        String log = "{\"t\":\"1, 2\",\"upstream\":{\"responseTime\":\"1, 2\"}}\n";
        assertThat(rows(log, "-f duration -m sum:duration,sum:upstream.responseTime --alias duration=t"))
                .containsExactly("1 3 3 1, 2");
        assertThat(CommandResult.with(log, "-m", "sum:t").err()).contains("needs a number");
        assertThat(CommandResult.with("{\"urt\":\"1 234\"}\n", "-m", "sum:urt").err())
                .contains("needs a number");
    }

    @Test
    void aW3cLogMaySayThatItsClockIsLocal() {
        String log = "#Fields: date time action\n13/03/2025 23:30:00 DROP\n";
        assertThat(rows(log, "-f day,hour --tz Asia/Tokyo")).containsExactly("1 2025-03-14 08");
        assertThat(rows("#Time Format: Local\n" + log, "-f day,hour --tz Asia/Tokyo"))
                .containsExactly("1 2025-03-13 23");
    }
}
