package logtally.nightly.state;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** Unpacks a file of {@link TallyFrames} into stretches of whole lines, and passes over those that are not wanted. */
final class FrameReader implements Closeable {
    private static final int UNNOTED_BYTES = 64 << 10;

    private final InputStream in;
    /** For a file with no notes, which can only be unpacked from start to end. */
    private final @Nullable InputStream unpacked;

    private final ByteBuilder packed = new ByteBuilder();
    /** What {@link #unpacked} gave after the last line end. */
    private final ByteBuilder rest = new ByteBuilder();

    private @Nullable ZstdDecompressCtx unpacker;
    private byte @Nullable [] leaders;

    /** The stream is buffered, stands after the {@link Header}, and its checksum is known to be right. */
    FrameReader(InputStream in) throws IOException {
        this.in = in;
        in.mark(Integer.BYTES);
        byte[] magic = in.readNBytes(Integer.BYTES);
        in.reset();
        boolean hasNotes =
                magic.length < Integer.BYTES || TallyFrames.numbers(magic).getInt() == TallyFrames.FRAME_NOTE;
        unpacked = hasNotes ? null : new ZstdInputStreamNoFinalizer(in);
    }

    /** Replaces {@code lines} with the next ones; false at the end. It may leave out those before {@code wanted}. */
    boolean next(ByteBuilder lines, @Nullable Span wanted) throws IOException {
        if (unpacked != null) {
            return nextUnnoted(unpacked, lines);
        }
        for (byte[] note = nextNote(); note != null; note = nextNote()) {
            ByteBuffer sizes = TallyFrames.numbers(note);
            int packedSize = sizes.getInt();
            int size = sizes.getInt();
            if (in.readNBytes(packed.reserve(packedSize), 0, packedSize) < packedSize) {
                throw new EOFException("it is cut short");
            }
            if (wanted == null || !endsBefore(note, sizes.position(), wanted)) {
                unpacker = unpacker != null ? unpacker : new ZstdDecompressCtx();
                byte[] into = lines.clear().reserve(size);
                lines.setLength(unpacker.decompressByteArray(into, 0, size, packed.bytes(), 0, packedSize));
                return true;
            }
        }
        return false;
    }

    /** The note may have only the start of the last line, so it must differ within the bytes that both have. */
    private static boolean endsBefore(byte[] note, int from, Span wanted) {
        int both = Math.min(note.length - from, wanted.length());
        return Arrays.compareUnsigned(note, from, from + both, wanted.bytes, wanted.from, wanted.from + both) < 0;
    }

    private byte @Nullable [] nextNote() throws IOException {
        ByteBuffer head = TallyFrames.numbers(in.readNBytes(TallyFrames.NOTE_HEAD_BYTES));
        if (!head.hasRemaining()) {
            return null;
        }
        int magic = head.getInt();
        byte[] note = in.readNBytes(head.getInt());
        if (magic == TallyFrames.LEADERS_NOTE) {
            leaders = note;
            return null;
        }
        return note;
    }

    private boolean nextUnnoted(InputStream stream, ByteBuilder lines) throws IOException {
        lines.clear().append(rest.bytes(), 0, rest.length());
        rest.clear();
        while (true) {
            int start = lines.length();
            int read = stream.readNBytes(lines.reserve(UNNOTED_BYTES), start, UNNOTED_BYTES);
            if (read == 0) {
                return start > 0;
            }
            int end = start + read;
            while (end > start && lines.bytes()[end - 1] != '\n') {
                end--;
            }
            lines.setLength(end > start ? end : start + read);
            if (end > start) {
                rest.append(lines.bytes(), end, start + read);
                return true;
            }
        }
    }

    /** Reads to the end of the file, and returns the leading keys stored there; null if it has none. */
    @Nullable
    LeadingKeys notedLeaders() throws IOException {
        if (unpacked != null) {
            return null;
        }
        for (byte[] note = nextNote(); note != null; note = nextNote()) {
            int packedSize = TallyFrames.numbers(note).getInt();
            in.readNBytes(packed.reserve(packedSize), 0, packedSize);
        }
        return leaders == null
                ? null
                : LeadingKeys.decode(Zstd.decompress(leaders, (int) Zstd.getFrameContentSize(leaders)));
    }

    @Override
    public void close() throws IOException {
        if (unpacker != null) {
            unpacker.close();
        }
        (unpacked != null ? unpacked : in).close();
    }
}
