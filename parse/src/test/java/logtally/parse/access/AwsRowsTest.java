package logtally.parse.access;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.List;
import logtally.parse.Trial;
import logtally.parse.spi.Dialect;
import org.junit.jupiter.api.Test;

class AwsRowsTest {
    private static final String ELB = Trial.sampleOf("elb");
    private static final String S3 = Trial.sampleOf("s3");
    private static final String FLOW = Trial.sampleOf("vpc-flow");

    @Test
    void aClassicBalancerLogsTcpAndFailuresToo() {
        Trial elb = new Trial("elb");
        String names = "backend_ip,status,path,agent,duration";
        assertThat(elb.read(names, "2025-03-10T10:00:01.1Z lb 192.0.2.1:5 - -1 -1 -1 - - 82 0 \"- - - \" \"-\" - -"))
                .isEqualTo("-|-|-|-|-");
        assertThat(elb.read(names, ELB.substring(0, ELB.indexOf(" \"Fern")))).isEqualTo("10.0.0.1|200|/a|-|0.25");
        assertThat(elb.read("agent", ELB.replace("Fern/1.0", "\"a\" b"))).isEqualTo("\"a\" b");
    }

    @Test
    void aNetworkBalancersClockIsUtc() {
        String line = Trial.sampleOf("nlb");
        Trial nlb = new Trial("nlb", options -> options.zone = ZoneId.of("Asia/Tokyo"));
        assertThat(nlb.time(line)).isEqualTo("2025-03-10T19:00:01");
        assertThat(nlb.read("host,alpn_fe_protocol", line.substring(0, line.indexOf(" h2"))))
                .isEqualTo("example.com|-");
    }

    @Test
    void s3QuotesOnlyWhatItHasAndEscapesNothing() {
        Trial s3 = new Trial("s3");
        String batch = S3.replaceAll("\"[^\"]*\"", "-").replace("512 512", "- 512");
        assertThat(s3.read("key,path,agent,host", batch)).isEqualTo("a|-|-|example.com");
        assertThat(s3.number("bytes", batch)).isEqualTo("0");
        for (String agent : List.of("\"Fern\"", "a \"b\" c", "a\"b", "a\\")) {
            assertThat(s3.read("agent,host", S3.replace("Fern/1.0", agent))).isEqualTo(agent + "|example.com");
        }
        assertThat(s3.read("path,host", S3.substring(0, S3.indexOf(" aWQ=")))).isEqualTo("/a|-");
        assertThat(s3.read("tls_version", S3 + " us-east-1 more")).isEqualTo("TLSv1.3");
    }

    @Test
    void flowsWithNoHeaderMustHaveTheDefaultFields() {
        Trial flows = new Trial("vpc-flow");
        assertThat(flows.read(
                        "client,bytes,duration,log-status",
                        "2 unknown eni-1 - - - - - - - 1741600801 1741600811 - NODATA"))
                .isEqualTo("-|-|10|NODATA");
        assertThat(flows.fault(FLOW + " vpc-1")).contains("after the format's last field");
        assertThat(Trial.formatOf(FLOW + " vpc-1")).isNotEqualTo("vpc-flow");
    }

    @Test
    void aHeaderOrAPastedFormatNamesAnyFlowFields() {
        String header = "end new-field srcaddr bytes";
        String line = "1741600801 x 192.0.2.1 5";
        Dialect dialect = requireNonNull(Trial.detect(header + "\n" + line));
        assertThat(dialect.label + ":" + dialect.details).isEqualTo("vpc-flow:" + header);
        Trial pasted = new Trial("${end} ${new-field} ${srcaddr} ${bytes}").after(header);
        assertThat(pasted.read("client,new-field,bytes", line)).isEqualTo("192.0.2.1|x|5");
        assertThat(pasted.time(line)).isEqualTo("2025-03-10T10:00:01");
        assertThat(Trial.formatOf("name size\nann 5")).isNotEqualTo("vpc-flow");
    }
}
