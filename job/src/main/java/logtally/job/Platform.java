package logtally.job;

import java.io.InputStream;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.hadoop.Hadoop;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import logtally.job.threads.ThreadsEngine;
import org.jspecify.annotations.Nullable;

/** The storage and the engine that a command's options and paths call for. Hadoop is loaded only if one needs it. */
public final class Platform {
    public final Storage storage;

    private final Settings settings;
    private final boolean usesHadoop;
    private @Nullable Hadoop hadoop;

    /** {@code paths} are the inputs and the output, as the user wrote them. */
    public Platform(Settings settings, List<String> paths) {
        this.settings = settings;
        String engine = settings.text(Option.ENGINE);
        // As in any Hadoop tool, a path with no scheme is then on the default file system.
        boolean asHadoopTool =
                "hadoop".equals(engine) || settings.hadoopProperties.containsKey("fs.defaultFS") || underHadoopJar();
        boolean remote = false;
        for (String path : paths) {
            remote |= Storages.isRemote(path);
        }
        usesHadoop = !"threads".equals(engine) && (asHadoopTool || remote);
        storage = new Storages(() -> hadoop().storage(), asHadoopTool);
    }

    private static boolean underHadoopJar() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals("org.apache.hadoop.util.RunJar")) {
                return true;
            }
        }
        return false;
    }

    public Engine engine() {
        return usesHadoop ? hadoop().engine(storage) : new ThreadsEngine();
    }

    public SourceReader reader(Reading reading, InputStream stdin) {
        return new SourceReader(storage, reading, settings.resources.blockSize, stdin);
    }

    private synchronized Hadoop hadoop() {
        if (hadoop == null) {
            try {
                hadoop = new Hadoop(settings.hadoopProperties, settings.hadoopConfFiles, settings.has(Option.DEBUG));
            } catch (NoClassDefFoundError e) {
                throw new Failure(
                        2, "Hadoop is not on the class path; start logtally with its launcher, or with hadoop jar", e);
            }
        }
        return hadoop;
    }
}
