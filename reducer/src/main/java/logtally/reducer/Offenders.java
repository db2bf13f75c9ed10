package logtally.reducer;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.TreeSet;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Alarm;
import logtally.core.query.Query;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/**
 * The keys for which one alarm holds, among those that one {@link Ranker} sees: their number, and the worst few. They leave as
 * ranked lines of the period {@link #PERIOD}, whose rank is the alarm's place, the key's excess and its group.
 */
final class Offenders {
    /** Sorts after the accounts, and before all periods but those of years with a sign. */
    static final String PERIOD = "-alarms";

    static final int NAMED = 5;

    private final Alarm alarm;
    private final byte[] prefix;
    private final TreeSet<byte[]> worst = new TreeSet<>(Arrays::compareUnsigned);
    private final ByteBuilder line = new ByteBuilder();
    private final int nameStart;
    private long keys;

    final int column;

    Offenders(int index, Query query, int place) {
        alarm = query.alarms.get(place);
        column = alarm.columnIn(query);
        nameStart = (index + "\t").length();
        prefix = line.append(ShuffleLine.prefix(index, PERIOD))
                .appendDecimal(place)
                .appendByte(' ')
                .toArray();
    }

    /** {@code group} is how the key's ranked line would begin. */
    void check(@Nullable BigDecimal value, byte[] group, Span key) {
        if (value == null || !alarm.holdsFor(value)) {
            return;
        }
        keys++;
        RankedLine.appendRank(alarm.excessOf(value), line.clear().append(prefix));
        line.appendByte(' ').append(group, nameStart, group.length).append(key);
        worst.add(line.appendByte(ShuffleLine.TAB).append(Decimal.format(value)).toArray());
        if (worst.size() > NAMED) {
            worst.pollLast();
        }
    }

    /** Passes the ranker a line with the number of keys, which sorts first, and then the worst keys. */
    void release(Ranker ranker) {
        if (keys > 0) {
            ranker.pass(line.clear()
                    .append(prefix)
                    .append("\t\t")
                    .appendDecimal(keys)
                    .into(new Span()));
            worst.forEach(each -> ranker.pass(Span.of(each)));
        }
    }
}
