package logtally.nightly.feed;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import logtally.core.bytes.Bytes;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.parse.detect.Formats;
import logtally.parse.spi.RecordJoiner;

/** The one place that decides how much of a file's end waits for a later read: half a line, or a record that may go on. */
public final class HoldBack {
    /** A writer that has been silent for this long is taken to have finished. */
    private static final long IDLE_MILLIS = TimeUnit.HOURS.toMillis(1);

    private static final int FIRST_WINDOW_BYTES = 64 << 10;

    private HoldBack() {}

    static boolean isIdle(Source source, long nowMillis) {
        return nowMillis - source.modifiedMillis >= IDLE_MILLIS;
    }

    /** Whether a last line with no line end waits. In a whole archive, or once the writer is idle, it counts as it is. */
    static boolean holdsHalfLine(boolean idle, boolean packed) {
        return !idle && !packed;
    }

    /**
     * Where the last record starts that lines after {@code to} could continue. That is {@code from} if it is the only
     * one, and {@code to} where each line is a record, or the file is not plain and so cannot be read from its end.
     */
    public static long beforeOpenRecord(Portion portion, long from, long to) throws IOException {
        Reading reading = portion.file.reading;
        Supplier<RecordJoiner> joiners = portion.source().plain ? Formats.joinersOf(portion.source(), reading) : null;
        if (joiners == null) {
            return to;
        }
        // Where the records of several streams overlap, no line shows by itself that the earlier ones have ended.
        long first = portion.source().isSplittable() ? 0 : reading.maxLine + 1L;
        for (long window = Math.max(first, FIRST_WINDOW_BYTES); ; window *= 4) {
            long start = Math.max(from, to - window);
            byte[] bytes = Bytes.padded(portion.file.bytes(start, to));
            int end = Bytes.lastIndexOf(bytes, 0, (int) (to - start), '\n') + 1;
            int firstLine = start == from ? 0 : Math.min(end, Bytes.indexOf(bytes, 0, end, '\n') + 1);
            int border =
                    joiners.get().lastBorder(Bytes.padded(Arrays.copyOfRange(bytes, firstLine, end)), end - firstLine);
            if (border > 0 || start == from) {
                return start + firstLine + border;
            }
            if (window > reading.maxLine) {
                return to; // The record is too long to be joined anyway.
            }
        }
    }
}
