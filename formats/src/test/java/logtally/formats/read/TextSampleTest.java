package logtally.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static logtally.formats.read.Archives.join;
import static logtally.formats.read.Archives.pack;
import static logtally.formats.read.Readings.bytes;
import static logtally.formats.read.Readings.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextSampleTest {
    private static final String LINE = "192.0.2.1 - - [10/Mar/2025:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 1\n";

    private final SourceReader reader = Readings.reader(Reading.DEFAULT, 100);

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5000})
    void linesThatEndInCarriageReturnsReadAsWithLineFeeds(int lines) throws IOException {
        String text = LINE.repeat(lines) + "\n\"odd\nlast";
        String mac = text.replace('\n', '\r');
        assertThat(reader.isPlain(file(bytes(mac)))).isFalse();
        for (byte[] stored : List.of(bytes(mac), pack(Codec.GZIP, mac), mac.getBytes(UTF_16))) {
            assertThat(content(reader, file(stored))).isEqualTo(text);
            assertThat(content(Readings.piped(Reading.DEFAULT, Readings.trickle(stored, 7)), Readings.standardInput()))
                    .isEqualTo(text);
        }
    }

    @Test
    void aLineFeedMayStandInACellOrAtTheEnd() throws IOException {
        assertThat(content(reader, file(bytes("a,b\r1,\"x\n\"\"y\"\r2,z\r")))).isEqualTo("a,b\n1,\"x\n\"\"y\"\n2,z\n");
        assertThat(rows(reader, file(bytes("a\rb\rc\r\n")))).containsExactly("a", "b", "c");
        assertThat(rows(reader, file(bytes("a\rb\rc\n")))).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a\rb\n", "a\r\nb\rc\rd\r\n", "1%\r2%\r3%\r4%\ndone\n", "a\r\"b\nc\nd\n", "a\r \"b\nc\" d\n"})
    void aCarriageReturnAmongLineFeedsIsData(String text) throws IOException {
        assertThat(reader.isPlain(file(bytes(text)))).isTrue();
        assertThat(content(reader, file(bytes(text)))).isEqualTo(text);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "LZMA"})
    void aCutArchiveOfCarriageReturnsKeepsItsWholeLines(Codec codec) throws IOException {
        byte[] whole = pack(codec, "a\rb\rc\r" + new Random(1).ints(500).boxed().toList());
        SourceReader salvaging = Readings.reader(new Reading(null, 100_000, true), 100);
        assertThat(rows(salvaging, file(Arrays.copyOf(whole, whole.length * 3 / 4))))
                .containsExactly("a", "b", "c");
    }

    @Test
    void binaryDataIsRefusedByName() throws IOException {
        ByteBuffer records = ByteBuffer.allocate(384 * 50);
        for (int record = 0; record < 50; record++) {
            records.position(384 * record).putInt(7).putInt(900 + 3 * record).put(bytes("pts/0"));
            records.position(384 * record + 340).putInt(1_741_600_000 + 977 * record);
        }
        for (byte[] data : List.of(noise(300), noise(1 << 20), join(new byte[40_000], noise(5000)), records.array())) {
            assertThatThrownBy(() -> reader.isPlain(file(data))).hasMessageStartingWith("in.log holds binary data");
            assertThatThrownBy(() -> rows(reader, file(pack(Codec.GZIP, data))))
                    .hasMessageStartingWith("in.log holds binary data");
            assertThatThrownBy(() -> Readings.piped(Reading.DEFAULT, Readings.trickle(data, 4096))
                            .head(Readings.standardInput()))
                    .hasMessageStartingWith("standard input holds binary data");
        }
    }

    @Test
    void textWithStrayBytesIsText() throws IOException {
        for (byte[] text : List.of(
                join(bytes(LINE), new byte[8192], bytes(LINE)),
                join(noise(2000), bytes(LINE.repeat(100))),
                join(bytes(LINE.repeat(3)), noise(200), bytes(LINE)),
                bytes("8=FIX.4.2\0019=65\00135=A\001\n".repeat(50)),
                bytes("a\001b\002c\003d\n".repeat(50)),
                bytes("\033[31mred\033[0m\b\7\f\n".repeat(50)),
                bytes("caf\351 a\0b\n".repeat(50)),
                bytes("a\0b\n"),
                new byte[5000])) {
            assertThat(reader.isPlain(file(text))).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void wideTextWithNoMarkAsksForItsEncoding(String name) throws IOException {
        for (String text : List.of("a\n", LINE.repeat(9000), "10:00 ошибка соединения 一\r\n".repeat(9))) {
            Source source = file(text.getBytes(Charset.forName(name)));
            assertThatThrownBy(() -> reader.isPlain(source)).hasMessageContainingAll("in.log", "--encoding " + name);
            assertThat(rows(Readings.reader(new Reading(name, 1000, false), 100), source))
                    .hasSize((int) text.lines().count());
        }
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static String content(SourceReader reader, Source source) throws IOException {
        try (InputStream in = reader.content(source)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    private Source file(byte[] bytes) throws IOException {
        return Readings.file(directory.resolve("in.log"), bytes);
    }
}
