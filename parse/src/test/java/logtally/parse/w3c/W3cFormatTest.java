package logtally.parse.w3c;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import logtally.core.input.Block;
import logtally.parse.Trial;
import logtally.parse.spi.LineTime;
import org.junit.jupiter.api.Test;

class W3cFormatTest {
    private static final String IIS = "#Fields: date time cs-method cs-uri-stem cs-uri-query cs-username c-ip"
            + " cs(User-Agent) cs-host sc-status time-taken ";
    private static final String IIS_LINE =
            "2025-03-10 23:30:01 GET /a+b x=1 CORP\\nat ::1 Fern/1.0+(Desk) example.com:8080 200 1250";
    private static final String CLOUDFRONT =
            "#Fields: date time x-edge-location cs(Host) cs(User-Agent) x-host-header time-taken";

    private final Trial w3c = new Trial("w3c");

    @Test
    void readsIis() {
        assertThat(w3c.after(IIS).read("method,url,path,query,user,client,agent,host,status,duration", IIS_LINE))
                .isEqualTo("GET|/a+b?x=1|/a+b|x=1|CORP\\nat|::1|Fern/1.0 (Desk)|example.com|200|1.25");
        assertThat(w3c.read("time-taken,CS-Method,2,url", IIS_LINE.replace("x=1", "-")))
                .isEqualTo("1250|GET|23:30:01|/a+b");
        assertThat(w3c.number("duration", IIS_LINE)).isEqualTo("1.25");
        assertThat(w3c.number("duration", IIS_LINE.replace("1250", "0.5"))).isEqualTo("0.5");
    }

    @Test
    void readsCloudFront() {
        assertThat(w3c.after(CLOUDFRONT)
                        .read(
                                "agent,host,duration",
                                "2025-03-10\t10:00:01\tFRA2\td1.example.net\ta%20b%2520c d%2\texample.com\t2"))
                .isEqualTo("a b c d%2|example.com|2");
    }

    @Test
    void aPlusIsASpaceOnlyWhereASpaceCouldNotStand() {
        assertThat(w3c.after("#Fields: x-edge-location cs(User-Agent)").read("agent", "FRA2 Bot%20(+http://a)"))
                .isEqualTo("Bot (+http://a)");
        w3c.after("#Fields: c-ip cs(User-Agent)");
        assertThat(w3c.read("agent", "::1\tC++")).isEqualTo("C++");
        assertThat(w3c.read("agent", "::1 \"C++ 2\"")).isEqualTo("C++ 2");
        assertThat(w3c.read("agent", "::1 C+2")).isEqualTo("C 2");
    }

    @Test
    void timesAreInUtc() {
        Trial berlin = new Trial("w3c", options -> options.zone = ZoneId.of("Europe/Berlin"));
        LineTime time = berlin.scanner.time(berlin.rules);
        berlin.after(IIS).read("status", IIS_LINE);
        assertThat(Trial.clock(time)).isEqualTo("2025-03-11T00:30:01");
    }

    @Test
    void eachFieldsLineGovernsTheLinesAfterIt() {
        assertThat(w3c.after("#Fields: c-ip sc-status").read("status,client", "::1 200"))
                .isEqualTo("200|::1");
        assertThat(w3c.after("#Remark: x").read("status,client", "::2 404")).isEqualTo("404|::2");
        assertThat(w3c.after("#Fields: sc-status s-port").read("status,client", "500 80"))
                .isEqualTo("500|-");
        assertThat(w3c.field("client").isHeld()).isFalse();
        assertThat(w3c.field("s-port").isHeld()).isTrue();
        assertThat(w3c.field("3").missing).isTrue();
    }

    @Test
    void aBlockBringsItsOwnFieldsLine() {
        Block block = new Block();
        block.context = "#Fields: sc-status c-ip".getBytes(UTF_8);
        w3c.after(IIS).scanner.begin(Trial.SOURCE, block);
        assertThat(w3c.read("client", "200 ::1")).isEqualTo("::1");
        w3c.scanner.begin(Trial.SOURCE, new Block());
        assertThat(w3c.fault("200 ::1")).contains("no #Fields line");
    }

    @Test
    void quotesHoldSpacesWhereTheyPairUp() {
        w3c.after("#Fields: a b c");
        assertThat(w3c.read("a,b,c", "1 \"x \"\"y\"\"\" \"\"")).isEqualTo("1|x \"y\"|-");
        assertThat(w3c.read("b,c", "1 \"x 3")).isEqualTo("\"x|3");
    }

    @Test
    void theNumberOfFieldsMustBeRight() {
        w3c.after("#Fields: a b c");
        assertThat(w3c.fault("1 2")).contains("ends before c");
        assertThat(w3c.fault("1 2 ")).contains("ends before c");
        assertThat(w3c.fault("1 2 3 4")).contains("3 fields", "'4'");
        assertThat(w3c.read("c", "1 2 3 ")).isEqualTo("3");
    }

    @Test
    void isDetectedByItsFieldsLine() {
        assertThat(requireNonNull(Trial.detect("#Software: IIS\n#Version: 1.0\n" + IIS)).names)
                .contains("cs-host", "path", "duration");
        assertThat(Trial.formatOf(IIS + "\n" + IIS_LINE + "\n" + IIS_LINE)).isEqualTo("w3c");
        assertThat(Trial.formatOf("# a comment\n# another")).isNotEqualTo("w3c");
        assertThat(Trial.formatOf("#Fields: a,b\n1,2")).isNotEqualTo("w3c");
    }

    @Test
    void blueCoatMarksItsQueriesAndDoublesSomeSpaces() {
        Trial proxy = new Trial("w3c").after("#Fields: cs-ip cs(Referer) sc-status cs-uri-path cs-uri-query");
        assertThat(proxy.read("client,referer,status,url,query", "192.0.2.1 \"a b\"  200 /a ?x=1"))
                .isEqualTo("192.0.2.1|a b|200|/a?x=1|x=1");
        assertThat(proxy.fault("192.0.2.1 -  200 /a ?x=1 more")).contains("text after");
    }
}
