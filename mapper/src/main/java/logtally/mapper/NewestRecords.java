package logtally.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;
import java.util.TreeMap;
import logtally.core.Printable;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;
import logtally.core.table.TallyTable;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.LineTime;

/**
 * Keeps a query's newest records: by time if the pass reads times, and then by their place in the inputs. They reach the
 * table at the end, as keys whose byte order puts the newest first. For one thread.
 */
public final class NewestRecords {
    /** A key has this many bytes before its record: five numbers in hex. */
    public static final int ORDER_BYTES = 5 * 16;

    private static final int MAX_RECORD_BYTES = 32 << 10;

    private final TallyTable table;
    private final TreeMap<long[], byte[]> kept = new TreeMap<>(Arrays::compare);
    private final Span record = new Span();
    private int slice;
    private long linesBefore;
    private long rowsSeen;

    NewestRecords(TallyTable table) {
        this.table = table;
    }

    /** The blocks of one slice may go to several threads, so the place of each is needed. */
    void begin(int newSlice, long newLinesBefore) {
        slice = newSlice;
        linesBefore = newLinesBefore;
    }

    /** Goes backwards, since a log is mostly in order and all but its last few rows then fail the first test. */
    void take(RecordParser parser, Selection rows) {
        long oldest = Long.MIN_VALUE;
        for (int i = rows.size - 1; i >= 0; i--) {
            int row = rows.rows[i];
            boolean hasTime = parser.seconds[row] != LineTime.NO_TIME;
            int offset = hasTime && parser.offsets[row] != LineTime.NO_OFFSET ? parser.offsets[row] : 0;
            long instant = parser.seconds[row] - offset;
            if (instant < oldest) {
                continue;
            }
            long[] order = {instant, hasTime ? parser.nanos[row] : 0, slice, linesBefore, rowsSeen + i};
            if (kept.size() < table.query.number || Arrays.compare(order, kept.firstKey()) > 0) {
                kept.put(order, shortened(parser.batch.records.get(row, record)));
            }
            if (kept.size() > table.query.number) {
                kept.pollFirstEntry();
            }
            oldest = kept.size() == table.query.number ? kept.firstKey()[0] : oldest;
        }
        rowsSeen += rows.size;
    }

    private static byte[] shortened(Span text) {
        return text.length() <= MAX_RECORD_BYTES
                ? text.toArray()
                : (Printable.decode(text.bytes, text.from, text.from + MAX_RECORD_BYTES) + "…").getBytes(UTF_8);
    }

    void finish() {
        kept.forEach((order, text) -> {
            ByteBuilder key = new ByteBuilder();
            for (long number : order) {
                key.append(String.format(Locale.ROOT, "%016x", Long.MAX_VALUE - number));
            }
            Keys.escape(Span.of(text), key);
            table.add(key.into(new Span()), 1);
        });
        kept.clear();
    }
}
