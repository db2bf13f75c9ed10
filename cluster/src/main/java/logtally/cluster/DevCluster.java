package logtally.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.slf4j.LoggerFactory;

/**
 * Real HDFS and YARN with two nodes in this JVM, as {@code scripts/dev-cluster} starts them. Once they are up it writes
 * a client's configuration to {@code DIR/conf}, and it runs for as long as that is there.
 */
public final class DevCluster {
    private static final int NODES = 2;
    private static final int POLL_MILLIS = 200;
    private static final int START_MILLIS = 120_000;
    private static final String STAGING = "/staging";

    /** What a client must be told. The rest of the servers' settings would not be on a real edge node. */
    private static final List<String> ADDRESSES = List.of(
            "fs.defaultFS",
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "yarn.resourcemanager.webapp.address",
            "mapreduce.jobhistory.address",
            "mapreduce.jobhistory.webapp.address",
            "yarn.app.mapreduce.am.staging-dir");

    private DevCluster() {}

    /** Takes the directory for all state, that of Hadoop's jars, the agent's jar, and perhaps a process to die with. */
    public static void main(String[] args) throws Exception {
        // Hadoop leaves threads behind that would keep the JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            LoggerFactory.getLogger(DevCluster.class).error("The cluster failed", failure);
            System.exit(1);
        });
        run(args);
        System.exit(0);
    }

    private static void run(String[] args) throws Exception {
        Path state = Path.of(args[0]);
        Optional<ProcessHandle> owner = args.length > 3 ? ProcessHandle.of(Long.parseLong(args[3])) : Optional.empty();
        Configuration conf = serverSettings(state);
        Configuration client = clientSettings(args[1], args[2]);
        boolean secured = Boolean.getBoolean("cluster.kerberos");
        try (Kerberos kerberos = secured ? new Kerberos(state.resolve("kerberos"), conf, client) : null;
                MiniDFSCluster second =
                        secured ? startHdfs(new Configuration(conf), state.resolve("data/second"), 1) : null;
                MiniDFSCluster hdfs = startHdfs(conf, state.resolve("data/hdfs"), NODES);
                MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", NODES)) {
            conf.set("fs.defaultFS", hdfs.getURI().toString());
            yarn.init(conf);
            yarn.start();
            if (!yarn.waitForNodeManagersToConnect(START_MILLIS)) {
                throw new IOException("the node managers did not start");
            }
            ADDRESSES.forEach(name -> client.set(name, yarn.getConfig().get(name)));
            if (kerberos != null && second != null) {
                kerberos.admitUsers(hdfs.getFileSystem(), "/", STAGING);
                kerberos.admitUsers(second.getFileSystem(), "/");
                client.set("cluster.second.fs", second.getURI().toString());
            }
            Path site = publish(client, state);
            while (Files.exists(site) && owner.map(ProcessHandle::isAlive).orElse(true)) {
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    private static MiniDFSCluster startHdfs(Configuration conf, Path directory, int nodes) throws IOException {
        MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, directory.toFile())
                .numDataNodes(nodes)
                .build();
        hdfs.getFileSystem().enableErasureCodingPolicy("XOR-2-1-1024k"); // The only one that two nodes can write.
        return hdfs;
    }

    private static Configuration serverSettings(Path state) throws IOException {
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", state.resolve("data/tmp").toString());
        conf.set("dfs.namenode.fs-limits.min-block-size", "4096");
        conf.set("yarn.app.mapreduce.am.staging-dir", STAGING);
        conf.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "3072");
        // Left to choose its own web port, the resource manager puts port 0 in tracking URLs.
        conf.set("yarn.minicluster.fixed.ports", "true");
        conf.set("yarn.resourcemanager.webapp.address", "localhost:" + freePort());
        for (String service : List.of("", "admin.", "scheduler.", "resource-tracker.")) {
            conf.set("yarn.resourcemanager." + service + "address", "localhost:0");
        }
        conf.set("yarn.scheduler.minimum-allocation-mb", "256");
        conf.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
        conf.set("yarn.nodemanager.disk-health-checker.enable", "false");
        conf.set("yarn.scheduler.capacity.root.queues", "default,adhoc");
        for (String queue : List.of("default", "adhoc")) {
            conf.set("yarn.scheduler.capacity.root." + queue + ".capacity", "50");
            conf.set("yarn.scheduler.capacity.root." + queue + ".user-limit-factor", "2");
        }
        conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "0.5");
        // A container that outgrows its memory is killed, as on a real cluster.
        conf.set("yarn.minicluster.control-resource-monitoring", "true");
        conf.set("yarn.nodemanager.pmem-check-enabled", "true");
        conf.set("yarn.nodemanager.vmem-check-enabled", "false");
        return conf;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** With no {@code yarn.is.minicluster}, which would hand the client's own class path to every container. */
    private static Configuration clientSettings(String jars, String agent) {
        Configuration client = new Configuration(false);
        client.set("mapreduce.framework.name", "yarn");
        client.set("mapreduce.application.classpath", jars + "/*");
        client.set("dfs.replication", "1");
        client.set("mapreduce.client.submit.file.replication", "2");
        client.set("yarn.app.mapreduce.am.resource.mb", "768");
        client.set("yarn.app.mapreduce.am.command-opts", "-Xmx400m");
        client.set("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");
        // As many sites have it, and more than logtally leaves to a task.
        client.set("mapreduce.map.java.opts", "-Xms600m -Xmx600m");
        String quickStart = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true";
        client.set(
                "yarn.app.mapreduce.am.admin-command-opts",
                quickStart + " --add-opens=java.base/java.lang=ALL-UNNAMED -javaagent:" + agent);
        client.set("mapreduce.admin.map.child.java.opts", quickStart);
        client.set("mapreduce.admin.reduce.child.java.opts", quickStart);
        return client;
    }

    private static Path publish(Configuration client, Path state) throws IOException {
        Path draft = Files.createDirectories(state.resolve("conf.new"));
        // The later files win, and Hadoop's defaults for YARN and MapReduce are loaded after core-site.xml.
        for (String name : List.of("core", "hdfs", "yarn", "mapred")) {
            try (OutputStream out = Files.newOutputStream(draft.resolve(name + "-site.xml"))) {
                client.writeXml(out);
            }
        }
        return Files.move(draft, state.resolve("conf"));
    }
}
