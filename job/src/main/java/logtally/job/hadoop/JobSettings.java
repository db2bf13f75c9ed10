package logtally.job.hadoop;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.streaming.StreamUtil;

/** A job's configuration, with the rules for whose word counts: ours, the user's or the site's. */
final class JobSettings {
    /** As the source of a property. */
    static final String FROM_USER = "from the command line";

    private static final String FROM_US = "logtally";

    final JobConf job;

    JobSettings(Configuration site) {
        job = new JobConf(site);
    }

    boolean isLocal() {
        return StreamUtil.isLocalJobTracker(job);
    }

    /** Sets a property that a right result depends on. */
    void require(String name, Object value) {
        job.set(name, value instanceof Class ? ((Class<?>) value).getName() : value.toString(), FROM_US);
    }

    /** Replaces the site's value of a property, but not one that the user gave for this job. */
    void override(String name, Object value) {
        if (!isFromUser(name)) {
            require(name, value);
        }
    }

    /** Replaces only Hadoop's own default of a property, not the site's or the user's value. */
    void suggest(String name, Object value) {
        String source = sourceOf(name);
        if (source.isEmpty() || source.endsWith("-default.xml")) {
            require(name, value);
        }
    }

    /** Whether the user set the property with an option such as {@code -D} or {@code -conf}, perhaps under an older name. */
    boolean isFromUser(String name) {
        String source = sourceOf(name);
        return source.equals(FROM_USER)
                || source.endsWith(" command line option") // As Hadoop notes -libjars and its kin.
                || source.startsWith("file:"); // The site's files go by their bare names.
    }

    /** What we and the user have set, as opposed to Hadoop and the site, with no value that may be a secret. */
    SortedMap<String, String> shownProperties() {
        SortedMap<String, String> own = new TreeMap<>();
        for (Map.Entry<String, String> property : job) {
            String name = property.getKey();
            boolean isOurs = sourceOf(name).equals(FROM_US);
            if (isOurs || isFromUser(name) || name.startsWith("logtally.")) {
                own.put(name, ShownProperties.value(name, property.getValue(), isOurs));
            }
        }
        return own;
    }

    private String sourceOf(String name) {
        String[] sources = job.getPropertySources(name);
        return sources == null || sources.length == 0 ? "" : sources[sources.length - 1];
    }
}
