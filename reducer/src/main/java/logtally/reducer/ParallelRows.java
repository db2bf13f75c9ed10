package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.result.RowSink;
import logtally.core.shuffle.ShuffleLine;

/** Writes a long run of one group's rows. Other threads decode and format them a chunk each, and this one keeps the order. */
final class ParallelRows implements Closeable {
    /** Large enough to make a change of threads rare, small enough to stay in the cache. */
    private static final int CHUNK_BYTES = 128 << 10;
    /** A single thread supplies the lines, and cannot keep more than this busy. */
    private static final int MAX_THREADS = 4;

    private final Supplier<RowDecoder> decoders;
    private final RowSink sink;
    private final int threads;
    private final ExecutorService pool;
    /** The oldest first. */
    private final Deque<Future<ByteArrayOutputStream>> underWay = new ArrayDeque<>();

    private ByteBuilder chunk = new ByteBuilder(CHUNK_BYTES);
    private long firstRank;
    private long nextRank;

    /** The sink must make {@link RowSink#fork forks}. */
    ParallelRows(Supplier<RowDecoder> decoders, RowSink sink, int threads, long firstRank) {
        this.decoders = decoders;
        this.sink = sink;
        this.threads = Math.min(threads, MAX_THREADS);
        this.firstRank = firstRank;
        nextRank = firstRank;
        pool = Executors.newFixedThreadPool(this.threads);
    }

    void add(Span ranked) throws IOException {
        if (chunk.length() > 0 && ranked.length() >= CHUNK_BYTES - chunk.length()) {
            submit();
        }
        chunk.append(ranked).appendByte('\n');
        nextRank++;
    }

    void finish() throws IOException {
        submit();
        while (!underWay.isEmpty()) {
            joinOldest();
        }
    }

    private void submit() throws IOException {
        if (underWay.size() > 2 * threads) {
            joinOldest();
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream(chunk.length());
        RowSink fork = requireNonNull(sink.fork(text));
        ByteBuilder lines = chunk;
        long rank = firstRank;
        underWay.add(pool.submit(() -> {
            format(lines, rank, fork);
            return text;
        }));
        chunk = new ByteBuilder(CHUNK_BYTES);
        firstRank = nextRank;
    }

    private void format(ByteBuilder lines, long first, RowSink fork) throws IOException {
        RowDecoder decoder = decoders.get();
        ShuffleLine view = new ShuffleLine();
        Span line = new Span();
        long rank = first;
        for (int at = 0; at < lines.length(); at = line.to + 1) {
            line.set(lines.bytes(), at, Bytes.indexOf(lines.bytes(), at, lines.length(), '\n'));
            fork.row(decoder.row(rank++, view.set(line)));
        }
        fork.finish();
    }

    private void joinOldest() throws IOException {
        try {
            sink.join(underWay.remove().get());
        } catch (ExecutionException e) {
            throw Failure.of(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.run("interrupted");
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
