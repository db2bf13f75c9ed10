package logtally.reducer.sort;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;
import logtally.core.shuffle.LineOutput;
import logtally.core.shuffle.MergedLines;
import org.jspecify.annotations.Nullable;

/**
 * A scratch file of sorted runs, written by one thread and read by any. It is made on first use, readable by its owner
 * alone, and loses its name at once, so not even {@code kill -9} leaves it behind.
 */
public final class RunFile implements Closeable {
    /** Each open run has a buffer; more runs than this are first merged into longer ones. */
    private static final int MAX_OPEN_RUNS = 128;

    private final Path directory;
    private @Nullable FileChannel channel;

    /** Sorted lines in a {@link RunFile}. */
    public static final class Run {
        private final RunFile file;
        private final long from;
        private final long to;

        private Run(RunFile file, long from, long to) {
            this.file = file;
            this.from = from;
            this.to = to;
        }

        public void readInto(ByteBuilder out) throws IOException {
            int length = (int) (to - from);
            out.setLength(new RunInput(this).readNBytes(out.clear().reserve(length), 0, length));
        }
    }

    public RunFile(Path directory) {
        this.directory = directory;
    }

    public Run write(LineCursor sorted) {
        try {
            FileChannel file = channel();
            long from = file.position();
            LineOutput out = new LineOutput(Channels.newOutputStream(file));
            sorted.drainTo(out);
            out.flush();
            return new Run(this, from, file.position());
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Writes bytes that are no lines, for {@link Run#readInto}. */
    public Run write(ByteBuilder bytes) {
        try {
            FileChannel file = channel();
            long from = file.position();
            bytes.writeTo(Channels.newOutputStream(file));
            return new Run(this, from, from + bytes.length());
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private Failure unwritable(IOException cause) {
        return Failure.run("the keys do not fit in memory, and the temporary directory " + directory
                + " cannot take them: " + Failure.reason(cause)
                + "\nChoose another with --temp-dir, raise --memory, or keep only the heavy keys with --approx");
    }

    /** All lines of the runs, which may be of other files, in order. */
    public LineCursor merge(List<Run> runs) {
        Deque<Run> waiting = new ArrayDeque<>(runs);
        while (waiting.size() > MAX_OPEN_RUNS) {
            waiting.add(write(open(waiting, Math.min(MAX_OPEN_RUNS, waiting.size() - MAX_OPEN_RUNS + 1))));
        }
        return open(waiting, waiting.size());
    }

    private static LineCursor open(Deque<Run> runs, int count) {
        List<LineCursor> cursors = new ArrayList<>();
        while (cursors.size() < count) {
            cursors.add(new LineInput(new RunInput(runs.remove())));
        }
        return MergedLines.of(cursors);
    }

    private FileChannel channel() throws IOException {
        if (channel == null) {
            Path path = Files.createTempFile(directory, "logtally-", ".runs");
            channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    private static final class RunInput extends InputStream {
        private final Run run;
        private long position;

        RunInput(Run run) {
            this.run = run;
            position = run.from;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (position == run.to) {
                return -1;
            }
            int read = run.file
                    .channel()
                    .read(ByteBuffer.wrap(into, offset, (int) Math.min(length, run.to - position)), position);
            if (read < 0) {
                throw new EOFException("a temporary file in " + run.file.directory + " was cut short");
            }
            position += read;
            return read;
        }
    }
}
