package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.query.Export;
import logtally.core.query.Period;
import logtally.core.result.RecordSink;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes one thread's or task's part of an export, as {@code day=2025-03-10/part-WRITER-N.parquet}, with one file open at a
 * time. The rows of its day go straight to it. Those of other days are held, and then wait in a scratch file, until
 * they are worth a file, so that records in any order make few small ones.
 */
public final class DayFiles implements Closeable {

    private static final long MOST_GROUP_BYTES = 64 << 20;

    private static final long LEAST_GROUP_BYTES = 256 << 10;
    /** Encoding a group takes some times its size, beside the rows that are held. */
    private static final int MEMORY_PER_GROUP_BYTE = 8;

    private static final int GROUPS_HELD = 2;

    /** A file's footer is held until its end, and grows with each row group. */
    private static final int MOST_GROUPS_IN_FILE = 64;

    /** A run of one day's rows that fills this part of a group shows that the log has moved on to that day. */
    private static final int RUNS_PER_GROUP = 4;
    /** Before the rows of each spill: where the day's spill before it lies, and how long it is itself. */
    private static final int SPILL_HEADER_BYTES = Long.BYTES + Integer.BYTES;

    public final RowEncoder sink;
    private final ResultFiles.Place place;
    private final String suffix;
    private final int writer;
    private final Path tempDir;
    private final long groupBytes;
    private final SortedMap<Integer, Day> days = new TreeMap<>();

    private @Nullable Day lastDay;

    /** The size of the rows that have come since the day last changed. */
    private long runBytes;
    /** By how much the days' buffers have grown. */
    private long held;

    /** The buffer of the open file's day, for the next day that needs one. */
    private @Nullable ByteBuilder spare;

    private @Nullable FileChannel scratch;
    private @Nullable OpenFile open;
    private int files;

    public DayFiles(Export export, ResultFiles.Place place, int writer, long memory, Path tempDir) {
        sink = RowEncoder.of(export, this::add);
        this.place = place;
        this.writer = writer;
        this.tempDir = tempDir;
        suffix = "." + OutputFormat.named(export.format).extension();
        groupBytes = Math.max(LEAST_GROUP_BYTES, Math.min(MOST_GROUP_BYTES, memory / MEMORY_PER_GROUP_BYTE));
    }

    private static final class Day {
        final int number;
        ByteBuilder rows = new ByteBuilder(0);
        int spilledBytes;
        long lastSpill;

        Day(int number) {
            this.number = number;
        }
    }

    private void add(int number, ByteBuilder row) throws IOException {
        Day day = lastDay != null && lastDay.number == number ? lastDay : dayOf(number);
        runBytes += row.length();
        if (runBytes > groupBytes / RUNS_PER_GROUP - Bytes.SLACK
                || day.spilledBytes + day.rows.length() + row.length() > groupBytes - Bytes.SLACK) {
            moveTo(day);
        }
        if (open != null && open.day == day) {
            open.add(row);
            if (open.bytes >= MOST_GROUPS_IN_FILE * groupBytes) {
                finishFile();
            }
        } else {
            hold(day, row);
        }
    }

    private void hold(Day day, ByteBuilder row) throws IOException {
        held -= day.rows.bytes().length;
        if (spare != null && day.rows.length() == 0) {
            day.rows = spare;
            spare = null;
        }
        held += day.rows.append(row.bytes(), 0, row.length()).bytes().length;
        if (held > GROUPS_HELD * groupBytes) {
            for (Day other : days.values()) {
                if (other.rows.length() > 0) {
                    spill(other);
                }
            }
        }
    }

    private Day dayOf(int number) {
        lastDay = days.computeIfAbsent(number, Day::new);
        runBytes = 0;
        if (days.size() > ResultLayout.MAX_FILES) {
            throw Failure.run("the records are of more than " + ResultLayout.MAX_FILES
                    + " days; narrow them with --since and --until");
        }
        return lastDay;
    }

    private void release(Day day) {
        held -= day.rows.bytes().length;
        day.rows = new ByteBuilder(0);
        held += day.rows.bytes().length;
    }

    private void spill(Day day) throws IOException {
        if (scratch == null) {
            Path file = Files.createTempFile(tempDir, "logtally-", ".rows");
            scratch = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        ByteBuffer header =
                ByteBuffer.allocate(SPILL_HEADER_BYTES).putLong(day.lastSpill).putInt(day.rows.length());
        day.lastSpill = scratch.position();
        day.spilledBytes += day.rows.length();
        OutputStream out = Channels.newOutputStream(scratch);
        out.write(header.array());
        day.rows.writeTo(out);
        release(day);
    }

    /** Puts the day's spills back before its held rows, the last first. */
    private ByteBuilder withSpills(Day day) throws IOException {
        ByteBuilder all = new ByteBuilder(day.spilledBytes + day.rows.length());
        all.setLength(day.spilledBytes);
        all.append(day.rows.bytes(), 0, day.rows.length());
        FileChannel file = requireNonNull(scratch);
        DataInputStream in = new DataInputStream(Channels.newInputStream(file));
        while (day.spilledBytes > 0) {
            file.position(day.lastSpill);
            day.lastSpill = in.readLong();
            int length = in.readInt();
            day.spilledBytes -= length;
            in.readFully(all.bytes(), day.spilledBytes, length);
        }
        file.position(file.size());
        return all;
    }

    /** Makes the open file one of that day, which starts with the rows that have waited. */
    private void moveTo(Day day) throws IOException {
        if (open == null || open.day != day) {
            finishFile();
            open = new OpenFile(day);
            open.add(day.spilledBytes > 0 ? withSpills(day) : day.rows);
            spare = day.rows.clear();
            release(day);
        }
    }

    private void finishFile() throws IOException {
        if (open != null) {
            open.rows.finish();
            open.out.close();
            open = null;
        }
    }

    /** Writes all that is held. */
    public void finish() throws IOException {
        for (Day day : days.values()) {
            if (day.spilledBytes + day.rows.length() > 0) {
                moveTo(day);
            }
        }
        finishFile();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(scratch, open == null ? null : open.out);
    }

    private final class OpenFile {
        final Day day;
        final OutputStream out;
        final RowEncoder.RowFile rows;
        /** The size of the rows before they were packed. */
        long bytes;

        OpenFile(Day day) throws IOException {
            this.day = day;
            String label = day.number == RecordSink.NO_DAY ? "" : Period.DAY.label(day.number);
            String name = String.format(Locale.ROOT, "/%s-%05d-%05d", ResultNames.PART, writer, files++);
            out = place.create(HiveNames.partition(Period.DAY.word(), label.getBytes(UTF_8)) + name + suffix);
            rows = sink.open(out, groupBytes);
        }

        void add(ByteBuilder more) throws IOException {
            rows.add(more);
            bytes += more.length();
        }
    }
}
