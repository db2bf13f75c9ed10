package logtally.job.hadoop;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.formats.hadoop.HadoopStorage;
import logtally.formats.hadoop.PlainLocalFileSystem;
import logtally.formats.storage.Storage;
import logtally.job.Engine;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The only way into Hadoop. A run that does not come through it loads none of Hadoop's classes. */
public final class Hadoop {
    static final String LOCAL_FILE_SYSTEM = "fs.file.impl";

    private final Configuration conf;
    private final boolean debug;

    /**
     * Reads the configuration as any Hadoop tool does: the site's files, then those of {@code -conf}, then {@code -D}.
     * Among the properties, {@code -libjars} and its kin go by their own names. Unless {@code debug} is set, Hadoop's
     * log is silenced.
     */
    public Hadoop(Map<String, String> properties, List<String> confFiles, boolean debug) {
        HadoopLog.takeOver(debug);
        this.debug = debug;
        addToClassPath(System.getenv("HADOOP_CONF_DIR"));
        try {
            conf = new JobConf();
            for (String file : confFiles) {
                conf.addResource(readable(file));
            }
            setFromUser(properties);
            // Our cleanup needs the file systems while the JVM stops, when Hadoop would be closing them.
            conf.setBoolean("fs.automatic.close", false);
            conf.set(LOCAL_FILE_SYSTEM, PlainLocalFileSystem.class.getName());
            UserGroupInformation.setConfiguration(conf);
            GenericOptions.apply(properties, conf);
        } catch (Failure e) {
            throw e;
        } catch (RuntimeException e) {
            String reason = String.valueOf(e.getMessage()).replace('\n', ' ');
            throw new Failure(2, "cannot read Hadoop's configuration: " + reason, e);
        }
    }

    /** Set under an older name, such as {@code mapred.job.name}, a property would lose the note of who set it. */
    private void setFromUser(Map<String, String> properties) {
        Configuration underAllNames = new Configuration(false);
        properties.forEach(underAllNames::set);
        for (Map.Entry<String, String> property : underAllNames) {
            if (!Configuration.isDeprecated(property.getKey()) && !GenericOptions.NAMES.contains(property.getKey())) {
                conf.set(property.getKey(), property.getValue(), JobSettings.FROM_USER);
            }
        }
    }

    public Storage storage() {
        return new HadoopStorage(conf);
    }

    /** The streaming job: on the cluster that the configuration names or, with none, in this process. */
    public Engine engine(Storage storage) {
        return new HadoopEngine(conf, storage, debug);
    }

    /** Hadoop finds the site's files on the class path, in places where no configuration can be handed to it. */
    private static void addToClassPath(@Nullable String directory) {
        if (directory != null && !directory.isEmpty()) {
            Thread thread = Thread.currentThread();
            thread.setContextClassLoader(
                    new URLClassLoader(new URL[] {url(directory)}, thread.getContextClassLoader()));
        }
    }

    /** Refuses a missing file, which Hadoop would silently ignore. */
    private static URL readable(String file) {
        if (!Files.isRegularFile(Path.of(file)) || !Files.isReadable(Path.of(file))) {
            throw Failure.usage("-conf " + file + " is not a file that can be read");
        }
        return url(file);
    }

    private static URL url(String path) {
        try {
            return Path.of(path).toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
