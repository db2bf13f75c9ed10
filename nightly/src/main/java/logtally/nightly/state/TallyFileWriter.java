package logtally.nightly.state;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.formats.write.UnclosedFiles;

/** Writes the files of a {@link TallyStore}, each report's day at most once. Safe for many threads. */
public final class TallyFileWriter implements Closeable {
    private final Storage storage;
    private final TallyStore store;
    /** Tells its files' names from those of the run's other writers. */
    private final int number;

    private final UnclosedFiles unclosed = new UnclosedFiles();

    TallyFileWriter(Storage storage, TallyStore store, int number) {
        this.number = number;
        this.storage = storage;
        this.store = store;
    }

    /** Makes these shuffle lines, which are combined and of one query and period, all that the tallies hold. */
    public void replace(Tallies tallies, String report, int day, LineCursor lines) throws IOException {
        // No committed manifest has this revision, so the name is free or belongs to what a failed run left.
        String name = Day.label(day) + "." + report + "." + tallies.revision + "-" + number;
        URI file = store.fileOf(name);
        OutputStream out = null;
        try {
            out = storage.create(file);
            Header.write(out);
            CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32C());
            try (ZstdCompressCtx packer = new ZstdCompressCtx()) {
                copy(lines, new TallyFrames(checked, packer), tallies);
            }
            tallies.tallyFile = new TallyFile(name, (int) checked.getChecksum().getValue());
        } catch (IOException e) {
            throw Failure.io("cannot write " + Storages.nameOf(file), e);
        } finally {
            if (out != null) {
                unclosed.add(out);
            }
        }
    }

    private static void copy(LineCursor lines, TallyFrames out, Tallies totals) throws IOException {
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
    public void close() throws IOException {
        unclosed.close();
    }
}
