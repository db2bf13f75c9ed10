package logtally.formats.content;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.input.Checksums;
import logtally.core.input.Slice;
import logtally.formats.storage.BulkInput;

/** Passes content on, and takes the checksums of the part that lies within a slice. */
public final class ChecksummingInput extends BulkInput {
    private final InputStream in;
    private final Slice slice;
    private final Checksums.Builder checksums;
    private long position;

    /** {@code in} stands at {@code position}, which is not after the slice's start. */
    ChecksummingInput(InputStream in, long position, Slice slice) {
        super(in);
        this.in = in;
        this.position = position;
        this.slice = slice;
        checksums = new Checksums.Builder(slice.from);
    }

    public Checksums checksums() {
        return checksums.build();
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count = in.read(bytes, from, length);
        if (count > 0) {
            checksums.add(bytes, from + countBefore(slice.from, count), from + countBefore(slice.to, count));
            position += count;
        }
        return count;
    }

    /** How many of the next {@code count} bytes come before the offset. */
    private int countBefore(long offset, int count) {
        return (int) Math.max(0, Math.min(count, offset - position));
    }
}
