package logtally.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A jar, a file and an archive, without any one of which a job fails. */
final class Shipped {
    /** HDFS under a class name that only the jar has. */
    public static final class Connector extends DistributedFileSystem {}

    private Shipped() {}

    /** Writes them to the directory, and returns the options that ship and use them. */
    static List<String> options(Path directory) throws IOException {
        String classFile = Connector.class.getName().replace('.', '/') + ".class";
        try (InputStream in = Shipped.class.getResourceAsStream("/" + classFile)) {
            zip(directory.resolve("connector.jar"), classFile, in.readAllBytes());
        }
        zip(directory.resolve("options.zip"), "more", "-Darchive=1".getBytes(UTF_8));
        Files.writeString(directory.resolve("options.txt"), "-Dfile=1");
        return List.of(
                "-libjars",
                "connector.jar",
                "-files",
                "options.txt#linked",
                "-archives",
                "options.zip#unpacked",
                "-Dfs.hdfs.impl=" + Connector.class.getName(),
                "-Dlogtally.child.java.opts=@linked @unpacked/more");
    }

    private static void zip(Path file, String name, byte[] content) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(name));
            out.write(content);
        }
    }
}
