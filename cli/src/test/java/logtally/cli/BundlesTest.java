package logtally.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundlesTest {
    private static final byte[] LOG = "a 1\nb 2\na 3\n".getBytes(UTF_8);
    private static final byte[] CSV = "user,n\nann,1\n".getBytes(UTF_8);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void readsBundlesInsideBundlesAsDirectories(String engine) throws IOException {
        byte[] inner = zip("x/a.log", LOG, "__MACOSX/._a.log", LOG, "t.tar", tar("b.log", LOG));
        String tgz = save("b.tgz", gzip(tar("./d/a.log.gz", gzip(LOG), "d/.hidden", LOG, "in.zip", inner)));
        String zip = save("noname", inner);
        assertThat(out("--engine", engine, "-f", "file", tgz, zip)).isEqualTo("""
                        3 b.tgz/d/a.log.gz
                        3 b.tgz/in.zip/t.tar/b.log
                        3 b.tgz/in.zip/x/a.log
                        3 noname/t.tar/b.log
                        3 noname/x/a.log
                        """);
    }

    @Test
    void eachMemberHasItsOwnFormatAndLineNumbers() throws IOException {
        String json = "{\"user\":\"ann\"}\n".repeat(50_000) + "{\"user\n";
        String tar = save("b.tar", tar("a.csv", CSV, "b.jsonl", json.getBytes(UTF_8)));
        CommandResult result = CommandResult.with("", "-f", "user", tar);
        assertThat(result.out()).isEqualTo("50001 ann\n");
        assertThat(result.err()).contains("b.tar/b.jsonl, line 50001");
        assertThat(CommandResult.with("", "-f", "usre", tar).status()).isEqualTo(2);
    }

    @Test
    void aPathOrAGlobGoesOnIntoABundle() throws IOException {
        String tar = save("b.tar", tar("d/a.log", LOG, "d/e/b.log", LOG, "d/c.csv", CSV, "in.zip", zip("z.log", LOG)));
        assertThat(out("-f", "file", tar + "/**/*.log")).isEqualTo("3 b.tar/d/a.log\n3 b.tar/d/e/b.log\n");
        assertThat(out("-f", "file", directory + "/*.tar/d/e", tar + "/{d/e,in.zip}/*.log"))
                .isEqualTo("3 b.tar/d/e/b.log\n3 b.tar/in.zip/z.log\n");
        assertThat(CommandResult.with("", tar + "/d/none").err()).contains("b.tar/d/none: no file has that name");
        assertThat(CommandResult.with("", directory + "/**/a.log").err()).contains("no file has that name");
    }

    @Test
    void readsTarsThatWereJoined() throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(gzip(tar("a.log", LOG)));
        joined.write(gzip(tar("b.log", LOG)));
        assertThat(out("-f", "1", save("b.tgz", joined.toByteArray()))).isEqualTo("4 a\n2 b\n");
    }

    @Test
    void aBundleThatIsCutAnywhereFails() throws IOException {
        byte[] tar = tar("a.log", LOG, "b.log", LOG);
        for (int length = 384; length < 2560; length += 128) {
            assertCut(Arrays.copyOf(tar, length));
        }
        for (byte[] whole : List.of(gzip(tar), zip("a.log", LOG, "in.zip", zip("b.log", LOG)))) {
            for (int length = whole.length - 1; length > 4; length -= 3) {
                assertCut(Arrays.copyOf(whole, length));
            }
        }
    }

    private void assertCut(byte[] bundle) throws IOException {
        CommandResult result = CommandResult.with("", "-f", "1", save("cut", bundle));
        assertThat(result.out()).as("%d bytes", bundle.length).isEmpty();
        assertThat(result.err()).as("%d bytes", bundle.length).contains("/cut", "is cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void salvageKeepsTheWholeLines(String engine) throws IOException {
        byte[] tar = tar("a.log", LOG, "b.log", LOG);
        String inFile = save("one.tar", Arrays.copyOf(tar, 1536 + 5));
        String between = save("two.tar", Arrays.copyOf(tar, 1024));
        CommandResult result = CommandResult.with("", "--engine", engine, "--salvage", "-f", "1", inFile, between);
        assertThat(result.out()).isEqualTo("5 a\n2 b\n");
        assertThat(result.err().lines())
                .hasSize(2)
                .allMatch(
                        line -> line.matches(".*(one.tar/b.log|two.tar after a.log): the tar archive is cut short.*"));
    }

    @Test
    void aWrongChecksumFails() throws IOException {
        byte[] zip = zip("a.log", LOG);
        String text = new String(zip, ISO_8859_1);
        zip[text.indexOf("PK\7\b") + 4]++;
        zip[text.indexOf("PK\1\2") + 16]++;
        for (byte[] bundle : List.of(zip, gzip(zip))) {
            assertThat(CommandResult.with("", save("b.zip", bundle)).err()).contains("b.zip/a.log", "checksum");
        }
    }

    @Test
    void refusesWhatWouldBeMiscounted() throws IOException {
        assertThat(CommandResult.with("", save("b.tar", tar("a.log", LOG, "./a.log", LOG)))
                        .err())
                .contains("holds a.log twice");
        assertThat(CommandResult.with("", save("b.xlsx", zip("[Content_Types].xml", LOG)))
                        .err())
                .contains("an Office document");
    }

    private String out(String... arguments) {
        CommandResult result = CommandResult.with("", arguments);
        assertThat(result.err()).isEmpty();
        return result.out().replace(directory + "/", "");
    }

    private String save(String name, byte[] bytes) throws IOException {
        return Files.write(directory.resolve(name), bytes).toString();
    }

    /** Takes a name and its bytes, again and again. */
    static byte[] tar(Object... files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            for (int at = 0; at < files.length; at += 2) {
                TarArchiveEntry entry = new TarArchiveEntry((String) files[at]);
                entry.setSize(((byte[]) files[at + 1]).length);
                tar.putArchiveEntry(entry);
                tar.write((byte[]) files[at + 1]);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    /** Packs nothing, so that a zip inside shows through. */
    private static byte[] zip(Object... files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            for (int at = 0; at < files.length; at += 2) {
                zip.putNextEntry(new ZipEntry((String) files[at]));
                zip.write((byte[]) files[at + 1]);
            }
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }
}
