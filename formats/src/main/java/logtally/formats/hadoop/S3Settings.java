package logtally.formats.hadoop;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Makes Hadoop's S3 connector behave as AWS's own tools do. What a site or a user has set stays as it is. */
public final class S3Settings {
    public static final String SCHEME = "s3a";

    private static final String ENDPOINT = "fs.s3a.endpoint";
    private static final String SDK_PROVIDERS = "software.amazon.awssdk.auth.credentials.";

    /** With any of these, a profile says who the user is. */
    private static final Pattern SIGNS_IN =
            Pattern.compile("aws_(secret_)?access_key.*|role_arn|credential_process|sso_.*|login_session");

    private final Map<String, String> environment;

    /** The settings of the profile in use; null if it does not exist. */
    private final @Nullable Map<String, String> profile;

    S3Settings(Map<String, String> environment, @Nullable Map<String, String> profile) {
        this.environment = environment;
        this.profile = profile;
    }

    public static S3Settings ofProcess() {
        return new S3Settings(System.getenv(), hasCurrentConnector() ? AwsProfile.settings() : Map.of());
    }

    /** Whether the connector is that of Hadoop 3.4 or later, which comes with the second version of AWS's SDK. */
    static boolean hasCurrentConnector() {
        return CurrentConnector.IS_PRESENT;
    }

    /** The location as the connector takes it: {@code s3:} is {@code s3a:}, unless the site has its own, as EMR does. */
    static String withConnectorScheme(String path, Configuration conf) {
        boolean isS3 = path.regionMatches(true, 0, "s3:", 0, "s3:".length()) && conf.get("fs.s3.impl") == null;
        return isS3 ? SCHEME + path.substring("s3".length()) : path;
    }

    /** Where the store is, by the variables and the profile of this machine, which a job's tasks do not have. */
    public Map<String, String> address(Configuration site) {
        Map<String, String> properties = new TreeMap<>();
        String endpoint = firstSet(
                environment.get("AWS_ENDPOINT_URL_S3"),
                environment.get("AWS_ENDPOINT_URL"),
                inProfile(AwsProfile.S3_ENDPOINT),
                inProfile("endpoint_url"));
        if (!endpoint.isEmpty()) {
            properties.put(ENDPOINT, endpoint);
        }
        boolean isUsed =
                !endpoint.isEmpty() && (isLeftAtDefault(site, ENDPOINT) || endpoint.equals(site.get(ENDPOINT)));
        if (isUsed && !endpoint.contains(".amazonaws.com")) {
            // Other stores seldom have a host name for each bucket.
            properties.put("fs.s3a.path.style.access", "true");
        }
        String region =
                firstSet(environment.get("AWS_REGION"), environment.get("AWS_DEFAULT_REGION"), inProfile("region"));
        if (!region.isEmpty()) {
            properties.put("fs.s3a.endpoint.region", region);
        }
        properties.keySet().removeIf(name -> !isLeftAtDefault(site, name));
        return properties;
    }

    /** A copy, which no job is made from: a cluster's connector may be of another version. */
    Configuration forConnector(Configuration site) {
        Configuration conf = new Configuration(site);
        address(site).forEach(conf::set);
        if (hasCurrentConnector()) {
            // Hadoop's own list leaves out ~/.aws and web identities.
            suggest(
                    conf,
                    "fs.s3a.aws.credentials.provider",
                    "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
                            + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider," + credentialsProvider());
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

    /** The SDK's own chain would go on from an identity that fails to the next, and in the end to the machine's role. */
    private String credentialsProvider() {
        if (hasVariable("AWS_ACCESS_KEY_ID")) {
            return SDK_PROVIDERS + "EnvironmentVariableCredentialsProvider";
        }
        if (hasVariable("AWS_WEB_IDENTITY_TOKEN_FILE")) {
            return SDK_PROVIDERS + "WebIdentityTokenFileCredentialsProvider";
        }
        boolean isByProfile = profile == null
                ? hasVariable("AWS_PROFILE")
                : profile.keySet().stream().anyMatch(SIGNS_IN.asMatchPredicate());
        return isByProfile ? AwsProfile.class.getName() : SDK_PROVIDERS + "DefaultCredentialsProvider";
    }

    private boolean hasVariable(String name) {
        return !environment.getOrDefault(name, "").isEmpty();
    }

    private @Nullable String inProfile(String name) {
        return profile == null ? null : profile.get(name);
    }

    private static String firstSet(@Nullable String... values) {
        return Stream.of(values)
                .filter(value -> value != null && !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static void suggest(Configuration conf, String name, String value) {
        if (isLeftAtDefault(conf, name)) {
            conf.set(name, value);
        }
    }

    private static boolean isLeftAtDefault(Configuration conf, String name) {
        String[] sources = conf.getPropertySources(name);
        return sources == null || sources.length == 0 || sources[sources.length - 1].endsWith("-default.xml");
    }

    /** A class of its own, so that only a run that uses S3 searches the jars. */
    private static final class CurrentConnector {
        static final boolean IS_PRESENT =
                S3Settings.class.getResource("/org/apache/hadoop/fs/s3a/S3AInternals.class") != null;
    }
}
