package logtally.formats.read;

import static logtally.formats.read.Archives.join;
import static logtally.formats.read.Archives.pack;
import static logtally.formats.read.Readings.bytes;
import static logtally.formats.read.Readings.rows;
import static logtally.formats.read.Readings.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.split.BlockReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceReaderTest {
    private static final String E_ACUTE = "\303\251";

    private final SourceReader reader = Readings.reader(Reading.DEFAULT, 5);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkSaysHowToDecode(String charset) throws IOException {
        byte[] encoded = "\uFEFFé a\r\n😀\r\n".getBytes(charset);
        assertThat(reader.isPlain(file(encoded))).isFalse();
        assertThat(rows(reader, file(encoded))).containsExactly(E_ACUTE + " a", "\360\237\230\200");
        assertThat(rows(reader, file(pack(Codec.GZIP, encoded)))).containsExactly(E_ACUTE + " a", "\360\237\230\200");
    }

    @Test
    void anEncodingAppliesToFilesWithNoMark() throws IOException {
        SourceReader latin1 = Readings.reader(new Reading("ISO-8859-1", 100, false), 64);
        assertThat(latin1.isPlain(file(bytes("\351\n")))).isFalse();
        assertThat(rows(latin1, file(bytes("\351\n")))).containsExactly(E_ACUTE);
        assertThat(rows(latin1, file(bytes("\357\273\277" + E_ACUTE)))).containsExactly(E_ACUTE);
        assertThat(rows(reader, file(bytes("\351\n")))).containsExactly("\351");
    }

    @Test
    void aHeadIsWholeLinesAfterAnyMarks() throws IOException {
        Head small = reader.head(file(join(new byte[200_000], bytes("\357\273\277a\nb"))));
        assertThat(text(small)).isEqualTo("a\nb\n");
        assertThat(List.of(small.offset, small.whole, small.plain)).isEqualTo(List.of(200_003L, true, true));

        Head large = reader.head(file(bytes("123456789\n".repeat(20_000))));
        assertThat(large.length).isEqualTo(65_530);
        assertThat(large.whole).isFalse();
    }

    @Test
    void aHeadGrowsForLongLinesButNotWithoutBound() throws IOException {
        assertThat(text(reader.head(file(bytes(("x".repeat(9999) + "\n").repeat(100)))))
                        .lines()
                        .count())
                .isBetween(40L, 50L);
        SourceReader shortLines = Readings.reader(new Reading(null, 1000, false), 64);
        byte[] overlongFirst = bytes("x".repeat(5 << 20) + "\na\n");
        Head head = shortLines.head(file(overlongFirst));
        assertThat(text(head)).isEqualTo("a\n");
        assertThat(head.offset).isEqualTo((5 << 20) + 1);
        SourceReader piped = Readings.piped(new Reading(null, 1000, false), new ByteArrayInputStream(overlongFirst));
        assertThat(piped.head(Readings.standardInput()).length).isZero();
        assertThat(rows(piped, Readings.standardInput())).containsExactly(Readings.OVERLONG, "a");
    }

    @Test
    void aPipeLosesNothingToItsHead() throws IOException {
        String content = "\0".repeat(1000) + "line\n".repeat(30_000);
        for (byte[] stored : List.of(bytes(content), pack(Codec.GZIP, content))) {
            SourceReader piped = Readings.piped(Reading.DEFAULT, Readings.trickle(stored, 100));
            Source pipe = Readings.standardInput();
            assertThat(piped.isPlain(pipe)).isFalse();
            assertThat(text(piped.head(pipe))).startsWith("line\n".repeat(40));
            List<String> rows = new ArrayList<>();
            SliceEnd end = Readings.read(piped, new Slice(0, pipe, 0, Slice.END), rows);
            assertThat(rows).hasSize(30_000).containsOnly("line");
            assertThat(end.storedBytes).isEqualTo(stored.length);

            SourceReader spooling = Readings.piped(Reading.DEFAULT, Readings.trickle(stored, 100));
            spooling.head(pipe);
            Source copy = spooling.spool(
                    pipe, Readings.STORAGE, directory.resolve("copy").toUri());
            assertThat(Files.readAllBytes(directory.resolve("copy"))).isEqualTo(stored);
            assertThat(rows(spooling, copy)).hasSize(30_000);
        }
    }

    @Test
    void aSlowPipeIsNotWaitedOn() {
        assertThat(stallingAfter("a\n".repeat(40)).head(Readings.standardInput()).length)
                .isEqualTo(80);
        try (BlockReader in = stallingAfter("a\nb").open(new Slice(0, Readings.standardInput(), 0, Slice.END))) {
            Block block = new Block();
            assertThat(in.next(block)).isTrue();
            assertThat(block.to - block.from).isEqualTo(2);
        }
    }

    private static SourceReader stallingAfter(String text) {
        return Readings.piped(Reading.DEFAULT, new ByteArrayInputStream(bytes(text)) {
            @Override
            public synchronized int read(byte[] bytes, int from, int length) {
                assertThat(available()).as("a read that would wait").isPositive();
                return super.read(bytes, from, length);
            }
        });
    }

    @Test
    void standardInputMayBeAFile() throws IOException {
        file(bytes("a\nb\n"));
        try (InputStream stdin = new FileInputStream(directory.resolve("in.log").toFile())) {
            assertThat(rows(Readings.piped(Reading.DEFAULT, stdin), Readings.standardInput()))
                    .containsExactly("a", "b");
        }
    }

    @Test
    void aFileThatIsGoneFailsByName() throws IOException {
        Source source = file(bytes("a\n"));
        Files.delete(directory.resolve("in.log"));
        assertThatThrownBy(() -> reader.isPlain(source)).hasMessage("cannot read in.log: no such file or directory");
    }

    private Source file(byte[] bytes) throws IOException {
        return Readings.file(directory.resolve("in.log"), bytes);
    }
}
