package logtally.parse.access;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassicFormatTest {
    private static final String TIME = " [10/Mar/2025:10:00:01 +0100] ";
    private static final String COMMON = "192.0.2.1 - ann" + TIME + "\"GET /a%20b?x=1?y HTTP/1.1\" 200 512";
    private static final String COMBINED = COMMON + " \"https://example.com/\" \"Fern/1.0 (Desk)\"";

    private final Trial combined = new Trial("combined");

    @Test
    void givesCommonNamesOwnNamesAndNumbers() {
        assertThat(combined.read("client,user,method,url,path,query,protocol,status,bytes,referer,agent", COMBINED))
                .isEqualTo(
                        "192.0.2.1|ann|GET|/a%20b?x=1?y|/a%20b|x=1?y|HTTP/1.1|200|512|https://example.com/|Fern/1.0 (Desk)");
        assertThat(combined.read("remote_addr,time_local,5,9", COMBINED))
                .isEqualTo("192.0.2.1|10/Mar/2025:10:00:01 +0100|GET /a%20b?x=1?y HTTP/1.1|Fern/1.0 (Desk)");
        assertThat(combined.time(COMBINED)).isEqualTo("2025-03-10T10:00:01");
        assertThat(Stream.of("host", "duration", "10", "0", "99999999999").map(combined.scanner::field))
                .containsOnlyNulls();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann lee",
                "a [b] c",
                "x [1",
                "Jane - Ops",
                "Lee, Ann",
                "a  b",
                "x [10/Mar/2025:10:00:01 +0100] y"
            })
    void aUserMayHoldSpaces(String user) {
        assertThat(combined.read("user,status", COMBINED.replace("ann", user))).isEqualTo(user + "|200");
    }

    @Test
    void anEmptyUserHasNoValue() {
        assertThat(combined.read("user", COMBINED.replace("ann", "\"\""))).isEqualTo("-");
        assertThat(combined.read("user", COMBINED.replace("ann", ""))).isEqualTo("-");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -;                                  -|-|-
            '';                                 -|-|-
            GET;                                -|-|-
            GET HTTP/1.1;                       -|-|-
            hello there;                        -|-|-
            \\x16\\x03 \\x22k HTTP/1.1;         -|-|-
            GET /old;                           GET|/old|-
            GET /spring plan.pdf HTTP/1.1;      GET|/spring plan.pdf|HTTP/1.1
            GET /a HTTP/1.1 b HTTP/2;           GET|/a HTTP/1.1 b|HTTP/2
            'GET  /a  HTTP/1.0 ';               GET|/a|HTTP/1.0
            get /a HTTP/1.1;                    get|/a|HTTP/1.1
            M-SEARCH * HTTP/1.1;                M-SEARCH|*|HTTP/1.1
            GET http://example.com/a?b HTTP/1.1;GET|/a|HTTP/1.1
            GET /caf\\xC3\\xA9/\\xe9 HTTP/1.1;  GET|/café/\\xE9|HTTP/1.1
            """)
    void anyRequestCounts(String request, String parts) {
        assertThat(new Trial("common").read("method,path,protocol", "::1 - -" + TIME + '"' + request + "\" 400 -"))
                .isEqualTo(parts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            8\\" Reader;    8" Reader
            8\\x22 Reader;  8" Reader
            C:\\\\;         C:\\
            \\\\\\" \\"x;   \\" "x
            \\\\x22;        \\x22
            a\\tb\\q\\x2;   a\tb\\q\\x2
            \\u00e9\\u20ac; é€
            '';             -
            """)
    void decodesEscapes(String written, String meant) {
        assertThat(combined.read("agent,status", COMMON + " \"-\" \"" + written + "\" 0.010"))
                .isEqualTo(meant + "|200");
    }

    @Test
    void theClientIsTheFirstOfAList() {
        assertThat(combined.read("client,remote_addr,user", "2001:db8::9, 10.0.0.1,10.0.0.2, " + COMBINED))
                .isEqualTo("2001:db8::9|2001:db8::9, 10.0.0.1,10.0.0.2, 192.0.2.1|ann");
    }

    @Test
    void aLineCutAnywhereIsRejected() {
        for (int length = 0; length < COMBINED.length(); length++) {
            String cut = COMBINED.substring(0, length);
            assertThat(combined.scan(cut)).as(cut).isFalse();
        }
    }

    @Test
    void aCutLineWithTheNextBehindItIsRejected() {
        String plain = COMBINED.replace("ann", "-");
        for (int length = plain.indexOf('['); length < plain.length(); length++) {
            String glued = plain.substring(0, length) + plain;
            assertThat(combined.scan(glued)).as(glued).isFalse();
        }
    }

    @Test
    void aRejectNamesTheFieldAndWhatStoodThere() {
        assertThat(combined.fault(COMBINED.replace(" 200 ", " OK "))).contains("status", "'OK 512");
        assertThat(combined.fault(COMBINED.replace(" 512 ", " 5k "))).contains("body_bytes_sent", "'5k ");
        assertThat(combined.fault(COMBINED.replace("(Desk)\"", "")))
                .isEqualTo("http_user_agent has no closing quote: 'Fern/1.0 '");
        assertThat(combined.fault("www.example.com:80 " + COMBINED)).contains("remote_user", "'- ann [");
    }

    @ParameterizedTest
    @CsvSource({"example.com:443,example.com|443", "example.com,example.com|-", "[::1]:80,[::1]|80", "_,_|-"})
    void aHostHasNoPort(String written, String parts) {
        assertThat(new Trial("vcombined").read("host,server_port,client", written + " " + COMBINED))
                .isEqualTo(parts + "|192.0.2.1");
    }

    @Test
    void detectsTheMostSpecificFormat() {
        assertThat(Trial.formatOf(COMMON)).isEqualTo("common");
        assertThat(Trial.formatOf(COMMON + " 0.25")).isEqualTo("common");
        assertThat(Trial.formatOf(COMBINED + " \"-\" 0.25")).isEqualTo("combined");
        assertThat(Trial.formatOf("example.com:80 " + COMBINED)).isEqualTo("vcombined");
        assertThat(Trial.formatOf("unknown, " + COMBINED)).isEqualTo("combined");
        assertThat(Trial.formatOf("10.0.0.1, " + COMBINED)).isEqualTo("combined");
        assertThat(Trial.formatOf(COMBINED.replace("ann", "ann lee"))).isEqualTo("combined");
        assertThat(Trial.formatOf(COMBINED.replace("192.0.2.1", "dial-up.example.net")))
                .isEqualTo("combined");
        assertThat(Trial.formatOf("Mar 10 10:00:01 web nginx: " + COMBINED)).isEqualTo("combined in syslog");
    }

    @Test
    void detectsNoAccessLogWhereAPrefixWouldShiftTheFields() {
        for (String prefix : List.of("1741615509\t", "web1,", "web_1 | ", "2025-03-10T10:00:01Z stdout F ")) {
            assertThat(Trial.formatOf(prefix + COMBINED))
                    .as(prefix)
                    .isIn("none", "app", "combined in compose", "combined in cri");
        }
        assertThat(Trial.formatOf("example.com " + COMMON)).isNotIn("common", "combined");
    }

    @Test
    void halfOfTheFirstTwentyLinesMustFit() {
        String good = (COMBINED + "\r\n \n").repeat(30);
        assertThat(Trial.formatOf("junk\n".repeat(10) + good)).isEqualTo("combined");
        assertThat(Trial.formatOf("junk\n".repeat(11) + good)).isEqualTo("none");
    }

    @Test
    void commonMayFollowAVirtualHost() {
        String line = "example.com:80 192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a HTTP/1.1\" 200 5";
        assertThat(requireNonNull(Trial.detect(line)).names).contains("host", "client", "path");
    }
}
