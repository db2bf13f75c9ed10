package logtally.mapper;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import logtally.core.account.LineCounts;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.ClockPeriod;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** Finds each row's period for {@code --per}. A row of an earlier span is moved that much later first. For one thread. */
final class PeriodMaker {
    private final Query query;
    private final Column clockPeriods;

    PeriodMaker(Query query, Batch batch) {
        this.query = query;
        clockPeriods = new Column(batch);
    }

    /** Sets the first day of each row's period of the calendar, and notes the periods in the counts. */
    void setDays(RecordParser parser, Selection rows, long later, int[] periods, LineCounts counts) {
        if (!query.period.isOfCalendar()) {
            return;
        }
        long dayStart = Long.MAX_VALUE;
        int period = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            long time = parser.seconds[row] + later;
            if (time < dayStart || time - dayStart >= Period.SECONDS_PER_DAY) {
                long day = Math.floorDiv(time, Period.SECONDS_PER_DAY);
                dayStart = day * Period.SECONDS_PER_DAY;
                period = query.period.startOf((int) day);
                counts.periods.add(period);
            }
            periods[row] = period;
        }
    }

    /** A {@link ClockPeriod} for each row. Neighbours in the same one share its bytes. */
    Column clockPeriods(RecordParser parser, Selection rows, long later) {
        ByteBuilder arena = clockPeriods.batch.arena;
        boolean hasOffsets = query.periodsHaveOffsets();
        int length = query.period.seconds;
        long start = Long.MAX_VALUE;
        int lastOffset = 0;
        int from = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            long time = parser.seconds[row] + later;
            int offset = hasOffsets ? parser.offsets[row] : 0;
            if (time < start || time - start >= length || offset != lastOffset) {
                start = time - Math.floorMod(time, length);
                lastOffset = offset;
                int known = offset == LineTime.NO_OFFSET ? offsetAt(time, query.parsing.zone) : offset;
                from = arena.length();
                ClockPeriod.append(start - known, known, arena);
            }
            clockPeriods.set(row, from, arena.length());
        }
        return clockPeriods;
    }

    /** The offset to assume for a time that was written without one. */
    static int offsetAt(long time, @Nullable ZoneId zone) {
        return zone == null
                ? 0
                : zone.getRules()
                        .getOffset(LocalDateTime.ofEpochSecond(time, 0, ZoneOffset.UTC))
                        .getTotalSeconds();
    }
}
