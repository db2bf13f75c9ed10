package logtally.reducer.sort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.shuffle.BlockLines;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.KeyTable;

/** Deals shuffle lines into buckets, and writes each bucket as records of {@link BlockLines}. */
public final class BlockWriter implements LineSink {
    /** For the unfinished blocks of all buckets. */
    private static final int PENDING_BYTES = 4 << 20;

    /** Hadoop's partitioner hashes a key in this base, so buckets that are spelled in it go to the reducers in turn. */
    private static final int LABEL_BASE = 31;

    private final Hash hash;
    private final Path tempDir;
    private final LineSink records;
    private final Bucket[] buckets;
    private final int fullBytes;

    /** The query and the period of the pending lines, each with its tab. */
    private final ByteBuilder prefix = new ByteBuilder();

    private final ByteBuilder record = new ByteBuilder();
    private final Span span = new Span();

    /** All writers of a job must have the same {@code hash} and number of buckets. */
    public BlockWriter(int bucketCount, Hash hash, Path tempDir, LineSink records) {
        this.hash = hash;
        this.tempDir = tempDir;
        this.records = records;
        fullBytes = Math.min(BlockLines.FULL_BYTES, PENDING_BYTES / bucketCount);
        buckets = new Bucket[bucketCount];
        for (int index = 0; index < bucketCount; index++) {
            StringBuilder label = new StringBuilder("\t");
            for (int digits = index, left = bucketCount; left > 0; digits /= LABEL_BASE, left /= LABEL_BASE) {
                label.insert(0, (char) ('0' + digits % LABEL_BASE));
            }
            buckets[index] = new Bucket(label.toString());
        }
    }

    /** Lines may come in any order, but those of a table come sorted, and cost least so. */
    @Override
    public void accept(Span line) throws IOException {
        int length = prefix.length();
        if (length == 0 || line.length() < length || !Bytes.equal(prefix.bytes(), 0, line.bytes, line.from, length)) {
            flush();
            prefix.clear().append(line.bytes, line.from, new ShuffleLine().set(line).periodEnd + 1);
        }
        int key = line.from + prefix.length();
        long keyHash = hash.of(0, line.bytes, key, Bytes.indexOf(line.bytes, key, line.to, ShuffleLine.TAB));
        Bucket bucket = buckets[KeyTable.rangeOf(keyHash, buckets.length)];
        bucket.add(line);
        if (bucket.lines.length() >= fullBytes) {
            write(bucket);
        }
    }

    /** Call it after the last line. */
    public void flush() throws IOException {
        for (Bucket bucket : buckets) {
            if (bucket.lines.length() > 0) {
                write(bucket);
            }
        }
    }

    private void write(Bucket bucket) throws IOException {
        record.clear().append(prefix.into(span)).append(bucket.label);
        if (bucket.isSorted) {
            record.append(bucket.lines.into(span));
        } else {
            try (LineSorter sorter = new LineSorter(Long.MAX_VALUE, tempDir)) {
                new BlockLines(bucket.lines.into(span)).drainTo(sorter::add);
                sorter.sorted().drainTo(line -> record.append(line).appendByte(BlockLines.LINE_END));
            }
        }
        records.accept(record.into(span));
        // One that grew for a long line is let go.
        bucket.lines = bucket.lines.length() > 2 * BlockLines.FULL_BYTES ? new ByteBuilder() : bucket.lines.clear();
        bucket.isSorted = true;
    }

    private static final class Bucket {
        /** The bucket's column in a record's key, with the tab after it. */
        final String label;

        ByteBuilder lines = new ByteBuilder();
        boolean isSorted = true;
        private int lastLine;

        Bucket(String label) {
            this.label = label;
        }

        void add(Span line) {
            int end = lines.length();
            isSorted &= end == 0
                    || Arrays.compareUnsigned(lines.bytes(), lastLine, end - 1, line.bytes, line.from, line.to) <= 0;
            lastLine = end;
            lines.append(line).appendByte(BlockLines.LINE_END);
        }
    }
}
