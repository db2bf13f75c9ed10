package logtally.formats.split;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.codec.Bzip2Blocks;
import logtally.formats.codec.Codec;
import logtally.formats.codec.RawBlocks;
import logtally.formats.codec.RecordInput;

/** The lines of the bzip2 blocks that start in a range of a file. */
final class Bzip2Piece extends RecordInput {
    private final Bzip2Blocks blocks;
    private final long to;
    private final ByteBuilder archive = new ByteBuilder();
    private final ByteBuilder text = new ByteBuilder();
    private final PieceBorders borders;

    /** {@code in} stands at {@code from}. */
    Bzip2Piece(InputStream in, long from, long to) {
        super("the " + Codec.BZIP2 + " archive", in);
        blocks = new Bzip2Blocks(in, from);
        this.to = to;
        borders = new PieceBorders(from == 0);
    }

    @Override
    public boolean holdsRecords() {
        return false;
    }

    @Override
    protected boolean convert(ByteBuilder into) throws IOException {
        if (!blocks.findBlock()) {
            return false;
        }
        boolean isOwn = blocks.offset() < to;
        if (!isOwn && borders.inOthersLine()) {
            return false;
        }
        blocks.copyAsArchive(archive);
        RawBlocks.unpack(Codec.BZIP2, archive.bytes(), 0, archive.length(), text);
        return borders.take(text.bytes(), text.length(), isOwn, into);
    }
}
