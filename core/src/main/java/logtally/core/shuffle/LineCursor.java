package logtally.core.shuffle;

import java.io.Closeable;
import java.io.IOException;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** A stream of lines, taken one at a time. */
public interface LineCursor extends Closeable {
    /** The next line without its LF, good until the next call; null at the end. */
    @Nullable
    Span next() throws IOException;

    /** As {@link #next}, for shuffle lines. Returns false at the end. */
    default boolean nextInto(ShuffleLine view) throws IOException {
        Span line = next();
        if (line != null) {
            view.set(line);
        }
        return line != null;
    }

    @Override
    default void close() throws IOException {}

    default void drainTo(LineSink sink) throws IOException {
        for (Span line = next(); line != null; line = next()) {
            sink.accept(line);
        }
    }
}
