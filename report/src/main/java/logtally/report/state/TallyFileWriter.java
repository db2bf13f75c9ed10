package logtally.report.state;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import logtally.core.Failure;
import logtally.core.Parallel;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.Planner;

/** Writes the files of a {@link TallyStore}, one after another. */
public final class TallyFileWriter implements Closeable {
    /** Closing a file waits for the disk, which serves many such waits at once as fast as one. */
    private static final int CLOSED_TOGETHER = 64;

    private final Storage storage;
    private final TallyStore store;
    private final Map<URI, OutputStream> unclosed = new LinkedHashMap<>();

    TallyFileWriter(Storage storage, TallyStore store) {
        this.storage = storage;
        this.store = store;
    }

    /** Makes these shuffle lines, which are combined and of one query and period, all that the tallies hold. */
    public void replace(Tallies tallies, String report, int day, LineCursor lines) {
        String name = store.newName(report, day, tallies.revision);
        URI file = store.fileOf(name);
        try {
            OutputStream out = storage.create(file);
            unclosed.put(file, out);
            Header.write(out);
            CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32C());
            try (ZstdCompressCtx packer = new ZstdCompressCtx()) {
                copy(lines, new Frames(checked, packer), tallies);
            }
            tallies.tallyFile = new TallyFile(name, (int) checked.getChecksum().getValue());
        } catch (IOException e) {
            throw Failure.io("cannot write " + Storages.nameOf(file), e);
        }
        if (unclosed.size() == CLOSED_TOGETHER) {
            close();
        }
    }

    private static void copy(LineCursor lines, Frames out, Tallies totals) throws IOException {
        ShuffleLine line = new ShuffleLine();
        Span stored = new Span();
        LeadingKeys.Finder leaders = new LeadingKeys.Finder();
        totals.lines = 0;
        totals.keys = 0;
        while (lines.nextInto(line)) {
            if (!line.hasMember()) {
                long count = line.count();
                leaders.offer(line, count);
                totals.lines += count;
                totals.keys++;
            }
            out.add(stored.set(line.bytes, line.periodEnd + 1, line.to));
        }
        out.finish(leaders);
    }

    @Override
    public void close() {
        List<Map.Entry<URI, OutputStream>> files = new ArrayList<>(new LinkedHashMap<>(unclosed).entrySet());
        unclosed.clear();
        Parallel.forEach(files.size(), Planner.OPENING_THREADS, index -> {
            try {
                files.get(index).getValue().close();
            } catch (IOException e) {
                throw Failure.io(
                        "cannot write " + Storages.nameOf(files.get(index).getKey()), e);
            }
        });
    }
}
