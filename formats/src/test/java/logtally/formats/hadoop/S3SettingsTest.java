package logtally.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;

/** Reaches no store; scripts/test-s3 does. */
class S3SettingsTest {
    private static final Map<String, String> ENVIRONMENT =
            Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:1", "AWS_DEFAULT_REGION", "eu-west-1");

    private final Configuration site = new Configuration();

    @Test
    void takesTheEndpointAndTheRegionFromTheUsualVariables() {
        Configuration conf = S3Settings.forConnector(site, ENVIRONMENT);
        assertThat(conf.get("fs.s3a.endpoint")).isEqualTo("http://127.0.0.1:1");
        assertThat(conf.get("fs.s3a.endpoint.region")).isEqualTo("eu-west-1");
        assertThat(conf.get("fs.s3a.path.style.access")).isEqualTo("true");
        assertThat(site.get("fs.s3a.endpoint")).isNull();
    }

    @Test
    void aPropertyOutranksAVariable() {
        site.set("fs.s3a.endpoint", "http://127.0.0.1:2");
        assertThat(S3Settings.forConnector(site, ENVIRONMENT).get("fs.s3a.endpoint"))
                .isEqualTo("http://127.0.0.1:2");
    }

    @Test
    void aSiteKeepsItsOwnS3() {
        assertThat(S3Settings.withConnectorScheme("s3://b/k", site)).isEqualTo("s3a://b/k");
        site.set("fs.s3.impl", "their.FileSystem");
        assertThat(S3Settings.withConnectorScheme("s3://b/k", site)).isEqualTo("s3://b/k");
    }

    @Test
    void aKeyTravelsInAJobsCredentialsAndNotInItsConfiguration() throws IOException {
        String name = "fs.s3a.bucket.logs.secret.key";
        site.set(name, "hush");
        S3Settings.hideSecrets(site, List.of(name));
        Job job = Job.getInstance(site);
        assertThat(job.getConfiguration())
                .noneMatch(property -> property.getValue().contains("hush"));
        assertThat(job.getCredentials().getSecretKey(new Text(name))).asString().isEqualTo("hush");
    }
}
