package logtally.nightly.feed;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import logtally.core.bytes.Bytes;
import logtally.core.input.Source;
import logtally.formats.split.OpenRow;
import logtally.parse.detect.Formats;
import logtally.parse.spi.RecordJoiner;

/** The one place that decides how much of a file's end waits for a later read: half a line, or a record that may go on. */
public final class HoldBack {
    /** A writer that has been silent for this long is taken to have finished. */
    private static final long IDLE_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** After this much silence an open quote is taken for a stray one, which must not keep the rows after it waiting. */
    private static final long STRAY_QUOTE_MILLIS = TimeUnit.DAYS.toMillis(1);

    private static final int FIRST_WINDOW_BYTES = 64 << 10;

    private HoldBack() {}

    static boolean isIdle(long silentMillis) {
        return silentMillis >= IDLE_MILLIS;
    }

    /** Whether a last line with no line end waits. In a whole archive, or once the writer is idle, it counts as it is. */
    static boolean holdsHalfLine(boolean idle, boolean packed) {
        return !idle && !packed;
    }

    /**
     * Where the last record starts that lines after {@code to} could continue. That is {@code from} if it is the only
     * one, and {@code to} where each line is a record, or the file is not plain and so cannot be read from its end. If the
     * writer has {@code paused}, a record is open only if it is unfinished: a container's part of a line, or a quoted cell.
     */
    public static long beforeOpenRecord(Portion portion, long from, long to, boolean paused) throws IOException {
        Source source = portion.source();
        if (!source.plain) {
            return to;
        }
        if (source.framing.hasQuotedRows()) {
            return paused && portion.file.silentMillis >= STRAY_QUOTE_MILLIS ? to : beforeOpenRow(portion, from, to);
        }
        Supplier<RecordJoiner> joiners = Formats.joinersOf(source, portion.file.reading);
        return joiners == null ? to : beforeOpenLines(portion.file, joiners.get(), from, to, paused);
    }

    private static long beforeOpenRow(Portion portion, long from, long to) throws IOException {
        OpenRow row = new OpenRow(portion.source().framing, portion.file.reading.maxLine);
        long start = Math.max(from, to - row.tellingBytes());
        return start + row.find(Bytes.padded(portion.file.bytes(start, to)), (int) (to - start), start == from);
    }

    private static long beforeOpenLines(LogFile file, RecordJoiner joiner, long from, long to, boolean paused)
            throws IOException {
        for (long window = FIRST_WINDOW_BYTES; ; window *= 4) {
            long start = Math.max(from, to - window);
            byte[] bytes = Bytes.padded(file.bytes(start, to));
            int end = Bytes.lastIndexOf(bytes, 0, (int) (to - start), '\n') + 1;
            int firstLine = start == from ? 0 : Math.min(end, Bytes.indexOf(bytes, 0, end, '\n') + 1);
            int border = joiner.lastBorder(Bytes.padded(Arrays.copyOfRange(bytes, firstLine, end)), end - firstLine);
            boolean seesAll = start == from || window > file.reading.maxLine;
            if (paused
                    && !joiner.awaitsRest()
                    && (seesAll || Bytes.count(bytes, firstLine, end, '\n') >= joiner.reach())) {
                return to;
            }
            // Where the records of several streams overlap, no line shows by itself that the earlier ones have ended.
            if (start == from || (border > 0 && (seesAll || joiner.reach() == 1))) {
                return start + firstLine + border;
            }
            if (seesAll) {
                return to; // The record is too long to be joined anyway.
            }
        }
    }
}
