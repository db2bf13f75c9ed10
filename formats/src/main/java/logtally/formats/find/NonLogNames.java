package logtally.formats.find;

import java.util.Set;
import java.util.regex.Pattern;
import logtally.formats.storage.Entry;

/**
 * Names that are found among logs but hold none: hidden files, and the bookkeeping of Hadoop, Spark, Hive, clouds and
 * logtally.
 */
final class NonLogNames {
    /** Ends the name of a file while {@code hadoop fs -put} or {@code -cp} writes it. */
    private static final String COPYING = "._COPYING_";

    private static final Pattern BOOKKEEPING = Pattern.compile(String.join(
            "|",
            // Hadoop's committers, and its archives.
            "_SUCCESS|_temporary|__magic(_job-.*)?|_partition\\.lst|_index|_masterindex",
            // Spark, Parquet and Delta.
            "_spark_metadata|_(started|committed)_(vacuum)?\\d+|_metadata|_common_metadata|_delta_log",
            // Hive and Impala.
            "_(task_)?tmp\\.(-ext-)?\\d+(_\\d+)?(\\.[a-z]\\w*)?|_orc_acid_version|_metadata_acid|_impala_insert_staging",
            // logtally's results.
            "_summary\\.json|_state|_days"));

    /** Written to test that a service of AWS may write to a bucket. */
    private static final Set<String> TEST_FILES = Set.of(
            "ELBAccessLogTestFile", "ELBConnectionLogTestFile", "aws-logs-write-test", "ConfigWritabilityCheckFile");

    /** Begins the name of Cloudflare's test. */
    private static final String CHALLENGE = "ownership-challenge";

    private NonLogNames() {}

    /**
     * Whether a wildcard skips this name. A pattern that begins with {@code .} or {@code _} sees names that begin so.
     */
    static boolean isHiddenFrom(String pattern, String directory, String name) {
        if (name.startsWith(".")) {
            return !pattern.startsWith(".") && !Entry.NO_NAMES.contains(name);
        }
        // Hadoop 1 keeps a job's history there, but a user may keep logs in a directory of that name too.
        boolean isJobHistory = directory.equals("_logs") && name.equals("history");
        return isJobHistory
                || (name.startsWith("_")
                        && !pattern.startsWith("_")
                        && BOOKKEEPING.matcher(name).matches());
    }

    static boolean isBeingCopied(String pattern, String name) {
        return name.endsWith(COPYING) && !pattern.endsWith(COPYING);
    }

    static boolean isTestFile(String name) {
        return TEST_FILES.contains(name) || (name.startsWith(CHALLENGE) && name.matches(CHALLENGE + "(-\\w+)?\\.txt"));
    }
}
