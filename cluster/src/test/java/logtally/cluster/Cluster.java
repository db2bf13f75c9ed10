package logtally.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The cluster of {@code scripts/dev-cluster}, started once for all tests. To get it, annotate a class with
 * {@code @ExtendWith(Cluster.Shared.class)} and take it as a parameter. The tests reach logtally only as its users do:
 * through the packaged jar.
 */
@SuppressWarnings("try") // Stopping it may be interrupted.
final class Cluster implements AutoCloseable {
    static final Path CHECKOUT = Path.of(System.getProperty("logtally.checkout"));
    static final Path JAR = CHECKOUT.resolve("cli/target/logtally.jar");
    static final Path SCRIPT = CHECKOUT.resolve("scripts/dev-cluster");

    /** Whether the cluster has Kerberos. Commands then have a ticket, unless a test takes it away. */
    static final boolean SECURED = Boolean.getBoolean("cluster.kerberos");

    static final String USER = System.getProperty("user.name");

    /** Of the servers, the containers and {@code hadoop jar}. */
    private static final String JAVA_HOME = System.getProperty("cluster.java.home", System.getProperty("java.home"));

    /** Of the launcher, with its bundled Hadoop. */
    private static final String CLIENT_JAVA_HOME = System.getProperty("client.java.home", JAVA_HOME);

    /** Small, so that a file of a few megabytes has many. */
    private static final long BLOCK_BYTES = 256 << 10;

    private final Path state = CHECKOUT.resolve("cluster/target/tests");

    /** The working directory of all commands. */
    final Path local = state.resolve("work");

    final Path conf = state.resolve("conf");
    final Path keytab = state.resolve("kerberos/user.keytab");
    private final Path krb5 = state.resolve("kerberos/krb5.conf");

    final FileSystem hdfs;

    /** Hands the one cluster to tests, and stops it after the last. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Cluster.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Cluster.class);
        }
    }

    Cluster() throws IOException, InterruptedException {
        FileUtil.fullyDelete(local.toFile());
        Files.createDirectories(local);
        start(Map.of("KERBEROS", "" + SECURED), SCRIPT, "start").out();
        Configuration site = new Configuration();
        site.addResource(conf.resolve("core-site.xml").toUri().toURL());
        site.setLong("dfs.blocksize", BLOCK_BYTES);
        if (SECURED) {
            shell("kinit -kt '" + keytab + "' " + USER).out();
            System.setProperty("java.security.krb5.conf", krb5.toString());
            UserGroupInformation.setConfiguration(site);
            UserGroupInformation.loginUserFromKeytab(USER, keytab.toString());
        }
        hdfs = FileSystem.newInstance(site);
    }

    /** {@code hadoop jar logtally.jar ARGUMENTS}. */
    Command hadoopJar(Object... arguments) throws IOException {
        return hadoopJarWith(Map.of(), arguments);
    }

    Command hadoopJarWith(Map<String, String> variables, Object... arguments) throws IOException {
        return start(variables, SCRIPT, "hadoop", "jar", JAR, "-D", "dfs.blocksize=" + BLOCK_BYTES, arguments);
    }

    /** The launcher, which knows nothing of the cluster. */
    Command logtally(Object... arguments) throws IOException {
        return launch(Map.of(), arguments);
    }

    /** The launcher, with {@code HADOOP_CONF_DIR} set. */
    Command logtallyWithConf(Object... arguments) throws IOException {
        return launch(Map.of("HADOOP_CONF_DIR", conf.toString()), arguments);
    }

    Command launch(Map<String, String> variables, Object... arguments) throws IOException {
        Map<String, String> all = new HashMap<>(variables);
        all.put("JAVA_HOME", CLIENT_JAVA_HOME);
        all.put("LOGTALLY_HOME", JAR.getParent().toString());
        all.put("LOGTALLY_CACHE", state.resolve("cache").toString());
        return start(all, CHECKOUT.resolve("cli/src/dist/bin/logtally"), arguments);
    }

    /** A shell command as the manual gives it: {@code hadoop} is the cluster's, and both jars are in the directory. */
    Command shell(String command) throws IOException {
        for (Path jar : List.of(JAR, state.resolve("home/hadoop-streaming.jar"))) {
            Files.copy(jar, local.resolve(jar.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
        return start(Map.of(), "bash", "-c", "hadoop() { \"$0\" hadoop \"$@\"; }\n" + command, SCRIPT);
    }

    private Command start(Map<String, String> variables, Object... words) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(flat(words).toList()).directory(local.toFile());
        builder.environment().remove("HADOOP_CONF_DIR");
        builder.environment().put("DEV_CLUSTER_DIR", state.toString());
        builder.environment()
                .put("DEV_CLUSTER_OWNER", "" + ProcessHandle.current().pid());
        builder.environment().put("JAVA_HOME", JAVA_HOME);
        if (SECURED) {
            builder.environment().put("KRB5_CONFIG", krb5.toString());
            builder.environment().put("KRB5CCNAME", "FILE:" + state.resolve("kerberos/ticket"));
            builder.environment().put("LOGTALLY_JAVA_OPTS", "-Djava.security.krb5.conf=" + krb5);
        }
        builder.environment().putAll(variables);
        return new Command(builder, Files.createDirectories(local.resolve(".output")));
    }

    private static Stream<String> flat(Object word) {
        if (word instanceof Object[] words) {
            return Arrays.stream(words).flatMap(Cluster::flat);
        }
        return word instanceof List<?> words ? words.stream().flatMap(Cluster::flat) : Stream.of(word.toString());
    }

    /** Writes the same file to HDFS and, without the first slash, under {@link #local}. */
    void put(String path, byte[] content) throws IOException {
        Path here = local.resolve(path.substring(1));
        Files.createDirectories(here.getParent());
        Files.write(here, content);
        try (OutputStream out = hdfs.create(new org.apache.hadoop.fs.Path(path))) {
            out.write(content);
        }
    }

    /** The files of a directory on HDFS by name, with a char for each byte. */
    SortedMap<String, String> remoteFiles(String directory) throws IOException {
        return filesIn(hdfs, directory);
    }

    static SortedMap<String, String> filesIn(FileSystem hdfs, String directory) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        for (FileStatus file : hdfs.listStatus(new org.apache.hadoop.fs.Path(directory))) {
            try (InputStream in = file.isFile() ? hdfs.open(file.getPath()) : InputStream.nullInputStream()) {
                files.put(file.getPath().getName(), new String(in.readAllBytes(), ISO_8859_1));
            }
        }
        return files;
    }

    /** As {@link #remoteFiles}, under {@link #local}. */
    SortedMap<String, String> localFiles(String directory) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.list(local.resolve(directory))) {
            for (Path file : all.toList()) {
                files.put(file.getFileName().toString(), Files.readString(file, ISO_8859_1));
            }
        }
        return files;
    }

    /** What logtally has in the user's staging directory. An application master removes its own, a little later. */
    Set<String> staged() throws IOException {
        return remoteFiles("/staging/" + USER + "/.staging").keySet();
    }

    /** The child processes that this cluster's tasks are running now, among those whose command line has the text. */
    Stream<ProcessHandle> children(String text) throws IOException {
        long servers = Long.parseLong(Files.readString(state.resolve("pid")).trim());
        return ProcessHandle.of(servers).orElseThrow().descendants().filter(process -> {
            String line = process.info().commandLine().orElse("");
            return line.contains("-Dlogtally.attempt=") && line.contains(text);
        });
    }

    void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
        start(Map.of(), "bash", "-c", "kill -" + name + " " + process.pid()).out();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        hdfs.close();
        start(Map.of(), SCRIPT, "stop").out();
    }
}
