package logtally.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** A jar, a file and an archive, without any one of which a job fails. */
final class Shipped {
    /** HDFS under a class name that only the jar has. */
    private static final String CONNECTOR =
            "public class Connector extends org.apache.hadoop.hdfs.DistributedFileSystem {}";

    private Shipped() {}

    /** Writes them to the directory, and returns the options that ship and use them. */
    static List<String> options(Path directory) throws IOException {
        // Tests are compiled for Java 17, and a node may have 11.
        Path source = Files.writeString(directory.resolve("Connector.java"), CONNECTOR);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release", "11", "-proc:none", source.toString()))
                .isZero();
        zip(
                directory.resolve("connector.jar"),
                "Connector.class",
                Files.readAllBytes(directory.resolve("Connector.class")));
        Files.delete(directory.resolve("Connector.class"));
        zip(directory.resolve("options.zip"), "more", "-Darchive=1".getBytes(UTF_8));
        Files.writeString(directory.resolve("options.txt"), "-Dfile=1");
        return List.of(
                "-libjars",
                "connector.jar",
                "-files",
                "options.txt#linked",
                "-archives",
                "options.zip#unpacked",
                "-Dfs.hdfs.impl=Connector",
                "-Dlogtally.child.java.opts=@linked @unpacked/more");
    }

    private static void zip(Path file, String name, byte[] content) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(name));
            out.write(content);
        }
    }
}
