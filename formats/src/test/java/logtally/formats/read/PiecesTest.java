package logtally.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static logtally.formats.read.Archives.join;
import static logtally.formats.read.Archives.pack;
import static logtally.formats.read.Readings.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import logtally.core.input.Framing;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.codec.ZstdFrames;
import logtally.formats.split.BlockReader;
import logtally.formats.split.Pieces;
import logtally.formats.table.ContainerInput;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a file is cut, its pieces give the rows that it gives whole. */
class PiecesTest {
    private static final Reading READING = new Reading(null, 1 << 20, false);

    private final Pieces pieces = new Pieces(Readings.STORAGE, READING);
    private final SourceReader reader = Readings.reader(READING, 4096);
    private int piecesWithRows;

    @TempDir
    Path directory;

    private Source file(byte[] bytes) throws IOException {
        return Readings.file(directory.resolve("in.log"), bytes);
    }

    private Source csv(String text) throws IOException {
        return file(bytes(text)).sniffed(true, Framing.COMMA_ROWS, List.of());
    }

    private List<String> inPieces(Source source, long step) {
        Slice whole = pieces.allowCuts(new Slice(0, source, 0, Slice.END));
        assertThat(whole.isSplittable()).isTrue();
        return inPieces(whole, step);
    }

    private List<String> inPieces(Slice whole, long step) {
        Source source = whole.source;
        List<String> rows = new ArrayList<>();
        piecesWithRows = 0;
        for (long from = 0; from < source.size; from += step) {
            Slice piece = whole.piece(0, from, from + step < source.size ? from + step : Slice.END);
            int before = rows.size();
            Readings.read(new BlockReader(piece, pieces.open(piece), READING, 4096), source.framing, rows);
            piecesWithRows += rows.size() > before ? 1 : 0;
        }
        return rows;
    }

    @Test
    void containersAreCutAtTheirMarkers() throws IOException {
        for (byte[] container : List.of(
                HadoopFiles.avro(ContainerTest.STRING, "null", ContainerTest.LINES),
                ContainerTest.asFlumeWrites(CompressionType.NONE, "Default"),
                ContainerTest.asFlumeWrites(CompressionType.BLOCK, "Snappy"))) {
            for (int step : new int[] {7, 100, 900}) {
                assertThat(inPieces(file(container), step)).isEqualTo(ContainerTest.LINES);
                assertThat(piecesWithRows).isGreaterThan(1);
            }
            Source cut = file(Arrays.copyOf(container, container.length - 20));
            assertThatThrownBy(() -> inPieces(cut, 100)).hasMessageContaining("is cut short");
        }
    }

    @Test
    void bzip2IsCutAtItsBlocks() throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < 350_000) {
            text.append(random.nextLong()).append(random.nextBoolean() ? '\n' : ' ');
        }
        Source source = file(pack(Codec.BZIP2, text.toString()));
        assertThat(inPieces(source, 30_000)).isEqualTo(text.toString().lines().toList());
        assertThat(piecesWithRows).isEqualTo(4);
    }

    @Test
    void linesMayCrossMembersOfBzip2AndDamageIsNoticed() throws IOException {
        byte[] members = new byte[0];
        for (String text : List.of("", "a\n", "\nb", "c", "", "d\ne\n", "f\ng")) {
            members = join(members, pack(Codec.BZIP2, text));
        }
        for (int step : new int[] {3, 17, 50}) {
            assertThat(inPieces(file(members), step)).containsExactly("a", "", "bcd", "e", "f", "g");
        }
        byte[] altered = members.clone();
        altered[members.length - pack(Codec.BZIP2, "f\ng").length + 10] ^= 1; // In the last block's checksum.
        for (byte[] damaged : List.of(
                altered,
                Arrays.copyOf(members, members.length - 2),
                Arrays.copyOf(members, members.length - 20),
                join(members, bytes("appended\n")),
                join(members, bytes("between\n"), members))) {
            Source source = file(damaged);
            assertThatThrownBy(() -> inPieces(source, 50), "%d of %d bytes", damaged.length, altered.length)
                    .hasMessageContaining("the bzip2 archive is");
        }
    }

    @Test
    void whatNeedsAnotherLayerIsNotCut() throws IOException {
        for (byte[] file : List.of(
                pack(Codec.GZIP, "a\n"),
                pack(Codec.BZIP2, "a\rb\r"),
                pack(Codec.BZIP2, pack(Codec.GZIP, "a\n")),
                pack(Codec.BZIP2, HadoopFiles.avro(ContainerTest.STRING, "null", List.of("a"))))) {
            assertThat(pieces.allowCuts(new Slice(0, file(file), 0, Slice.END)).isSplittable())
                    .isFalse();
        }
    }

    @Test
    void csvIsCutOnlyWhereARowSurelyStarts() throws IOException {
        String[] parts = {"a", "a", ",", ",", "\n", "\n", "\"", "\"\"", " ", "\r\n", ",\"x\ny\","};
        Random random = new Random(2);
        for (int round = 0; round < 150; round++) {
            StringBuilder text = new StringBuilder("h,i\n");
            random.ints(40, 0, parts.length).forEach(part -> text.append(parts[part]));
            // Rows that a quote leaves open at the very end are given up in a way that depends on where they began.
            Source source = csv(text + "a\"\na\"\n");
            assertThat(inPieces(source, 5 + random.nextInt(30)))
                    .as("%s", text)
                    .isEqualTo(Readings.rows(reader, source));
        }
    }

    @Test
    void csvWithNoQuotedTextIsCutOnceNoQuoteCouldClose() throws IOException {
        for (String empty : List.of("", "\"\"")) {
            String row = "x".repeat(1000) + "," + empty;
            assertThat(inPieces(csv((row + "\n").repeat(3000)), 1 << 20))
                    .hasSize(3000)
                    .containsOnly(row);
            assertThat(piecesWithRows).isEqualTo(3);
        }
    }

    private List<String> inPiecesWhateverItsSize(byte[] archive, int step) throws IOException {
        return inPieces(new Slice(0, file(archive), 0, Slice.END).cutByStoredBytes(1), step);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void linesMayCrossMembersAndDamageIsNoticed(Codec codec) throws IOException {
        byte[] members = new byte[0];
        for (String text : List.of("", "a\n", "\nb", "c", "", "d\ne\n", "(\u00B5/\u00FD\037\u008B\b\nf\ng")) {
            members = join(members, pack(codec, text));
        }
        for (int step : new int[] {1, 3, 17, 50}) {
            assertThat(inPiecesWhateverItsSize(members, step))
                    .containsExactly("a", "", "bcd", "e", "(\u00B5/\u00FD\037\u008B\b", "f", "g");
            assertThat(piecesWithRows).isGreaterThan(1);
        }
        for (byte[] damaged : List.of(
                Arrays.copyOf(members, members.length - 2),
                join(members, bytes("appended\n")),
                join(members, bytes("between\n"), members))) {
            assertThatThrownBy(() -> inPiecesWhateverItsSize(damaged, 17))
                    .hasMessageMatching("(?s).*archive is (cut short|damaged).*");
        }
    }

    @Test
    void onlyALargeArchiveOfSmallMembersIsCut() throws IOException {
        Random random = new Random(2);
        StringBuilder text = new StringBuilder();
        while (text.length() < 2_000_000) {
            random.ints(2000, '!', '~').forEach(text::appendCodePoint);
            text.append('\n');
        }
        byte[] member = pack(Codec.ZSTD, text.toString());
        byte[] many = join(Collections.nCopies(45, member).toArray(new byte[0][]));

        assertThat(inPieces(file(many), 16 << 20)).hasSize(45 * 1000);
        assertThat(piecesWithRows).isEqualTo(5);
        for (byte[] whole : List.of(join(member, member), join(pack(Codec.GZIP, "a\n"), new byte[64 << 20]))) {
            assertThat(pieces.allowCuts(new Slice(0, file(whole), 0, Slice.END)).isSplittable())
                    .isFalse();
        }
    }

    private static byte[] noise(int length) {
        byte[] noise = new byte[length];
        new Random(length).nextBytes(noise);
        return noise;
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void anArchiveInsideTheTextStartsNoPiece(Codec codec) throws IOException {
        byte[] text = bytes("a line\n".repeat(60_000));
        for (byte[] inner : List.of(pack(codec, text), pack(codec, join(text, noise(400_000))))) {
            byte[] content = join(noise(140_000), inner, noise(140_001));
            byte[] outer = codec == Codec.GZIP ? Archives.storedGzip(content) : storedZstd(content);
            byte[] archive = join(pack(codec, text), outer, pack(codec, "last\n"));

            assertThat(inPiecesWhateverItsSize(archive, 100_000)).isEqualTo(Readings.rows(reader, file(archive)));
        }
    }

    /** A frame of raw blocks, with no checksum. */
    private static byte[] storedZstd(byte[] content) {
        byte[] frame = bytes("(\265/\375\0X");
        for (int from = 0; from < content.length; from += ZstdFrames.MAX_BLOCK_BYTES) {
            int to = Math.min(content.length, from + ZstdFrames.MAX_BLOCK_BYTES);
            int header = (to - from) << 3 | (to == content.length ? 1 : 0);
            byte[] headerBytes = {(byte) header, (byte) (header >> 8), (byte) (header >> 16)};
            frame = join(frame, headerBytes, Arrays.copyOfRange(content, from, to));
        }
        return frame;
    }

    @Test
    void aFalseStartThatCannotBeToldIsNotCalledDamage() throws IOException {
        byte[] inner = pack(Codec.ZSTD, "inner\n");
        byte[] archive = join(storedZstd(join(bytes("a\n".repeat(100)), inner)), pack(Codec.ZSTD, "last\n"));

        assertThatThrownBy(() -> inPiecesWhateverItsSize(archive, 100))
                .hasMessageContaining("cannot split in.log: it holds another archive at byte 209");
    }

    @Test
    void onlyTheLastPieceOfBgzipNeedsTheEmptyMember() throws IOException {
        byte[] members = join(Archives.bgzipMember("a\n"), Archives.bgzipMember("b\n"), Archives.bgzipMember("c\n"));

        assertThat(inPiecesWhateverItsSize(join(members, Archives.bgzipMember("")), 20))
                .containsExactly("a", "b", "c");
        assertThatThrownBy(() -> inPiecesWhateverItsSize(members, 20)).hasMessageContaining("is cut short");
    }

    @Test
    void aBlockSequenceFileThatEndsWithAMarkerIsCutShort() throws IOException {
        byte[] whole = ContainerTest.asFlumeWrites(CompressionType.BLOCK, "Snappy");
        String text = new String(whole, ISO_8859_1);
        String escape = "\377".repeat(Integer.BYTES);
        int markers = 0;
        for (int at = text.indexOf(escape); at >= 0; at = text.indexOf(escape, at + 20), markers++) {
            Source cut = file(Arrays.copyOf(whole, at + escape.length() + ContainerInput.MARKER_BYTES));
            assertThatThrownBy(() -> Readings.rows(reader, cut)).hasMessageContaining("is cut short");
            for (int step : new int[] {7, 100}) {
                assertThatThrownBy(() -> inPieces(cut, step)).hasMessageContaining("is cut short");
            }
        }
        assertThat(markers).isGreaterThan(2);
    }
}
