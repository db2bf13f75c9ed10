package logtally.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.find.InputFinder;
import logtally.formats.split.BlockReader;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;

/** Reads sources as an engine does, checking what every block promises. Text has one character for each byte. */
final class Readings {
    static final String OVERLONG = "<overlong>";
    static final Storage STORAGE = new LocalStorage();

    private Readings() {}

    static Source file(Path path, byte[] bytes) throws IOException {
        Files.write(path, bytes);
        return new Source(path.getFileName().toString(), path.toUri(), bytes.length, 0);
    }

    static Source standardInput() {
        return new Source("-", InputFinder.STANDARD_INPUT, Source.UNKNOWN_SIZE, 0);
    }

    static SourceReader reader(Reading reading, int blockSize) {
        return new SourceReader(STORAGE, reading, blockSize, InputStream.nullInputStream());
    }

    static SourceReader piped(Reading reading, InputStream stdin) {
        return new SourceReader(STORAGE, reading, Block.DEFAULT_SIZE, stdin);
    }

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static String text(Head head) {
        return new String(head.bytes, 0, head.length, ISO_8859_1);
    }

    static List<String> rows(SourceReader reader, Source source) {
        List<String> rows = new ArrayList<>();
        read(reader, new Slice(0, source, 0, Slice.END), rows);
        return rows;
    }

    static SliceEnd read(SourceReader reader, Slice slice, List<String> rows) {
        return read(reader.open(slice), slice.source.framing, rows);
    }

    static SliceEnd read(BlockReader opened, Framing framing, List<String> rows) {
        Block[] blocks = {new Block(), new Block()};
        try (BlockReader in = opened) {
            for (int turn = 0; in.next(blocks[turn]); turn ^= 1) {
                Block block = blocks[turn];
                addRows(block, framing, rows);
                Arrays.fill(block.bytes, (byte) '\n');
            }
            return in.end();
        }
    }

    private static void addRows(Block block, Framing framing, List<String> rows) {
        assertThat(block.to).isBetween(block.from + 1, block.bytes.length - Bytes.SLACK);
        assertThat(block.bytes[block.to - 1]).isEqualTo((byte) '\n');
        if (block.overlong) {
            rows.add(OVERLONG);
            return;
        }
        String directive = block.context == null ? "" : new String(block.context, ISO_8859_1);
        int at = block.from;
        while (at < block.to) {
            int end = Math.min(framing.endOfRow(block.bytes, at, block.to), block.to - 1);
            int from = Lines.startOfText(block.bytes, at, end);
            String row =
                    new String(block.bytes, from, Lines.trimCarriageReturn(block.bytes, from, end) - from, ISO_8859_1);
            rows.add(directive + row);
            directive = framing == Framing.DIRECTIVES && row.startsWith("#Fields:") ? row : directive;
            at = end + 1;
        }
    }

    /** Hands over at most {@code step} bytes a read, and never admits to having more, as a slow pipe does. */
    static InputStream trickle(byte[] bytes, int step) {
        return new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                return in.read(into, from, Math.min(step, length));
            }

            @Override
            public int available() {
                return 0;
            }
        };
    }
}
