package logtally.formats.read;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;

/**
 * The lines of the bzip2 blocks that start in a range of a file. A piece reads on through the first LF after its blocks,
 * and the next one passes over that much.
 */
final class Bzip2Piece extends RecordInput {
    private final Bzip2Blocks blocks;
    private final long to;
    private final ByteBuilder archive = new ByteBuilder();
    private final ByteBuilder text = new ByteBuilder();
    private boolean inOthersLine;

    /** {@code in} stands at {@code from}. */
    Bzip2Piece(InputStream in, long from, long to) {
        super("the " + Codec.BZIP2 + " archive", in);
        blocks = new Bzip2Blocks(in, from);
        this.to = to;
        inOthersLine = from > 0;
    }

    @Override
    boolean holdsRecords() {
        return false;
    }

    @Override
    boolean convert(ByteBuilder into) throws IOException {
        if (!blocks.findBlock()) {
            return false;
        }
        boolean isOwn = blocks.offset() < to;
        if (!isOwn && inOthersLine) {
            return false;
        }
        blocks.copyAsArchive(archive);
        RawBlocks.unpack(Codec.BZIP2, archive.bytes(), 0, archive.length(), text);
        int lineFeed = Bytes.indexOf(text.bytes(), 0, text.length(), '\n');
        int afterLine = Math.min(lineFeed + 1, text.length());
        into.append(text.bytes(), inOthersLine ? afterLine : 0, isOwn ? text.length() : afterLine);
        inOthersLine &= lineFeed == text.length();
        return isOwn || lineFeed == text.length();
    }
}
