package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.Failure;
import logtally.core.input.Source;

/** The ranges of a file on any storage. Each is a request of its own, so that a reader of many columns holds no connections. */
final class StoredRanges implements ByteRanges {
    private final ReadableStorage storage;
    private final Source file;

    StoredRanges(ReadableStorage storage, Source file) {
        this.storage = storage;
        this.file = file;
    }

    @Override
    public long size() {
        return file.size;
    }

    @Override
    public void read(long position, byte[] into, int from, int length) {
        try (InputStream in = new StoredInput(file, storage.open(file, position), position)) {
            in.readNBytes(into, from, length);
        } catch (IOException e) {
            throw Failure.io("cannot read " + file, e);
        }
    }
}
