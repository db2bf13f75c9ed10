package logtally.formats.hadoop;

import java.util.HashMap;
import java.util.Map;
import logtally.core.Failure;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;

/** The profile of {@code ~/.aws} that is in use. The connector makes one by name, to get its credentials. */
public final class AwsProfile implements AwsCredentialsProvider {
    /** The key of the S3 endpoint, in the section that a profile's {@code services} names. */
    static final String S3_ENDPOINT = "s3.endpoint_url";

    private final AwsCredentialsProvider credentials =
            ProfileCredentialsProvider.builder().build();

    private static String name() {
        return ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
    }

    /** Null if there is no such profile. */
    static @Nullable Map<String, String> settings() {
        ProfileFile file = ProfileFile.defaultProfileFile();
        Profile profile = file.profile(name()).orElse(null);
        if (profile == null) {
            return null;
        }
        Map<String, String> settings = new HashMap<>(profile.properties());
        profile.property("services")
                .flatMap(section -> file.getSection("services", section))
                .flatMap(services -> services.property(S3_ENDPOINT))
                .ifPresent(endpoint -> settings.put(S3_ENDPOINT, endpoint));
        return settings;
    }

    /** The connector would turn the SDK's own exception into "permission denied". */
    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return credentials.resolveCredentials();
        } catch (RuntimeException e) {
            throw new Failure(1, "cannot use the AWS profile " + name() + ": " + reason(e), e);
        }
    }

    private static String reason(RuntimeException thrown) {
        Map<String, String> settings = settings();
        if (settings == null) {
            return "there is none of that name; check AWS_PROFILE";
        }
        String said = String.valueOf(thrown.getMessage());
        boolean needsSignIn = said.contains("'sso' service module") || settings.containsKey("login_session");
        return needsSignIn
                ? "it needs a sign-in (SSO), which logtally cannot do; set the variables that"
                        + " 'aws configure export-credentials --format env' prints"
                : said.lines().findFirst().orElse(said);
    }
}
