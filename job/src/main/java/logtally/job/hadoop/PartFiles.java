package logtally.job.hadoop;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import logtally.core.Parallel;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;
import logtally.formats.storage.Entry;
import logtally.formats.storage.Storage;
import logtally.formats.write.ResultDirectory;
import logtally.job.Planner;
import logtally.job.SliceCounts;
import logtally.job.child.PartLines;
import org.jspecify.annotations.Nullable;

/** What the reducers wrote: each a file for every query and period, named {@code QUERY.PERIOD.REDUCER}. */
final class PartFiles {
    private PartFiles() {}

    /** Fills {@code sliceCounts}, and returns one sorted cursor for each reducer. */
    static List<LineCursor> read(Storage storage, URI directory, SliceCounts sliceCounts) throws IOException {
        List<Entry> files = new ArrayList<>(storage.list(directory));
        // The order of the lines, in which a tab follows the query and the period.
        files.sort(Comparator.comparing(file -> file.name.replace('.', '\t')));
        List<URI> lineCounts = new ArrayList<>();
        Map<String, Chain> byReducer = new TreeMap<>();
        for (Entry file : files) {
            String[] name = file.name.split("\\.", -1);
            if (name.length != 3 || name[0].isEmpty()) {
                continue; // Hadoop's own _SUCCESS.
            }
            if (name[1].equals(PartLines.ACCOUNTS)) {
                lineCounts.add(file.location);
            } else {
                byReducer
                        .computeIfAbsent(name[2], reducer -> new Chain(storage))
                        .files
                        .add(file.location);
            }
        }
        Parallel.forEach(lineCounts.size(), Planner.OPENING_THREADS, index -> {
            try (LineCursor lines = new LineInput(storage.open(lineCounts.get(index), 0))) {
                lines.drainTo(sliceCounts::add);
            }
        });
        return List.copyOf(byReducer.values());
    }

    /** Hands over the files of an export, which only the attempts that were committed have left. Each gets its task's number. */
    static void moveDays(Storage storage, URI directory, ResultDirectory into) throws IOException {
        List<Entry> days = new ArrayList<>(storage.list(directory));
        days.removeIf(day -> !day.name.contains("="));
        Parallel.forEach(days.size(), Planner.OPENING_THREADS, index -> {
            for (Entry file : storage.list(days.get(index).location)) {
                into.adopt(
                        file.location,
                        days.get(index).name + "/"
                                + file.name.replaceFirst("part-\\d+(-.*)\\.part-(\\d+)", "part-$2$1"));
            }
        });
    }

    /** The lines of several files, of which one is open at a time. */
    private static final class Chain implements LineCursor {
        final Queue<URI> files = new ArrayDeque<>();
        private final Storage storage;
        private LineCursor open = () -> null;

        Chain(Storage storage) {
            this.storage = storage;
        }

        @Override
        public @Nullable Span next() throws IOException {
            Span line = open.next();
            while (line == null && !files.isEmpty()) {
                open.close();
                open = new LineInput(storage.open(files.remove(), 0));
                line = open.next();
            }
            return line;
        }

        @Override
        public void close() throws IOException {
            open.close();
        }
    }
}
