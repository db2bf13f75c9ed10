package logtally.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Query;
import logtally.core.shuffle.ClockPeriod;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.RankedLine;
import org.jspecify.annotations.Nullable;

/** The name of a period, a group or a set in a {@link RankedLine}. Its byte order is the order of the result. */
final class GroupName {
    /** The label of its day, week or month, or {@code all}. */
    final String period;

    final @Nullable ClockPeriod clockPeriod;
    /** The values of the {@code --by} fields. */
    final List<byte[]> values = new ArrayList<>();

    GroupName(Query query, Span name) {
        int end = Keys.endOfField(name.bytes, name.from, name.to);
        period = new String(name.bytes, name.from, end - name.from, UTF_8);
        clockPeriod = query.period.isOfClock() ? ClockPeriod.read(name.bytes, end + 1) : null;
        int at = clockPeriod == null ? end : Keys.endOfField(name.bytes, end + 1, name.to);
        ByteBuilder value = new ByteBuilder();
        while (values.size() < query.by.size()) {
            int afterRank = Bytes.indexOf(name.bytes, at, name.to, ' ') + 1;
            at = Keys.unescapeField(name.bytes, afterRank, name.to, value.clear());
            values.add(value.toArray());
        }
    }

    /** Appends, to a period's label, the {@link Query#groupColumns} that led a key. */
    static void append(Query query, Span columns, Decimal scratch, ByteBuilder out) {
        int from = columns.from;
        if (query.period.isOfClock()) {
            int end = Keys.endOfField(columns.bytes, from, columns.to);
            out.appendByte(Keys.FIELD_JOINER).append(columns.bytes, from, end);
            from = end + 1;
        }
        if (!query.by.isEmpty()) {
            Span values = new Span().set(columns.bytes, from, columns.to);
            RankedLine.appendInKeyOrder(values, scratch, out.appendByte(Keys.FIELD_JOINER));
        }
    }
}
