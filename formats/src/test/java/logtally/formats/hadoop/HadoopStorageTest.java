package logtally.formats.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On Hadoop's own local file system. The cluster's tests use HDFS. */
class HadoopStorageTest {
    @TempDir
    Path dir;

    private final Storage storage = new HadoopStorage(new Configuration());

    private URI write(URI directory, String name, String content) throws IOException {
        URI file = storage.child(directory, name);
        try (OutputStream out = storage.create(file)) {
            out.write(content.getBytes(UTF_8));
        }
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"app-10:00.log", "a, [b] {c} *?.log", "100%25 #1.log", "é.log"})
    void takesANameAsItIsAndWritesNothingBesideIt(String name) throws IOException {
        URI root = storage.locate(dir.toString());
        URI file = write(root, name, "0123");

        assertThat(dir.toFile().list()).containsExactly(name);
        assertThat(storage.locate(dir + "/" + name)).isEqualTo(file);
        assertThat(storage.locate(name).getPath())
                .isEqualTo(Path.of(name).toAbsolutePath().toString());
        assertThat(storage.list(root)).extracting(entry -> entry.name).containsExactly(name);
        assertThat(storage.parent(file)).isEqualTo(root);
        try (InputStream in = storage.open(file, 2)) {
            assertThat(in).hasContent("23");
        }
    }

    @Test
    void replacesAFileByRenamingAndDeletesWhatIsThere() throws IOException {
        URI root = storage.locate(dir.toString());
        URI fresh = write(root, "new", "new");

        storage.rename(fresh, write(root, "old", "old"));
        storage.delete(fresh);

        assertThat(dir.resolve("old")).hasContent("new");
        assertThat(storage.stat(fresh)).isNull();
    }

    @Test
    void namesASchemeThatIsNotInstalled() {
        assertThatThrownBy(() -> storage.locate("nosuch://bucket/logs"))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("nosuch://bucket/logs");
    }
}
