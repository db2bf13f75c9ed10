package logtally.formats.codec;

import java.io.IOException;
import java.io.InputStream;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.PushbackInput;

/**
 * Hands over the last byte of each read by itself. Once a frame has ended, zstd-jni takes the archive for whole until
 * it next reads, so it would miss a cut in a frame that begins within the last read.
 */
final class LastByteSplitter extends BulkInput {
    private final PushbackInput in;

    LastByteSplitter(InputStream in) {
        super(in);
        this.in = new PushbackInput(in);
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count = in.read(bytes, from, length);
        if (count <= 1) {
            return count;
        }
        in.unread(bytes, from + count - 1, from + count);
        return count - 1;
    }
}
