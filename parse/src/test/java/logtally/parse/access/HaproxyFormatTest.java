package logtally.parse.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import logtally.core.Failure;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HaproxyFormatTest {
    private static final String START = "192.0.2.1:51000 [10/Mar/2025:10:00:01.120] web~ shop/app1 ";
    private static final String HTTP = START + "0/0/1/19/20 200 100 - - ---- 2/2/0/0/0 0/0 \"GET /a HTTP/1.1\"";
    private static final String TCP = START + "1/0/5007 212 cD 2/2/1/1/0 0/0";

    private final Trial haproxy = new Trial("haproxy");

    @Test
    void oneFileMayHoldEveryKindOfLine() {
        String names = "client,frontend,server,status,bytes,duration,path,termination_state";
        assertThat(haproxy.read(names, HTTP)).isEqualTo("192.0.2.1|web~|app1|200|100|0.02|/a|----");
        assertThat(haproxy.read(names, TCP)).isEqualTo("192.0.2.1|web~|app1|-|212|5.007|-|cD");
        String failed = "192.0.2.1:51000 [10/Mar/2025:10:00:01.120] web/1: SSL handshake failure";
        assertThat(haproxy.read(names + ",message", failed))
                .isEqualTo("192.0.2.1|web|-|-|-|-|-|-|SSL handshake failure");
        assertThat(haproxy.time(failed)).isEqualTo("2025-03-10T10:00:01");
        assertThat(haproxy.read("client,frontend_port,frontend,mode", "Connect from ::1:5 to ::1:80 (web/HTTP)"))
                .isEqualTo("::1|80|web|HTTP");
    }

    @Test
    void httpsAddsFieldsAndOthersArePassedOver() {
        String names = "path,ssl_fc_sni,ssl_version";
        assertThat(haproxy.read(names, HTTP + " 0/0000000000000000/0/0/0 example.com/TLSv1.3/TLS_AES_256_GCM_SHA384"))
                .isEqualTo("/a|example.com|TLSv1.3");
        assertThat(haproxy.read(names, HTTP + " 7F000001:D4 \"x\"")).isEqualTo("/a|-|-");
    }

    @ParameterizedTest
    @CsvSource({"2001:db8::7:8443,2001:db8::7|8443", "::ffff:192.0.2.9:1,192.0.2.9|1", "unix:2,unix|2"})
    void theLastColonStartsThePort(String written, String parts) {
        assertThat(haproxy.read("client,client_port", HTTP.replace("192.0.2.1:51000", written)))
                .isEqualTo(parts);
    }

    @Test
    void minusOneIsNoValueAndAPlusIsDropped() {
        String aborted =
                HTTP.replace("0/0/1/19/20 200 100", "0/0/-1/-1/+20 -1 +100").replace("0/0/0 ", "0/0/+1 ");
        assertThat(haproxy.read("Tc,status,duration,bytes,retries", aborted)).isEqualTo("-|-|0.02|100|1");
    }

    @Test
    void capturesMayHoldSpaces() {
        String names = "request_headers,response_headers,captured_response_cookie,path";
        assertThat(haproxy.read(
                        names,
                        HTTP.replace("\"GET", "{a|Fern (X; y)} {|} \"GET").replace("- - ", "s=1 s=a b ")))
                .isEqualTo("a|Fern (X; y)|||s=a b|/a");
        assertThat(haproxy.read(names, HTTP.replace("\"GET", "{} \"GET"))).isEqualTo("-|-|-|/a");
    }

    @Test
    void aRequestThatWasCutOrUnreadableCounts() {
        assertThat(haproxy.read("method,path,status", HTTP.replace(" HTTP/1.1\"", "")))
                .isEqualTo("GET|/a|200");
        assertThat(haproxy.read("method,path", HTTP.replace("GET /a HTTP/1.1", "<BADREQ>")))
                .isEqualTo("-|-");
        assertThat(haproxy.fault(HTTP.replace("200 100", "200 x"))).contains("bytes_read");
    }

    @Test
    void noticesAreSkippedAndDoNotMakeTheFormat() {
        String notices = "Proxy web started.\n".repeat(30) + "Server shop/app1 is DOWN, reason: Layer4 timeout\n";
        assertThat(Trial.formatOf(notices + HTTP)).isEqualTo("haproxy");
        assertThat(Trial.formatOf(notices)).isNotEqualTo("haproxy");
        haproxy.after("backend shop has no server available!");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%ci:%cp [%t] %ST  %Tt %hr %{+Q}r",
                "log-format \"%ci:%cp [%t] %ST %Tt \\\n      %hr %{+Q}r\" # timed",
                "  log-format %ci:%cp\\ [%t]\\ %ST\\ %Tt\\ %hr\\ %{+Q}r # timed",
                "log-format '%ci:%cp [%t] %ST %Tt %hr \"%r\"'",
                "\"%ci:%cp [%t] %ST %Tt %hr \\\"%HM %HP%HQ %HV\\\"\"",
                "%{+Q}o %{-Q}ci:%cp [%t] %ST %Tt %{-Q}hr %r %hrl %hsl"
            })
    void aFormatIsPastedAsTheConfigHasIt(String format) {
        Trial pasted = new Trial(format);
        for (String headers : List.of("", "{a b} ")) {
            String line = "2001:db8::7:80 [10/Mar/2025:10:00:01.120] 200 1500 " + headers + "\"GET /a?b HTTP/1.1\"";
            assertThat(pasted.read("client,status,duration,method,path,query", line))
                    .isEqualTo("2001:db8::7|200|1.5|GET|/a|b");
            assertThat(pasted.time(line)).isEqualTo("2025-03-10T10:00:01");
        }
    }

    @Test
    void samplesAreFieldsAndCapturesMayEndTheLine() {
        Trial pasted = new Trial("%Ts.%ms %ci %{+Q}[capture.req.hdr(0)] %(site)[var(txn.host),lower] %B %hr %hs");
        String line = "1741600801.120 192.0.2.1 \"Fern 1\" example.com 5";
        for (String end : List.of("", " ", " {a}", " {a} ", " {a} {b}")) {
            assertThat(pasted.read("capture_req_hdr_0,site,bytes", line + end)).isEqualTo("Fern 1|example.com|5");
        }
        assertThat(pasted.time(line)).isEqualTo("2025-03-10T10:00:01");
        assertThat(new Trial("log-format \"${HAPROXY_TCP_LOG_FMT} %ID\"").read("duration,unique_id", TCP + " x1"))
                .isEqualTo("5.007|x1");
    }

    @Test
    void whatARequestNeverReachedIsEmpty() {
        Trial pasted = new Trial("%{+Q}o %ci %si:%sp %HM h=%hr %ST");
        String names = "server_ip,server_port,method,request_headers,status";
        assertThat(pasted.read(names, "\"::1\" \"\":\"\" \"<BADREQ>\" h= 400")).isEqualTo("-|-|-|-|400");
        assertThat(pasted.read(names, "\"::1\" \"::2\":80 \"GET\" h=\"{a}\" 200"))
                .isEqualTo("::2|80|GET|a|200");
    }

    @Test
    void aHostMayFollowTheServer() {
        String line = HTTP.replace("app1", "app1 example.com").replace("192.0.2.1", "-");
        assertThat(haproxy.read("client,captured_host,duration", line)).isEqualTo("-|example.com|0.02");
    }

    @ParameterizedTest
    @CsvSource({
        "%ci %zz,'%zz'",
        "%ci %[src,no ']' closes",
        "%ci %hrl %ST,for each captured header",
        "%{+json}o %ci,JSON",
        "%ST%B,nothing stands",
        "log-format \"%ci,do not pair up"
    })
    void aFormatThatCannotBeReadIsRefused(String format, String cause) {
        assertThatThrownBy(() -> new Trial(format)).isInstanceOf(Failure.class).hasMessageContaining(cause);
    }
}
