package logtally.formats.read;

import static logtally.formats.read.Readings.OVERLONG;
import static logtally.formats.read.Readings.bytes;
import static logtally.formats.read.Readings.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.split.BlockReader;
import logtally.formats.storage.BulkInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockReaderTest {
    private static final String MARK = "\357\273\277";
    private static final String[] PIECES = {
        "\n",
        "\n",
        "\n",
        "\r\n",
        "\r",
        "\0",
        "\0\0\0\0\0\0\0",
        MARK,
        "\357",
        "a",
        "bc",
        "defghijklmn",
        " ",
        ",",
        ",\"",
        "\"",
        "\"\"",
        "\n#Fields: a",
        "\n#Fields: b c",
        "#"
    };

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource(names = {"LINES", "DIRECTIVES", "COMMA_ROWS"})
    void anyBlockSizeAndSlicingGivesTheRowsOfANaiveSplitter(Framing framing) throws IOException {
        Random random = new Random(framing.name().hashCode());
        for (int round = 0; round < 1200; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(60), 0, PIECES.length).forEach(piece -> text.append(PIECES[piece]));
            // Whole files of CRs are another test's subject.
            if (text.toString().matches("(?s)[^\n]*\r(?!\n).*")) {
                text.insert(0, '\n');
            }
            int maxLine = random.nextBoolean() ? 1 + random.nextInt(25) : Reading.DEFAULT_MAX_LINE;
            boolean packed = random.nextInt(4) == 0;
            byte[] stored = packed ? Archives.pack(Codec.GZIP, text.toString()) : bytes(text.toString());
            // Only a reader that starts from the top can tell where a CSV row starts.
            boolean plain = !packed && !framing.hasQuotedRows() && random.nextInt(4) > 0;
            Source source = file(stored).sniffed(plain, framing, List.of());
            SourceReader reader = Readings.reader(new Reading(null, maxLine, false), 1 + random.nextInt(80));

            List<String> rows = new ArrayList<>();
            long storedBytes = 0;
            long from = 0;
            while (from != Slice.END) {
                long step = 1L + random.nextInt(random.nextBoolean() ? 10 : 300);
                long to = from + step < text.length() ? from + step : Slice.END;
                storedBytes += Readings.read(reader, new Slice(0, source, from, to), rows).storedBytes;
                from = to;
            }

            assertThat(rows).as("round %d", round).isEqualTo(naiveRows(text.toString(), framing, maxLine));
            assertThat(packed ? stored.length : storedBytes).isEqualTo(stored.length);
        }
    }

    private static List<String> naiveRows(String text, Framing framing, int maxLine) {
        List<String> rows = new ArrayList<>();
        String directive = "";
        boolean quotesClose = framing.hasQuotedRows();
        String rest = withoutMarks(text);
        while (!rest.isEmpty()) {
            rest = rest.contains("\n") ? rest : rest + "\n";
            int end = quotesClose ? naiveEndOfCsvRow(rest + "\n") : -1;
            quotesClose = end >= 0;
            end = quotesClose ? end : rest.indexOf('\n');
            String row = rest.substring(0, end).replaceFirst("\r\\z", "");
            rows.add(row.length() > maxLine ? OVERLONG : directive + row);
            if (framing == Framing.DIRECTIVES && row.length() <= maxLine && row.startsWith("#Fields:")) {
                directive = row;
            }
            rest = withoutMarks(rest.substring(Math.min(end + 1, rest.length())));
        }
        return rows;
    }

    private static String withoutMarks(String text) {
        return text.replaceFirst("^(\0|" + MARK + ")*", "");
    }

    private static int naiveEndOfCsvRow(String text) {
        Matcher row = Pattern.compile("(?:(?> *\"(?:[^\"]|\"\")*+\"|(?! *\"))[^,\n]*+,?)*?\n")
                .matcher(text);
        return row.lookingAt() ? row.end() - 1 : -1;
    }

    @Test
    void blocksKnowTheirOffsetsAndSlicesWhereTheyEnded() throws IOException {
        Source source = file(bytes("one\ntwo\n\0\0\0\0\0\0\0three")).sniffed(true, Framing.LINES, List.of());
        try (BlockReader in = Readings.reader(Reading.DEFAULT, 6).open(new Slice(0, source, 1, Slice.END))) {
            Block block = new Block();
            List<Long> offsets = new ArrayList<>();
            while (in.next(block)) {
                offsets.add(block.offset);
            }
            assertThat(offsets).containsExactly(4L, 15L);
            assertThat(in.end().offset).isEqualTo(20);
        }
    }

    @Test
    void aCsvIsTakenUpAtTheStartOfARow() throws IOException {
        Source source = file(bytes("a,b\n1,\"x\ny\"\n2,z\n")).sniffed(true, Framing.COMMA_ROWS, List.of());
        List<String> rows = new ArrayList<>();
        Readings.read(Readings.reader(Reading.DEFAULT, 64), new Slice(0, source, 4, Slice.END), rows);
        assertThat(rows).containsExactly("1,\"x\ny\"", "2,z");
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, Block.DEFAULT_SIZE})
    void aQuoteThatStaysOpenCostsOneRow(int blockSize) throws IOException {
        String row = "2," + "b".repeat(97);
        Source source = file(bytes("1,\"open\n" + (row + "\n").repeat(12_000) + "3,\"c\nd\"\n"))
                .sniffed(true, Framing.COMMA_ROWS, List.of());
        List<String> rows = rows(Readings.reader(new Reading(null, 5000, false), blockSize), source);
        assertThat(rows).hasSize(12_002).startsWith(OVERLONG, row).endsWith(row, "3,\"c\nd\"");
    }

    @ParameterizedTest
    @ValueSource(chars = {'x', '\0'})
    void aGigabyteIsPassedOverInLittleMemory(char filler) {
        InputStream stdin = new SequenceInputStream(Collections.enumeration(List.of(
                new ByteArrayInputStream(bytes("first\n")),
                repeated(filler, 1 << 30),
                new ByteArrayInputStream(bytes("tail\nlast\n")))));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        List<String> rows = rows(Readings.piped(new Reading(null, 1 << 20, false), stdin), Readings.standardInput());

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(32 << 20);
        assertThat(rows).containsExactly("first", filler == 0 ? "tail" : OVERLONG, "last");
    }

    private static InputStream repeated(char filler, int count) {
        return new BulkInput(InputStream.nullInputStream()) {
            private int left = count;

            @Override
            protected int readSome(byte[] bytes, int from, int length) {
                int some = Math.min(left, length);
                Arrays.fill(bytes, from, from + some, (byte) filler);
                left -= some;
                return some == 0 ? -1 : some;
            }
        };
    }

    @Test
    void aSliceInsideALongLineReadsNoFurtherThanItsOwnEnd() throws IOException {
        Source planned = file(bytes("x".repeat(100_000))).sniffed(true, Framing.LINES, List.of());
        // Reading on would find that the file has shrunk.
        file(bytes("x".repeat(2000)));
        List<String> rows = new ArrayList<>();
        Readings.read(Readings.reader(Reading.DEFAULT, Block.DEFAULT_SIZE), new Slice(0, planned, 1000, 2000), rows);
        assertThat(rows).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileIsReadUpToItsPlannedSize(boolean knownToBePlain) throws IOException {
        Source planned = file(bytes("a\nb\n")).sniffed(knownToBePlain, Framing.LINES, List.of());
        SourceReader salvaging = Readings.reader(new Reading(null, 100, true), 64);

        file(bytes("a\nb\nc\n"));
        assertThat(rows(salvaging, planned)).containsExactly("a", "b");
        file(bytes("a\n"));
        assertThatThrownBy(() -> rows(salvaging, planned)).hasMessageContaining("in.log shrank");
    }

    @Test
    void aFileOfNoSizeIsReadToItsEnd() throws IOException {
        Source planned = file(new byte[0]).sniffed(true, Framing.LINES, List.of());
        file(bytes("a\n"));
        assertThat(rows(Readings.reader(Reading.DEFAULT, 64), planned)).containsExactly("a");
    }

    private Source file(byte[] bytes) throws IOException {
        return Readings.file(directory.resolve("in.log"), bytes);
    }
}
