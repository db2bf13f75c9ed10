package logtally.core.shuffle;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** The lines of several cursors, one cursor after another. Their owner closes them. */
public final class ChainedLines implements LineCursor {
    private final Iterator<LineCursor> rest;
    private LineCursor current = () -> null;

    public ChainedLines(List<LineCursor> cursors) {
        rest = cursors.iterator();
    }

    @Override
    public @Nullable Span next() throws IOException {
        Span line = current.next();
        while (line == null && rest.hasNext()) {
            current = rest.next();
            line = current.next();
        }
        return line;
    }
}
