package logtally.nightly.state;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;

/**
 * How a file of tallies is cut up, so that a key is found without unpacking the rest. Its lines lie in small zstd frames,
 * each after a note of its size and its last line, and the {@link LeadingKeys} follow. Notes are zstd's skippable frames,
 * so any zstd reader sees just the lines. The format also allows one frame with no notes.
 */
final class TallyFrames {
    /** Holds the packed and the plain size of the next frame, and the start of its last line. */
    static final int FRAME_NOTE = 0x184D2A50;

    static final int LEADERS_NOTE = 0x184D2A51;
    /** A note's magic number and size. */
    static final int NOTE_HEAD_BYTES = 2 * Integer.BYTES;

    /** Smaller frames pack worse, and larger ones make a look-up slower. */
    private static final int FRAME_BYTES = 48 << 10;

    private static final int MAX_NOTED_BYTES = 256;
    /** Sorted keys pack well at zstd's fastest usual level. */
    private static final int LEVEL = 1;

    private final OutputStream out;
    private final ZstdCompressCtx packer;
    private final ByteBuilder lines = new ByteBuilder();
    private int lastLine;

    TallyFrames(OutputStream out, ZstdCompressCtx packer) {
        this.out = out;
        this.packer = packer.setLevel(LEVEL);
    }

    void add(Span line) throws IOException {
        lastLine = lines.length();
        if (lines.append(line).appendByte('\n').length() >= FRAME_BYTES) {
            endFrame();
        }
    }

    void finish(LeadingKeys.Finder leaders) throws IOException {
        if (lines.length() > 0) {
            endFrame();
        }
        if (!leaders.holdsAll()) {
            byte[] packed = packer.compress(leaders.encode());
            out.write(note(LEADERS_NOTE, packed.length).put(packed).array());
        }
    }

    private void endFrame() throws IOException {
        byte[] packed = packer.compress(lines.toArray());
        int noted = Math.min(MAX_NOTED_BYTES, lines.length() - lastLine);
        ByteBuffer note = note(FRAME_NOTE, 2 * Integer.BYTES + noted);
        note.putInt(packed.length).putInt(lines.length()).put(lines.bytes(), lastLine, noted);
        out.write(note.array(), note.arrayOffset(), note.position());
        out.write(packed);
        lines.clear();
    }

    private static ByteBuffer note(int magic, int size) {
        return numbers(new byte[NOTE_HEAD_BYTES + size]).putInt(magic).putInt(size);
    }

    static ByteBuffer numbers(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
