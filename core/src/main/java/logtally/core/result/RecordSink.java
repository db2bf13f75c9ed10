package logtally.core.result;

import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Query;

/** Takes rows of typed values: for each, a value for every column in order, and then its end. */
public interface RecordSink {
    /** As the day of a row that has no time. */
    int NO_DAY = Integer.MIN_VALUE;

    /** For a column of any type. The span may be {@link Span#isNone none}. */
    void text(Span value);

    /** A number, and the text that it was read from. */
    void number(Decimal value, Span text);

    /** Seconds since 1970 on a clock that is so many seconds east of UTC, or that has {@link Query#NO_OFFSET}. */
    void time(long seconds, int nanos, int offset);

    /** The day counts from 1970. */
    void endRow(int day);
}
