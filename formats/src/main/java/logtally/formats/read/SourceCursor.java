package logtally.formats.read;

import java.io.Closeable;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/** The sources that come out of a {@linkplain Source#isStreamed streamed} input, one after the other. For one thread. */
public final class SourceCursor implements Closeable {
    private final SourceReader reader;
    private @Nullable Source unopened;
    private @Nullable Source current;

    SourceCursor(SourceReader reader, Source input) {
        this.reader = reader;
        unopened = input;
    }

    /** Null at the end. Until the next call, the reader can look into the source, and then read it once. */
    public @Nullable Source next() {
        close();
        current = unopened == null ? null : reader.fetch(unopened);
        unopened = null;
        return current;
    }

    @Override
    public void close() {
        if (current != null) {
            reader.release(current);
            current = null;
        }
    }
}
