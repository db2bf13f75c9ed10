package logtally.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** What only a secured cluster can show. {@code scripts/test-kerberos} runs it. */
@EnabledIfSystemProperty(named = "cluster.kerberos", matches = "true")
@ExtendWith(Cluster.Shared.class)
class KerberosIT {
    private static final Map<String, String> NO_TICKET = Map.of("KRB5CCNAME", "FILE:no-ticket");
    private static final int SHORT_TICKET_SECONDS = 20;

    private static Cluster cluster;

    @BeforeAll
    static void putLog(Cluster shared) throws Exception {
        cluster = shared;
        cluster.put("/secured/logs/access.log", Logs.access(1, 3000));
    }

    /** Tasks have no ticket, so each file system that they touch must have given a token. */
    @Test
    void getsTokensForASecondFileSystemAndForSideFiles() throws Exception {
        String second = cluster.hdfs.getConf().get("cluster.second.fs");
        cluster.put("/secured/more/access.log", Logs.access(2, 3000));
        Files.writeString(cluster.local.resolve("nets.csv"), "client,network\n10.1.0.0/16,one\n");
        List<String> question = List.of("-f", "network", "--lookup", "nets.csv", "--per", "day");
        cluster.logtally(question, "-o", "both", "secured/logs", "secured/more").out();
        try (FileSystem files = FileSystem.newInstance(URI.create(second), cluster.hdfs.getConf())) {
            try (OutputStream out = files.create(new Path("/more/access.log"))) {
                out.write(Logs.access(2, 3000));
            }

            cluster.hadoopJar(question, "-o", second + "/both", "/secured/logs", second + "/more")
                    .out();

            assertThat(Cluster.filesIn(files, "/both")).isEqualTo(cluster.localFiles("both"));
        }
        String mount = "-Dfs.viewfs.mounttable.site.link./logs/";
        Command viewed = cluster.logtallyWithConf(
                mount + "a=" + cluster.hdfs.getUri() + "/secured/logs",
                mount + "b=" + second + "/more",
                question,
                "viewfs://site/logs/*");
        assertThat(viewed.out())
                .isEqualTo(cluster.logtally(question, "secured/logs", "secured/more")
                        .out());
        assertThat(viewed.err()).contains("application_");
    }

    @Test
    void logsInFromAKeytabUnderCron() throws Exception {
        String config = "inputs = ['logs/*']\noutput = 'reports'\n[reports.pages]\nfields = ['path']\n";
        cluster.put("/secured/nightly.toml", config.getBytes(UTF_8));
        cluster.logtally("report", "secured/nightly.toml").out();

        Command night = cluster.shell("env -i PATH=/usr/bin:/bin JAVA_HOME=\"$JAVA_HOME\""
                + " DEV_CLUSTER_DIR=\"$DEV_CLUSTER_DIR\" KRB5CCNAME=FILE:no-ticket"
                + " KRB5PRINCIPAL=" + Cluster.USER + " KRB5KEYTAB='" + cluster.keytab + "'"
                + " \"$0\" hadoop jar logtally.jar report /secured/nightly.toml");

        assertThat(night.out()).isEmpty();
        assertThat(night.err()).contains("application_");
        assertThat(cluster.remoteFiles("/secured/reports/pages"))
                .isEqualTo(cluster.localFiles("secured/reports/pages"));
    }

    @Test
    void readsWithATokenInPlaceOfATicket() throws Exception {
        cluster.shell("hadoop fetchdt \"file:$PWD/token\"").out();

        Command look =
                cluster.hadoopJarWith(NO_TICKET, "-tokenCacheFile", "token", "--engine", "threads", "/secured/logs");

        assertThat(look.out()).isEqualTo(cluster.logtally("secured/logs").out());
        assertRefused(
                cluster.hadoopJarWith(
                        Map.of("KRB5CCNAME", "FILE:no-ticket", "HADOOP_TOKEN_FILE_LOCATION", "token"),
                        cluster.hdfs.getConf().get("cluster.second.fs") + "/"),
                "no delegation token for it");
    }

    @Test
    void namesATicketThatHasExpiredOrIsMissing() throws Exception {
        cluster.shell("export KRB5CCNAME=FILE:expired\n"
                        + "kinit -l " + SHORT_TICKET_SECONDS + "s -kt '" + cluster.keytab + "' " + Cluster.USER + "\n"
                        + "while klist -s; do sleep 1; done; sleep 2")
                .out();
        Map<String, String> expired = Map.of("KRB5CCNAME", "FILE:expired");
        String log = "file:" + cluster.local.resolve("secured/logs");

        assertRefused(cluster.hadoopJarWith(expired, "/secured/logs"), "ticket is missing or has expired; run kinit");
        assertRefused(cluster.hadoopJarWith(expired, log), "ticket is missing or has expired; run kinit");
        assertRefused(cluster.hadoopJarWith(NO_TICKET, "report", "/secured/nightly.toml"), "run kinit");
    }

    @Test
    void namesAKeytabThatDoesNotFitAndAClientThatKnowsNothingOfKerberos() throws Exception {
        Map<String, String> stranger = Map.of(
                "KRB5CCNAME", "FILE:no-ticket", "KRB5PRINCIPAL", "stranger", "KRB5KEYTAB", cluster.keytab.toString());

        assertRefused(cluster.hadoopJarWith(stranger, "/secured/logs"), "check KRB5PRINCIPAL and KRB5KEYTAB");
        assertRefused(cluster.logtally(cluster.hdfs.getUri() + "/secured/logs"), "set HADOOP_CONF_DIR");
    }

    private static void assertRefused(Command command, String wayOut) throws Exception {
        assertThat(command.status()).as(command.err()).isNotZero();
        assertThat(command.err()).contains(wayOut).hasLineCount(1);
    }
}
