package logtally.parse.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyRowsTest {
    private static final String COMBINED =
            "192.0.2.1 - ann lee [10/Mar/2025:10:00:01 +0000] \"GET /a\\x22 HTTP/1.1\" 200 - \"-\" \"Fern/1.0\"";
    private static final String INGRESS =
            COMBINED + " 90 0.305 [shop-80] [] [2001:db8::1]:80, 10.0.0.2:80 0, 5" + " 0.100, 0.200 502, 200 0a1b";
    private static final String TRAEFIK = COMBINED + " 7 \"shop@file\" \"http://10.0.0.1\" 1500ms";
    private static final String ENVOY_START = "[2025-03-10T10:00:01.120Z] \"GET /a HTTP/2\" 503 UF,URX ";
    private static final String ENVOY_END = "0 91 30 - \"192.0.2.1,10.0.0.9\" \"a \"b\" \\n\" \"id\" \"shop:80\" \"-\"";

    @Test
    void whatCombinedReadsKeepsItsAnswers() {
        Trial combined = new Trial("combined");
        String names = "remote_addr,ident,remote_user,time_local,request,status,body_bytes_sent,http_referer,"
                + "http_user_agent,client,user,time,method,url,path,query,protocol,bytes,referer,agent,1,5,9";
        for (String format : List.of("ingress-nginx", "traefik")) {
            Trial row = new Trial(format);
            for (String line : List.of(INGRESS, TRAEFIK, COMBINED, COMBINED + " 90 0.3 [cut")) {
                assertThat(row.read(names, line)).isEqualTo(combined.read(names, line));
                assertThat(row.number("bytes", line)).isEqualTo("0");
            }
        }
        assertThat(Trial.formatOf(COMBINED + " 15ms")).isEqualTo("combined");
        assertThat(Trial.formatOf(COMBINED + " [a] [b]")).isEqualTo("combined");
    }

    @Test
    void ingressNginxListsItsUpstreamsInEveryVersion() {
        String older = INGRESS.replace("- ann", "- [192.0.2.1] - ann");
        for (String line : List.of(INGRESS, INGRESS + " example.com", older, older.replace("[] ", ""))) {
            assertThat(Trial.formatOf(line)).isEqualTo("ingress-nginx");
            assertThat(new Trial("ingress-nginx")
                            .read(
                                    "user,duration,proxy_upstream_name,upstream_addr,upstream_response_time,upstream_status,req_id",
                                    line))
                    .isEqualTo("ann lee|0.305|shop-80|[2001:db8::1]:80, 10.0.0.2:80|0.3|502, 200|0a1b");
        }
        assertThat(new Trial("ingress-nginx").read("duration,upstream_status", COMBINED + " 0 0.001 [] [] - - - - 0a"))
                .isEqualTo("0.001|-");
    }

    @Test
    void ingressNginxReadsPastTheAgentOnlyWhenAsked() {
        for (String names : List.of("user", "user,duration", "user,11")) {
            Trial ingress = new Trial("ingress-nginx");
            String all = ingress.read(names, INGRESS);
            ingress.scanner.begin(Trial.SOURCE, new Block());
            assertThat(ingress.read(names, INGRESS)).isEqualTo(all).doesNotContain("-");
            Span line = Span.of(INGRESS);
            assertThat(ingress.scanner.describe(line.bytes, line.from, line.to)).containsEntry("req_id", "0a1b");
        }
    }

    @Test
    void traefikEscapesNothing() {
        Trial traefik = new Trial("traefik");
        assertThat(traefik.read("agent,router,duration", TRAEFIK.replace("Fern/1.0", "a \"b\" c\\")))
                .isEqualTo("a \"b\" c\\|shop@file|1.5");
        assertThat(traefik.read("router,service_url,duration", COMBINED + " 7 - - 0ms"))
                .isEqualTo("-|-|0");
    }

    @Test
    void envoyNamesItsClientOnlyInAHeader() {
        Trial envoy = new Trial("envoy");
        assertThat(envoy.read("client,host,status,response_flags,bytes,duration,agent", ENVOY_START + ENVOY_END))
                .isEqualTo("192.0.2.1|shop|503|UF,URX|91|0.03|a \"b\" \\n");
        String tcp = "[2025-03-10T10:00:01.120Z] \"- - -\" 0 - 87 254 4 - \"-\" \"-\" \"-\" \"-\" \"10.0.0.1:80\"";
        assertThat(envoy.read("client,path,status,bytes", tcp)).isEqualTo("-|-|0|254");
    }

    @ParameterizedTest
    @ValueSource(strings = {"via_upstream - ", "reset{connection failure} - ", "\"-\" ", ""})
    void istioIsReadInEveryVersion(String details) {
        String line = ENVOY_START + details + "\"TLS error: 1\" " + ENVOY_END
                + " outbound|80||shop - 10.0.0.1:80 [2001:db8::7]:5100 -";
        assertThat(Trial.formatOf(line)).isEqualTo("envoy");
        String names = "client,bytes,duration,upstream_cluster,upstream_transport_failure_reason,route_name";
        String values = "2001:db8::7|91|0.03|outbound|80||shop|TLS error: 1|";
        assertThat(new Trial("envoy").read(names, line)).isEqualTo(values + "-");
        assertThat(new Trial("envoy").read(names, line + " default")).isEqualTo(values + "default");
    }

    @ParameterizedTest
    @CsvSource({
        "CONNECT example.com:443,example.com",
        "CONNECT [2001:db8::1]:443,[2001:db8::1]",
        "GET http://example.com:81/a b:2,example.com",
        "- error:invalid-request,-"
    })
    void squidGivesTheHostThatWasAskedFor(String request, String host) {
        String line = "1741600801.120 1234567 2001:db8::7 NONE/000 0 " + request + " ann HIER_NONE/- - [Host: a] []";
        assertThat(Trial.formatOf(line)).isEqualTo("squid");
        assertThat(new Trial("squid").read("client,user,status,duration,peer,host", line))
                .isEqualTo("2001:db8::7|ann|000|1234.567|-|" + host);
    }

    @Test
    void emissaryPutsAWordBeforeEnvoysLine() {
        assertThat(Trial.formatOf("ACCESS " + ENVOY_START + ENVOY_END)).isEqualTo("envoy");
    }
}
