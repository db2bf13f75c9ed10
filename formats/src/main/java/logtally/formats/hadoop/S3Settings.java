package logtally.formats.hadoop;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Makes Hadoop's S3 connector behave as AWS's own tools do. What a site or a user has set stays as it is. */
public final class S3Settings {
    static final String SCHEME = "s3a";

    private static final String ENDPOINT = "fs.s3a.endpoint";
    private static final String USUAL_CREDENTIALS =
            "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider";

    private S3Settings() {}

    /** The location as the connector takes it: {@code s3:} is {@code s3a:}, unless the site has its own, as EMR does. */
    static String withConnectorScheme(String path, Configuration conf) {
        boolean isS3 = path.regionMatches(true, 0, "s3:", 0, "s3:".length()) && conf.get("fs.s3.impl") == null;
        return isS3 ? SCHEME + path.substring("s3".length()) : path;
    }

    /** A copy, which no job is made from: a cluster's connector may be of another version. */
    static Configuration forConnector(Configuration site, Map<String, String> environment) {
        Configuration conf = new Configuration(site);
        String endpoint = firstSet(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
        if (!endpoint.isEmpty()) {
            suggest(conf, ENDPOINT, endpoint);
        }
        String region = firstSet(environment, "AWS_REGION", "AWS_DEFAULT_REGION");
        if (!region.isEmpty()) {
            suggest(conf, "fs.s3a.endpoint.region", region);
        }
        if (!endpoint.isEmpty() && endpoint.equals(conf.get(ENDPOINT)) && !endpoint.contains(".amazonaws.com")) {
            // Other stores seldom have a host name for each bucket.
            suggest(conf, "fs.s3a.path.style.access", "true");
        }
        if (conf.getClassByNameOrNull(USUAL_CREDENTIALS) != null) {
            // Hadoop's own list leaves out ~/.aws and web identities.
            suggest(
                    conf,
                    "fs.s3a.aws.credentials.provider",
                    "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
                            + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider," + USUAL_CREDENTIALS);
        }
        // The other reader, and copying in parts, need libraries that the distribution leaves out.
        suggest(conf, "fs.s3a.input.stream.type", "classic");
        suggest(conf, "fs.s3a.multipart.threshold", "5G");
        suggest(conf, "fs.s3a.fast.upload.buffer", "array");
        suggest(conf, "fs.s3a.multipart.size", "8M");
        // With Hadoop's own limits, a wrong endpoint takes minutes to fail.
        suggest(conf, "fs.s3a.retry.limit", "3");
        return conf;
    }

    private static String firstSet(Map<String, String> environment, String name, String otherName) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? environment.getOrDefault(otherName, "") : value;
    }

    private static void suggest(Configuration conf, String name, String value) {
        String[] sources = conf.getPropertySources(name);
        if (sources == null || sources.length == 0 || sources[sources.length - 1].endsWith("-default.xml")) {
            conf.set(name, value);
        }
    }
}
