package logtally.formats.hadoop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.formats.read.BlockReader;
import logtally.formats.read.SourceReader;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * The records of one split. A small file takes longer to reach than to read, so the next few are opened, and their
 * first blocks read, on other threads.
 */
final class SliceRecordReader implements RecordReader<NullWritable, SliceRecord> {
    private static final int OPENED_AHEAD = 8;

    /** A larger file gains little, and an archive's decoder may hold much memory while it waits. */
    private static final long SMALL_BYTES = 4 << 20;

    private final SourceReader sources;
    private final Predicate<Slice> leftToMapper;
    private final Deque<Slice> waiting;
    private final Deque<Future<Opened>> ahead = new ArrayDeque<>();
    private final ExecutorService openers = Executors.newCachedThreadPool(SliceRecordReader::daemon);
    private final long totalBytes;
    private long finishedBytes;
    private @Nullable Opened current;
    private boolean failed;

    SliceRecordReader(SliceSplit split, SourceReader sources, Predicate<Slice> leftToMapper) {
        this.sources = sources;
        this.leftToMapper = leftToMapper;
        this.waiting = new ArrayDeque<>(split.slices());
        this.totalBytes = split.getLength();
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "logtally-opener");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public boolean next(NullWritable key, SliceRecord record) {
        if (failed || (current == null && ahead.isEmpty() && waiting.isEmpty())) {
            return false;
        }
        try {
            if (current == null) {
                startSlice(record);
            } else {
                continueSlice(current, record);
            }
        } catch (ExecutionException e) {
            fail(requireNonNull(e.getCause()), record);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(Failure.run("interrupted"), record);
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(e, record);
        }
        return true;
    }

    private void fail(Throwable thrown, SliceRecord record) {
        failed = true;
        record.kind = SliceRecord.Kind.FAILURE;
        record.failure = Failure.of(thrown);
    }

    private void startSlice(SliceRecord record) throws ExecutionException, InterruptedException {
        if (ahead.isEmpty() && leftToMapper.test(waiting.element())) {
            record.kind = SliceRecord.Kind.UNREAD;
            record.slice = waiting.remove();
            return;
        }
        current =
                ahead.isEmpty() ? new Opened(waiting.remove()) : ahead.remove().get();
        record.kind = SliceRecord.Kind.START;
        record.slice = current.slice;
        while (ahead.size() < OPENED_AHEAD && !waiting.isEmpty() && isWorthOpeningAhead(waiting.element())) {
            Slice slice = waiting.remove();
            ahead.add(openers.submit(() -> new Opened(slice)));
        }
    }

    private boolean isWorthOpeningAhead(Slice slice) {
        return slice.storedBytes() <= SMALL_BYTES && !leftToMapper.test(slice);
    }

    private void continueSlice(Opened opened, SliceRecord record) {
        if (opened.next()) {
            record.kind = SliceRecord.Kind.BLOCK;
            record.block = opened.block;
            return;
        }
        record.kind = SliceRecord.Kind.END;
        record.end = opened.reader.end();
        finishedBytes += opened.slice.storedBytes();
        current = null;
        opened.reader.close();
    }

    @Override
    public NullWritable createKey() {
        return NullWritable.get();
    }

    @Override
    public SliceRecord createValue() {
        return new SliceRecord();
    }

    @Override
    public long getPos() {
        return finishedBytes + (current == null ? 0 : current.reader.storedBytes());
    }

    @Override
    public float getProgress() {
        return totalBytes == 0 ? 1 : Math.min(1, (float) getPos() / totalBytes);
    }

    /** Slices are still open only if the task has failed, and then its JVM is about to end. */
    @Override
    public void close() {
        openers.shutdownNow();
        if (current != null) {
            current.reader.close();
            current = null;
        }
    }

    /** An open slice whose first block has been read. */
    private final class Opened {
        final Slice slice;
        final BlockReader reader;
        final Block block = new Block();
        private final boolean hasLines;
        private boolean started;

        Opened(Slice slice) {
            this.slice = slice;
            reader = sources.open(slice);
            hasLines = reader.next(block);
        }

        boolean next() {
            boolean first = !started;
            started = true;
            return first ? hasLines : reader.next(block);
        }
    }
}
