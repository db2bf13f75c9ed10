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
        for (int i = 0; i < records.size; i++) {
            int row = records.rows[i];
            if (parser.seconds[row] == LineTime.NO_TIME) {
                times.hasFaults = true;
                return;
            }
            times.add(parser.seconds[row], parser.offsets[row]);
        }
        if (folded != null) {
            folded.note(records, times);
        }
    }
}
