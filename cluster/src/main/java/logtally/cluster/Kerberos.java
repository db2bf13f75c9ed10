package logtally.cluster;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.MemberSubstitution;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.pool.TypePool;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A KDC on loopback, with one principal for all servers and one, with no privileges, named after the user. */
final class Kerberos implements AutoCloseable {
    private static final String SERVER = "hadoop/localhost";

    private final MiniKdc kdc;

    /** Leaves {@code krb5.conf} and {@code user.keytab} in the directory, and secures both configurations. */
    Kerberos(Path directory, Configuration servers, Configuration client) throws Exception {
        skipOwnerChecks();
        Properties settings = MiniKdc.createConf();
        settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
        kdc = new MiniKdc(settings, Files.createDirectories(directory).toFile());
        kdc.start();
        Path krb5 = Files.copy(kdc.getKrb5conf().toPath(), directory.resolve("krb5.conf"));
        Path keytab = directory.resolve("servers.keytab");
        kdc.createPrincipal(keytab.toFile(), SERVER, "HTTP/localhost");
        kdc.createPrincipal(directory.resolve("user.keytab").toFile(), System.getProperty("user.name"));
        String principal = SERVER + "@" + kdc.getRealm();
        for (Configuration conf : List.of(servers, client)) {
            conf.set("hadoop.security.authentication", "kerberos");
            for (String service : List.of("dfs.namenode.kerberos", "yarn.resourcemanager", "mapreduce.jobhistory")) {
                conf.set(service + ".principal", principal);
            }
        }
        secureServers(servers, principal, keytab);
        for (String options : List.of(
                "yarn.app.mapreduce.am.admin-command-opts",
                "mapreduce.admin.map.child.java.opts",
                "mapreduce.admin.reduce.child.java.opts")) {
            client.set(options, client.get(options) + " -Djava.security.krb5.conf=" + krb5);
        }
        UserGroupInformation.setConfiguration(servers);
        UserGroupInformation.loginUserFromKeytab(principal, keytab.toString());
    }

    private void secureServers(Configuration servers, String principal, Path keytab) {
        servers.set("dfs.datanode.kerberos.principal", principal);
        servers.set("yarn.nodemanager.principal", principal);
        servers.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm());
        for (String name : List.of(
                "dfs.namenode.keytab.file",
                "dfs.datanode.keytab.file",
                "yarn.resourcemanager.keytab",
                "yarn.nodemanager.keytab",
                "mapreduce.jobhistory.keytab")) {
            servers.set(name, keytab.toString());
        }
        servers.setBoolean("dfs.block.access.token.enable", true);
        // A data node would otherwise insist on a port below 1024, or on certificates.
        servers.setBoolean("ignore.secure.ports.for.testing", true);
    }

    /** With Kerberos, the shuffle checks who owns a local file, through a native library that Maven does not have. */
    private static void skipOwnerChecks() throws IllegalAccessException {
        byte[] changed = new ByteBuddy()
                .redefine(
                        TypePool.Default.ofSystemLoader()
                                .describe("org.apache.hadoop.io.SecureIOUtils")
                                .resolve(),
                        ClassFileLocator.ForClassLoader.ofSystemLoader())
                .visit(MemberSubstitution.relaxed()
                        .method(ElementMatchers.named("isSecurityEnabled"))
                        .stub()
                        .on(ElementMatchers.any()))
                .make()
                .getBytes();
        MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup()).defineClass(changed);
    }

    /** Lets any user make directories of their own in these. */
    void admitUsers(FileSystem files, String... directories) throws IOException {
        for (String directory : directories) {
            files.setPermission(new org.apache.hadoop.fs.Path(directory), new FsPermission("1777"));
        }
    }

    @Override
    public void close() {
        kdc.stop();
    }
}
