package logtally.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

/** Reaches no store; scripts/test-s3 does. */
class S3SettingsTest {
    private static final Map<String, String> ENVIRONMENT =
            Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:1", "AWS_DEFAULT_REGION", "eu-west-1");

    private final Configuration site = new Configuration();

    @Test
    void takesTheEndpointAndTheRegionFromTheUsualVariables() {
        Configuration conf = new S3Settings(ENVIRONMENT, null).forConnector(site);
        assertThat(conf.get("fs.s3a.endpoint")).isEqualTo("http://127.0.0.1:1");
        assertThat(conf.get("fs.s3a.endpoint.region")).isEqualTo("eu-west-1");
        assertThat(conf.get("fs.s3a.path.style.access")).isEqualTo("true");
        assertThat(site.get("fs.s3a.endpoint")).isNull();
    }

    @Test
    void aPropertyOutranksAVariable() {
        site.set("fs.s3a.endpoint", "http://127.0.0.1:2");
        assertThat(new S3Settings(ENVIRONMENT, null).forConnector(site).get("fs.s3a.endpoint"))
                .isEqualTo("http://127.0.0.1:2");
    }

    @Test
    void aSiteKeepsItsOwnS3() {
        assertThat(S3Settings.withConnectorScheme("s3://b/k", site)).isEqualTo("s3a://b/k");
        site.set("fs.s3.impl", "their.FileSystem");
        assertThat(S3Settings.withConnectorScheme("s3://b/k", site)).isEqualTo("s3://b/k");
    }

    @Test
    void aVariableOutranksTheProfile() {
        Map<String, String> profile = Map.of("region", "eu-west-3", "endpoint_url", "http://127.0.0.1:3");

        assertThat(new S3Settings(Map.of(), profile).address(site).values())
                .containsExactly("http://127.0.0.1:3", "eu-west-3", "true");
        assertThat(new S3Settings(ENVIRONMENT, profile).address(site).values())
                .containsExactly("http://127.0.0.1:1", "eu-west-1", "true");
    }
}
