package logtally.formats.split;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.formats.codec.Codec;
import logtally.formats.codec.RecordInput;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.BoundedInputStream;

/** The lines of some members of a gzip or zstd file. */
final class MembersPiece extends RecordInput {

    private static final int STEP_BYTES = 64 << 10;

    private final Codec codec;
    private final InputStream stored;
    private final byte[] text = new byte[STEP_BYTES + Bytes.SLACK];
    private final PieceBorders borders;
    private final IORunnable checkEnds;
    private InputStream members;
    private boolean areOwn = true;

    /**
     * {@code stored} stands at the first of the members, which take {@code length} bytes. The last piece reads to the end of the file, as a whole archive is read. {@code checkEnds} runs when
     * they seem damaged, and throws if the fault lies with where the piece was cut.
     */
    MembersPiece(Codec codec, InputStream stored, long length, boolean isFirst, boolean isLast, IORunnable checkEnds)
            throws IOException {
        super("the " + codec + " archive", stored);
        this.codec = codec;
        this.stored = stored;
        this.checkEnds = checkEnds;
        InputStream own = BoundedInputStream.builder()
                .setInputStream(stored)
                .setMaxCount(isLast ? Long.MAX_VALUE : length)
                .setPropagateClose(false)
                .get();
        members = codec.unpackAll(own, length, isLast);
        borders = new PieceBorders(isFirst);
    }

    @Override
    public boolean holdsRecords() {
        return false;
    }

    @Override
    protected boolean convert(ByteBuilder into) throws IOException {
        int length = readText();
        if (length < 0) {
            return areOwn && !borders.inOthersLine() && turnToLaterMembers();
        }
        return borders.take(text, length, areOwn, into);
    }

    private int readText() throws IOException {
        try {
            return members.read(text, 0, STEP_BYTES);
        } catch (IOException seemingDamage) {
            checkEnds.run();
            throw seemingDamage;
        }
    }

    private boolean turnToLaterMembers() throws IOException {
        members.close();
        members = codec.unpack(stored);
        areOwn = false;
        return true;
    }

    @Override
    public void close() throws IOException {
        members.close();
        super.close();
    }
}
