package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles are found through the environment, so each test starts a process. Every address is on loopback. */
class AwsProfilesIT {
    private final BucketServer server = new BucketServer();

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        server.close();
    }

    /** Beside the profile there is a container's role, which the SDK would turn to next. */
    private Shell run(String profile, String script) throws Exception {
        server.objects.put("logs/a.log", "a\n");
        server.objects.put(
                "role/keys",
                "{\"AccessKeyId\":\"role\",\"SecretAccessKey\":\"fake\",\"Token\":\"fake\","
                        + "\"Expiration\":\"2999-01-01T00:00:00Z\"}");
        Files.writeString(directory.resolve("config"), """
                [default]
                region = eu-north-1
                [profile keys]
                region = eu-west-3
                aws_access_key_id = own
                aws_secret_access_key = fake
                [profile sso]
                sso_start_url = %s/start
                sso_region = us-east-1
                sso_account_id = 111122223333
                sso_role_name = reader
                [profile process]
                credential_process = false
                """.formatted(server.endpoint()));
        return Shell.run(directory, """
                for name in $(compgen -e | grep -iE '^(aws|hadoop)_|_proxy$'); do unset "$name"; done
                export AWS_EC2_METADATA_DISABLED=true AWS_ENDPOINT_URL=%s AWS_PROFILE=%s
                export AWS_CONFIG_FILE=$PWD/config AWS_SHARED_CREDENTIALS_FILE=/dev/null
                export AWS_CONTAINER_CREDENTIALS_FULL_URI=$AWS_ENDPOINT_URL/role/keys
                """.formatted(server.endpoint(), profile) + script);
    }

    @ParameterizedTest
    @CsvSource({"keys,own,eu-west-3", "default,role,eu-north-1"})
    void aProfileGivesItsRegionAndAnyKeys(String profile, String key, String region) throws Exception {
        assertThat(run(profile, "logtally s3://logs/a.log").result()).isEqualTo("1 a\n");
        assertThat(server.authorizations).last().asString().contains("Credential=" + key + "/", "/" + region + "/s3/");
    }

    @ParameterizedTest
    @CsvSource({"sso,it needs a sign-in (SSO)", "process,process", "typo,there is none of that name"})
    void aProfileThatCannotBeUsedIsAnError(String profile, String cause) throws Exception {
        Shell shell = run(profile, "logtally s3://logs/a.log");

        assertThat(shell.status()).isEqualTo(1);
        assertThat(shell.err())
                .hasLineCount(1)
                .containsSubsequence("cannot use the AWS profile " + profile + ": ", cause);
        assertThat(server.authorizations).isEmpty();
    }

    @Test
    void tasksAreToldWhereTheStoreIs() throws Exception {
        assertThat(run("keys", "logtally --engine hadoop --explain s3://logs/a.log")
                        .result())
                .contains(
                        "fs.s3a.endpoint=" + server.endpoint(),
                        "fs.s3a.endpoint.region=eu-west-3",
                        "fs.s3a.path.style.access=true")
                .doesNotContain("fake");
    }

    @Test
    void halfAKeyDoesNotLeadOnToTheProfile() throws Exception {
        assertThat(run("keys", "AWS_ACCESS_KEY_ID=half logtally s3://logs/a.log")
                        .err())
                .contains("no AWS credentials were found");
        assertThat(server.authorizations).isEmpty();
    }
}
