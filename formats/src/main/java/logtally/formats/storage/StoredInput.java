package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.Failure;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/**
 * A source's bytes as they are stored. I/O errors are thrown as a {@link Failure}, so that no decoder takes them for a
 * damaged archive.
 */
public final class StoredInput extends BulkInput {
    /** Whether all of it is wanted, and not only a look at its start. */
    public boolean isReadWhole;

    private final Source source;
    private final InputStream in;
    private long position;
    private long limit = Long.MAX_VALUE;
    private @Nullable String damage;
    /** Null unless any part of the source can be read, as of a file or of a URL. */
    @Nullable
    public ByteRanges ranges;

    public StoredInput(Source source, InputStream in, long position) {
        super(in);
        this.source = source;
        this.in = in;
        this.position = position;
    }

    public static StoredInput ofFile(ReadableStorage storage, Source file, long offset) throws IOException {
        StoredInput stored = new StoredInput(file, storage.open(file, offset), offset);
        stored.ranges = file.size > 0 ? new StoredRanges(storage, file) : null;
        return stored;
    }

    /** Leaves out what was appended since the run was planned. Files in /proc claim a size of 0. */
    public void stopAtPlannedSize() {
        if (source.size > 0) {
            limit = source.size;
        }
    }

    /** Why a member of a bundle ended early, or null. */
    @Nullable
    public String damage() {
        return damage;
    }

    public long position() {
        return position;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) {
        if (position >= limit) {
            return -1;
        }
        int count;
        try {
            count = in.read(bytes, from, (int) Math.min(length, limit - position));
        } catch (DamageException e) {
            damage = e.getMessage();
            return -1;
        } catch (IOException e) {
            throw Failure.io("cannot read " + source, e);
        }
        if (count < 0 && position < source.size) {
            throw Failure.run(source + " shrank from " + source.size
                    + " bytes while it was being read; run again once it has been rotated");
        }
        position += Math.max(0, count);
        return count;
    }
}
