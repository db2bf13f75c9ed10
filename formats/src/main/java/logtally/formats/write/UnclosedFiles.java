package logtally.formats.write;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import logtally.core.Parallel;
import org.jspecify.annotations.Nullable;

/** Closes finished files in parallel. Each close waits for an fsync, and a disk serves many of those as fast as one. */
public final class UnclosedFiles implements Closeable {
    private static final int CLOSED_TOGETHER = 16;

    private final List<Closeable> files = new ArrayList<>();

    /** Takes a file that no thread writes any more. Safe for many threads. */
    public synchronized void add(Closeable file) throws IOException {
        files.add(file);
        if (files.size() == CLOSED_TOGETHER) {
            close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        List<Closeable> closing = List.copyOf(files);
        files.clear();
        AtomicReference<@Nullable IOException> fault = new AtomicReference<>();
        Parallel.forEach(closing.size(), CLOSED_TOGETHER, index -> {
            try {
                closing.get(index).close();
            } catch (IOException e) {
                fault.set(e);
            }
        });
        IOException any = fault.get();
        if (any != null) {
            throw any;
        }
    }
}
