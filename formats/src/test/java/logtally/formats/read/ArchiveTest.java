package logtally.formats.read;

import static logtally.formats.read.Archives.join;
import static logtally.formats.read.Archives.pack;
import static logtally.formats.read.Readings.bytes;
import static logtally.formats.read.Readings.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAOutputStream;

class ArchiveTest {
    private static final List<String> LINES =
            IntStream.range(0, 30).mapToObj(n -> "line " + n * n * n).toList();
    private static final String TEXT = String.join("\n", LINES) + "\n";

    private static final int SNAPPY_SIGNATURE = 10;

    private final SourceReader strict = Readings.reader(Reading.DEFAULT, 100);
    private final SourceReader salvaging = Readings.reader(new Reading(null, 1000, true), 100);

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void everyMemberIsReadEvenFromASlowPipe(Codec codec) throws IOException {
        byte[] members = join(pack(codec, "a\nb"), pack(codec, ""), pack(codec, "c\nd"));
        assertThat(rows(strict, file(members))).containsExactly("a", "bc", "d");
        assertThat(strict.isPlain(file(members))).isFalse();
        for (int step : new int[] {1, 7, pack(codec, "a\nb").length}) {
            SourceReader piped = Readings.piped(Reading.DEFAULT, Readings.trickle(members, step));
            assertThat(rows(piped, Readings.standardInput())).containsExactly("a", "bc", "d");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anArchiveCutAtAnyByteNeverPassesAsWhole(Codec codec) throws IOException {
        byte[] first = pack(codec, TEXT);
        byte[] both = join(first, first);
        List<String> all = (TEXT + TEXT).lines().toList();
        // "(", "]" and "BZh" are text.
        int shortest = codec == Codec.BZIP2 ? 4 : codec == Codec.GZIP || codec == Codec.XZ ? 1 : 2;
        // Hadoop's blocks have no signature, and a snappy frame has no end.
        for (int length = codec == Codec.HADOOP ? 9 : shortest; length < both.length; length++) {
            if (length == first.length || (codec == Codec.SNAPPY && length % first.length == SNAPPY_SIGNATURE)) {
                continue;
            }
            Source cut = file(Arrays.copyOf(both, length));
            assertThatThrownBy(() -> rows(strict, cut), "cut at %d", length)
                    .isInstanceOf(Failure.class)
                    .hasMessageContainingAll("in.log", "--salvage");

            List<String> kept = new ArrayList<>();
            assertThat(Readings.read(salvaging, new Slice(0, cut, 0, Slice.END), kept).damage)
                    .isNotNull();
            assertThat(kept).isEqualTo(all.subList(0, kept.size()));
            assertThat(kept.size()).isGreaterThanOrEqualTo(length > first.length ? LINES.size() : 0);
            // How much of its last read the lzma decoder loses depends on where that read began.
            List<String> head = Readings.text(strict.head(cut)).lines().toList();
            assertThat(head).isEqualTo(codec == Codec.LZMA ? all.subList(0, head.size()) : kept);
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {"LZMA", "HADOOP"},
            mode = EnumSource.Mode.EXCLUDE) // They have no checksum.
    void aFlippedBitIsNoticedUnlessItChangesNothing(Codec codec) throws IOException {
        byte[] whole = pack(codec, TEXT);
        int noticed = 0;
        for (int at = 10; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            try {
                assertThat(rows(strict, file(flipped))).isEqualTo(LINES);
            } catch (Failure failure) {
                assertThat(failure).hasMessageContaining("--salvage");
                noticed++;
            }
        }
        assertThat(noticed).isGreaterThan(whole.length / 2);
    }

    @ParameterizedTest
    @EnumSource
    void garbageAfterAnArchiveIsDamage(Codec codec) throws IOException {
        Source source = file(join(pack(codec, TEXT), bytes("a line that was appended\n")));
        assertThatThrownBy(() -> rows(strict, source)).hasMessageContaining("--salvage");
        assertThatThrownBy(() -> strict.content(source).readAllBytes()).hasMessageContaining("--salvage");
        assertThat(rows(salvaging, source)).isEqualTo(LINES);
    }

    @Test
    void gzipMayHaveAnyHeaderAndBePadded() throws IOException {
        GzipParameters header = new GzipParameters();
        header.setFileName("access.log");
        header.setComment("rotated");
        header.setHeaderCRC(true);
        ByteArrayOutputStream named = new ByteArrayOutputStream();
        try (OutputStream out = new GzipCompressorOutputStream(named, header)) {
            out.write(bytes("a\n"));
        }
        byte[] bare = pack(Codec.GZIP, "b\n");
        bare[3] = 4;
        byte[] withExtra = join(Arrays.copyOf(bare, 10), bytes("\3\0x\0z"), Arrays.copyOfRange(bare, 10, bare.length));

        assertThat(rows(strict, file(join(named.toByteArray(), withExtra, new byte[1000]))))
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @EnumSource
    void aLargeArchiveComesBackByteForByte(Codec codec) throws IOException {
        byte[] content = new byte[300_000];
        new Random(1).nextBytes(content);
        content = join(bytes("text\n".repeat(1000)), content, new byte[300_000]);
        try (InputStream in = strict.content(file(pack(codec, content)))) {
            assertThat(Arrays.mismatch(in.readAllBytes(), content)).isEqualTo(-1);
        }
    }

    @Test
    void zstdMayBeginWithASkippableFrameAndHaveALongWindow() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(packed).setLevel(1)) {
            out.write(bytes(TEXT));
        }
        byte[] frame = packed.toByteArray();
        // The window descriptor, for 2^28 bytes; zstd refuses more than 2^27 unless it is told otherwise.
        frame[5] = (byte) ((28 - 10) << 3);
        assertThat(rows(strict, file(join(bytes("P*M\30\2\0\0\0xy"), frame)))).isEqualTo(LINES);
    }

    @ParameterizedTest
    @CsvSource({"4096,3,true", "65536,3,false", "3145728,0,false", "5242880,3,true"})
    void lzmaMayHaveAnyDictionaryAndStateItsSize(int dictionary, int contextBits, boolean statesSize)
            throws IOException {
        LZMA2Options options = new LZMA2Options(0);
        options.setDictSize(dictionary);
        options.setLc(contextBits);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new LZMAOutputStream(packed, options, statesSize ? TEXT.length() : -1)) {
            out.write(bytes(TEXT));
        }
        assertThat(rows(strict, file(packed.toByteArray()))).isEqualTo(LINES);
    }

    @Test
    void legacyLz4HasBlocksAndMayBeJoined() throws IOException {
        byte[] joined = join(Archives.legacyLz4("a\nb", "c\n"), Archives.legacyLz4(), Archives.legacyLz4("d"));
        assertThat(rows(strict, file(joined))).containsExactly("a", "bc", "d");

        byte[] whole = Archives.legacyLz4(TEXT);
        for (int length = 5; length < whole.length; length++) {
            Source cut = file(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> rows(strict, cut)).hasMessageContaining("the lz4 archive is cut short");
        }
        assertThatThrownBy(() -> rows(strict, file(join(whole, bytes("appended\n")))))
                .hasMessageContaining("not lz4");
    }

    @Test
    void lz4BlocksMayReferToThoseBefore() throws IOException {
        String text = TEXT.repeat(260);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Parameters linked = new Parameters(BlockSize.K64, true, true, true);
        try (OutputStream out = new FramedLZ4CompressorOutputStream(packed, linked)) {
            out.write(bytes(text));
        }
        assertThat(rows(strict, file(packed.toByteArray())))
                .isEqualTo(text.lines().toList());

        List<String> kept = rows(salvaging, file(Arrays.copyOf(packed.toByteArray(), packed.size() - 13)));
        assertThat(text).startsWith(String.join("\n", kept));
        assertThat(kept.size()).isGreaterThan(250 * LINES.size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Snappy", "Lz4", "Default"})
    void hadoopsCodecsAreReadWhateverTheSizeOfTheirWrites(String codec) throws IOException {
        for (int copies : new int[] {0, 1, 1000}) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = HadoopFiles.codec(codec).createOutputStream(packed)) {
                out.write(bytes(TEXT.repeat(copies))); // More than a buffer makes a block of several chunks.
                for (int copy = 0; copy < copies; copy++) {
                    out.write(bytes(TEXT));
                }
            }
            assertThat(rows(strict, file(packed.toByteArray())))
                    .isEqualTo(TEXT.repeat(2 * copies).lines().toList());
        }
    }

    @Test
    void aLogThatWasPackedTwiceIsUnpackedTwice() throws IOException {
        assertThat(rows(strict, file(pack(Codec.XZ, pack(Codec.GZIP, TEXT))))).isEqualTo(LINES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BZh",
                "BZh9 is a word",
                "BZhello",
                "(",
                "PK",
                "x^",
                "x^2 + y^2 is the square of the distance",
                "x\1a row of Hive's text\0017",
                "Obj\1a row of Hive's text",
                "PAR1 x",
                "]",
                "] is the end of a list",
                "\0\0\0\0@ after copytruncate"
            })
    void textThatLooksALittleLikeAnArchiveIsText(String line) throws IOException {
        assertThat(strict.isPlain(file(bytes(line)))).isTrue();
        assertThat(rows(strict, file(bytes(line)))).containsExactly(line.replace("\0", ""));
    }

    @Test
    void zipAndTarAreRefusedByName() throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            out.putNextEntry(new ZipEntry("a.log"));
        }
        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(tar)) {
            out.putArchiveEntry(new TarArchiveEntry("a.log"));
            out.closeArchiveEntry();
        }
        assertThatThrownBy(() -> strict.isPlain(file(zip.toByteArray()))).hasMessageContaining("in.log is a zip");
        assertThatThrownBy(() -> strict.head(file(tar.toByteArray()))).hasMessageContaining("in.log is a tar");
        assertThatThrownBy(() -> rows(salvaging, file(pack(Codec.GZIP, tar.toByteArray()))))
                .hasMessageContaining("in.log is a tar");
    }

    private Source file(byte[] bytes) throws IOException {
        return Readings.file(directory.resolve("in.log"), bytes);
    }

    @Test
    void bgzipIsCutUnlessItEndsWithItsEmptyMember() throws IOException {
        byte[] members = join(Archives.bgzipMember("a\n"), Archives.bgzipMember("b\n"));

        assertThat(rows(strict, file(join(members, Archives.bgzipMember(""))))).containsExactly("a", "b");
        assertThatThrownBy(() -> rows(strict, file(members))).hasMessageContaining("the gzip archive is cut short");
    }

    @Test
    void legacyLz4IsCutIfAFullBlockEndsItInMidLine() throws IOException {
        String lines = ("x".repeat(1023) + "\n").repeat(8 << 10);
        String inMidLine = "y" + lines.substring(0, lines.length() - 1);

        assertThat(rows(strict, file(Archives.legacyLz4(lines)))).hasSize(8 << 10);
        assertThat(rows(strict, file(Archives.legacyLz4(inMidLine, "z")))).hasSize(8 << 10);
        assertThatThrownBy(() -> rows(strict, file(Archives.legacyLz4(inMidLine))))
                .hasMessageContaining("the lz4 archive is cut short");
    }

    /** How ORC 2.2's files begin: with no compression, with zlib, and with no rows. */
    @ParameterizedTest
    @ValueSource(strings = {"ORC\n\7\22\5\10\220NP\0\n", "ORC\34\0\0\343b\27b", "ORC\10\3\20\0\"\25"})
    void orcIsKnownByItsStart(String start) throws IOException {
        byte[] orc = bytes(start + TEXT);

        assertThatThrownBy(() -> strict.isPlain(file(orc))).hasMessageContaining("in.log: the ORC file is cut short");
        assertThatThrownBy(
                        () -> rows(Readings.piped(Reading.DEFAULT, Readings.trickle(orc, 4)), Readings.standardInput()))
                .hasMessageContaining("is an ORC file");
    }

    @Test
    void orcThatBeginsWithTextIsKnownByItsEnd() throws IOException {
        String text = "ORC\nORCL 1\n";

        assertThat(strict.headUnlessBundle(file(bytes(text)), true).plain).isTrue();
        assertThatThrownBy(() -> strict.headUnlessBundle(file(bytes(text + "0\6\202\364\3\3ORC\27")), true))
                .hasMessageContaining("in.log: the ORC file is damaged");
    }
}
