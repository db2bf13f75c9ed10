package logtally.mapper;

import java.util.ArrayList;
import java.util.List;
import logtally.core.account.LineCounts;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.query.Query;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.LineTime;

/** What a query asks of the rows' times: {@code --since}, {@code --until} and {@code --compare}. */
final class TimeFilter {
    private static final int SPAN = 1;
    private static final int EARLIER_SPAN = 2;

    private final Query query;
    private final boolean needsTime;

    private final boolean dependsOnZones;

    /** The query's fields that may be worked out from the time. */
    private final List<FieldColumn> timeParts = new ArrayList<>();

    /** With {@code --compare}, the spans that each row lies in. */
    private final byte[] spans = new byte[Batch.CAPACITY];

    private final Selection inSpan = new Selection();

    TimeFilter(Query query) {
        this.query = query;
        needsTime = query.needsTime();
        dependsOnZones = query.dependsOnZones();
    }

    void bind(Fields fields, List<FieldColumn> used) {
        timeParts.clear();
        for (FieldColumn column : used) {
            if (column.mayNeedTime()) {
                timeParts.add(column);
            }
        }
        if (query.needsTime()) {
            fields.readTimes();
        }
        if (dependsOnZones || query.periodsHaveOffsets() || query.measuresTime()) {
            fields.parser.readOffsets();
        }
    }

    /** Rejects the rows that lack a time which they need, and filters out those in neither of the query's spans. */
    void select(RecordParser parser, Selection rows, Rejects rejects, LineCounts counts) {
        if (!needsTime && timeParts.isEmpty()) {
            return;
        }
        if (query.compare > 0) {
            findSpans(parser, rows, counts.notices);
        }
        if (dependsOnZones) {
            noteZones(parser, rows, counts.notices);
        }
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            if (parser.seconds[row] == LineTime.NO_TIME && needsTime(row)) {
                rejects.add(row, parser::timeFaultOf);
            } else if (query.compare > 0 ? spans[row] != 0 : isInSpan(parser, row, 0)) {
                rows.rows[kept++] = row;
            } else {
                counts.filtered++;
            }
        }
        rows.size = kept;
    }

    private static void noteZones(RecordParser parser, Selection rows, Notices notices) {
        int dated = 0;
        int zoned = 0;
        for (int i = 0; i < rows.size; i++) {
            boolean hasTime = parser.seconds[rows.rows[i]] != LineTime.NO_TIME;
            dated += hasTime ? 1 : 0;
            zoned += hasTime && parser.offsets[rows.rows[i]] != LineTime.NO_OFFSET ? 1 : 0;
        }
        notices.add(Notices.Kind.ZONED, "", zoned);
        notices.add(Notices.Kind.ZONELESS, "", dated - zoned);
    }

    /** Whether the row needs a time. For the field {@code hour} it does not, if the record has a field of that name. */
    private boolean needsTime(int row) {
        boolean needed = needsTime;
        for (FieldColumn column : timeParts) {
            needed |= column.needsTime(row);
        }
        return needed;
    }

    /** With {@code --compare}, those of the rows that lie in one of the spans. Good until the next call. */
    Selection inSpan(Selection rows, boolean earlier) {
        int span = earlier ? EARLIER_SPAN : SPAN;
        int size = 0;
        for (int i = 0; i < rows.size; i++) {
            inSpan.rows[size] = rows.rows[i];
            size += (spans[rows.rows[i]] & span) != 0 ? 1 : 0;
        }
        inSpan.size = size;
        return inSpan;
    }

    private boolean isInSpan(RecordParser parser, int row, long earlier) {
        return onClock(parser, row, query.sinceOffset) + earlier >= query.since
                && onClock(parser, row, query.untilOffset) + earlier <= query.until;
    }

    /** Whether no time from that of one row to that of a later is in the span, even if it is so many seconds off. */
    boolean missesAll(RecordParser parser, int first, int last, long slack) {
        return onClock(parser, last, query.sinceOffset) + slack < query.since
                || onClock(parser, first, query.untilOffset) - slack > query.until;
    }

    /** The row's time, converted to a bound's offset. If either has no offset, the time is taken as written. */
    private static long onClock(RecordParser parser, int row, int offset) {
        boolean asWritten = offset == Query.NO_OFFSET || parser.offsets[row] == LineTime.NO_OFFSET;
        return asWritten ? parser.seconds[row] : parser.seconds[row] - parser.offsets[row] + offset;
    }

    /** Finds the spans that each row lies in, and notes how well the logs cover the earlier span. */
    private void findSpans(RecordParser parser, Selection rows, Notices notices) {
        long first = Long.MAX_VALUE;
        int earlier = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            if (parser.seconds[row] != LineTime.NO_TIME) {
                first = Math.min(first, onClock(parser, row, query.sinceOffset) - query.firstSecond());
                boolean isEarlier = isInSpan(parser, row, query.compare);
                spans[row] = (byte) ((isInSpan(parser, row, 0) ? SPAN : 0) | (isEarlier ? EARLIER_SPAN : 0));
                earlier += isEarlier ? 1 : 0;
            }
        }
        notices.firstLine = Math.min(notices.firstLine, first);
        notices.add(Notices.Kind.EARLIER, "", earlier);
    }
}
