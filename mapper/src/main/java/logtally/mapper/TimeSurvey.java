package logtally.mapper;

import logtally.core.account.SliceTimes;
import logtally.core.batch.Selection;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.LineTime;
import logtally.parse.syslog.SyslogScanner;
import org.jspecify.annotations.Nullable;

/** Notes the {@link SliceTimes} of the records of one dialect. For one thread. */
final class TimeSurvey {
    private final RecordParser parser;
    private final @Nullable FoldedRecords folded;
    private final Selection records = new Selection();
    private final Selection toParse = new Selection();

    TimeSurvey(Fields fields) {
        parser = fields.parser;
        fields.readTimes();
        parser.readOffsets();
        folded = fields.isOfSyslog() ? new FoldedRecords(fields.column(SyslogScanner.REPEATS)) : null;
    }

    /** Parses the rows that a grep did not keep, and notes them. */
    void addDropped(Selection kept, SliceTimes times) {
        if (kept.size < parser.batch.size && !times.hasFaults) {
            parser.parse(toParse.copyOf(records.selectAll(parser.batch).removeAll(kept)));
            note(times);
        }
    }

    /** Notes the rows that were parsed last. */
    void add(Selection parsed, SliceTimes times) {
        records.copyOf(parsed);
        note(times);
    }

    private void note(SliceTimes times) {
        times.hasFaults |= !parser.misfits.isEmpty() || !parser.incomplete.isEmpty();
        if (times.hasFaults) {
            return;
        }
        if (!parser.blanks.isEmpty()) {
            times.blanks += records.removeIf(parser.blanks::get);
        }
        for (int next = 0; next < records.size; ) {
            next = noteWithSameOffset(next, times);
        }
        if (folded != null && !times.hasFaults) {
            folded.note(records, times);
        }
    }

    /** Notes the records from this one on until the offset changes, and returns where it does. */
    private int noteWithSameOffset(int first, SliceTimes times) {
        int[] rows = records.rows;
        int offset = parser.offsets[rows[first]];
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        int next = first;
        for (; next < records.size && parser.offsets[rows[next]] == offset; next++) {
            least = Math.min(least, parser.seconds[rows[next]]);
            most = Math.max(most, parser.seconds[rows[next]]);
        }
        if (least == LineTime.NO_TIME) { // No time is less than any.
            times.hasFaults = true;
        } else {
            times.add(least, most, offset, next - first);
        }
        return next;
    }
}
