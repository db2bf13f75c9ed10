package logtally.nightly.follow;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.shuffle.ChainedLines;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;
import logtally.core.table.Entries;
import logtally.reducer.sort.RunFile;
import org.jspecify.annotations.Nullable;

/** Sorted lines that can be read any number of times: from memory if they fit, and else from a scratch file. */
final class SortedRun implements Closeable {
    private final ByteBuilder held = new ByteBuilder();
    private final RunFile file;
    private RunFile.@Nullable Run spilled;

    SortedRun(LineCursor lines, long memory, Path tempDir) throws IOException {
        file = new RunFile(tempDir);
        long limit = Math.min(memory / 2, Entries.MAX_BYTES); // Its array doubles.
        for (Span line = lines.next(); line != null; line = spilled == null ? lines.next() : null) {
            if (held.append(line).appendByte('\n').length() > limit) {
                spilled = file.write(new ChainedLines(List.of(heldLines(), lines)));
                held.adopt(new byte[Bytes.SLACK], 0);
            }
        }
    }

    boolean isOnDisk() {
        return spilled != null;
    }

    LineCursor lines() {
        return spilled == null ? heldLines() : file.merge(List.of(spilled));
    }

    private LineCursor heldLines() {
        return new LineInput(new ByteArrayInputStream(held.bytes(), 0, held.length()));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
