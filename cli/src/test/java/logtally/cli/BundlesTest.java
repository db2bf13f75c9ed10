package logtally.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        byte[] joined = join(gzip(tar("a.log", LOG)), gzip(tar("b.log", LOG)));

        assertThat(out("-f", "1", save("b.tgz", joined))).isEqualTo("4 a\n2 b\n");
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

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void readsZipsThatWereJoined(String engine) throws IOException {
        byte[] padded = join(zip("a.log", LOG), new byte[100], zip(), zip("b.log", LOG));
        // Alike in size, so that the offsets of the second one's index fit the first.
        byte[] alike = join(zip64("a.log"), zip64("b.log"));

        assertThat(out("--engine", engine, "-f", "file", save("p", padded), save("z", gzip(padded)), save("w", alike)))
                .isEqualTo("3 p/a.log\n3 p/b.log\n3 w/a.log\n3 w/b.log\n3 z/a.log\n3 z/b.log\n");
    }

    @Test
    void whatFollowsAZipIsNeverLostInSilence() throws IOException {
        byte[] first = zip("a.log", LOG);

        assertCut(join(first, Arrays.copyOf(zip("b.log", LOG), 60)));
        assertThat(CommandResult.with("", save("b.zip", join(first, LOG))).err())
                .contains("bytes that are not zip");
    }

    private static byte[] zip64(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(Zip64Mode.Always);
            zip.putArchiveEntry(new ZipArchiveEntry(name));
            zip.write(LOG);
            zip.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    /** With 40 stretches of data, the map of the newest POSIX format fills its record to the last byte. */
    @ParameterizedTest
    @CsvSource({"posix,3,30000", "posix --sparse-version=0.1,3,30000", "gnu,3,30000", "posix,40,1024"})
    void readsASparseFileAsGnuTarStoresIt(String format, int stretches, int linesEach) throws Exception {
        try (RandomAccessFile sparse =
                new RandomAccessFile(directory.resolve("s.log").toFile(), "rw")) {
            for (long stretch = 0; stretch < stretches; stretch++) {
                sparse.seek(stretch * (linesEach * 4L + 65_536));
                sparse.write("a 1\n".repeat(linesEach).getBytes(UTF_8));
            }
        }
        save("t.log", LOG);
        Shell.run(directory, "tar --sparse --format=" + format + " -czf s.tgz s.log t.log")
                .result();

        assertThat(out("-f", "1", directory + "/s.tgz")).isEqualTo((stretches * linesEach + 2) + " a\n1 b\n");
    }
}
