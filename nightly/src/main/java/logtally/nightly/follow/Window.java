package logtally.nightly.follow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.Substitution;
import logtally.core.shuffle.ClockPeriod;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.reducer.sort.LineSorter;

/**
 * {@code --window}. The mapper counts each key by the second, as for {@code --per 1s}, and a result adds up the seconds
 * that lie in the window. So it is exact, measures included.
 *
 * <p>A kept line has its second at the end of its member. The seconds of a key are then neighbours, and leaving them
 * out keeps the order.
 */
final class Window {
    private static final Period SECOND = requireNonNull(Period.parse("1s"));
    /** Parts a member from its second. It sorts before any byte of a member, as a tab does, so the order of lines stays. */
    private static final int BEFORE_SECOND = 1;

    private static final int CLOCK_BYTES = clockBytes();

    final WindowEnd end;

    private final Query asked;
    private final long length;

    Window(Query asked, long length, Clock clock) {
        this.asked = asked;
        this.length = length;
        end = new WindowEnd(length, clock);
    }

    private static int clockBytes() {
        ByteBuilder sample = new ByteBuilder();
        ClockPeriod.append(0, 0, sample);
        return sample.length();
    }

    /** What the mapper runs: the question by the second, and then all lines by the second, whatever it filters out. */
    List<Query> queries() {
        Query.Builder bySecond = asked.toBuilder();
        bySecond.period = SECOND;
        if (asked
                .keyIsLine()) { // A query by the second with no fields has no key. A sed that changes nothing keeps the
            // line as one.
            bySecond.seds.add(new Substitution("^", ""));
        }
        Query.Builder times = asked.toBuilder();
        List.of(
                        times.fields,
                        times.by,
                        times.greps,
                        times.vgreps,
                        times.seds,
                        times.wheres,
                        times.measures,
                        times.alarms)
                .forEach(List::clear);
        times.period = SECOND;
        times.sort = Query.BY_COUNT;
        times.countAsked = true;
        return List.of(bySecond.build(), times.build());
    }

    /** Takes the lines of the second query. */
    void noteTimes(LineCursor times) throws IOException {
        ShuffleLine line = new ShuffleLine();
        while (times.nextInto(line)) {
            end.add(ClockPeriod.read(line.bytes, line.periodEnd + 1).start, line.count());
        }
    }

    /** Gives the sorter the lines of the first query that have not left the window, in the form in which they are kept. */
    void keep(LineCursor bySecond, LineSorter into) throws IOException {
        long first = firstSecond(end.second());
        ShuffleLine line = new ShuffleLine();
        ByteBuilder kept = new ByteBuilder();
        Span span = new Span();
        while (bySecond.nextInto(line)) {
            ClockPeriod second = ClockPeriod.read(line.bytes, line.periodEnd + 1);
            if (second.start >= first) {
                appendKey(line, second, kept.clear());
                kept.append(line.bytes, line.keyEnd, line.memberEnd).appendByte(BEFORE_SECOND);
                ClockPeriod.append(second.start, 0, kept);
                into.add(kept.append(line.bytes, line.memberEnd, line.to).into(span));
            }
        }
    }

    /** With the period that was asked for in the place of the second. */
    private void appendKey(ShuffleLine line, ClockPeriod second, ByteBuilder out) {
        long onClock = second.start + second.offset;
        out.append(ShuffleLine.prefix(0, asked.period.label((int) Math.floorDiv(onClock, Period.SECONDS_PER_DAY))));
        int afterSecond = line.periodEnd + 1 + CLOCK_BYTES;
        if (asked.period.isOfClock()) {
            int offset = asked.periodsHaveOffsets() ? second.offset : 0;
            ClockPeriod.append(onClock - Math.floorMod(onClock, asked.period.seconds) - offset, offset, out);
            out.append(line.bytes, afterSecond, line.keyEnd);
        } else {
            out.append(line.bytes, Math.min(afterSecond + 1, line.keyEnd), line.keyEnd);
        }
    }

    private long firstSecond(long last) {
        return last == WindowEnd.NONE ? last : last - length;
    }

    /** The kept lines that have not left the window. Those from the future stay, since their time may come. */
    LineCursor withoutExpired(LineCursor kept) {
        long first = firstSecond(end.second());
        ShuffleLine line = new ShuffleLine();
        return () -> {
            Span next = kept.next();
            while (next != null && secondOf(line.set(next)) < first) {
                next = kept.next();
            }
            return next;
        };
    }

    /** The kept lines that are in the window now, as shuffle lines of the question that was asked. */
    LineCursor current(LineCursor kept) {
        long last = end.second();
        ShuffleLine line = new ShuffleLine();
        ByteBuilder plain = new ByteBuilder();
        Span span = new Span();
        return () -> {
            while (kept.nextInto(line)) {
                if (secondOf(line) >= firstSecond(last) && secondOf(line) <= last) {
                    plain.clear().append(line.bytes, line.from, line.memberEnd - CLOCK_BYTES - 1);
                    return plain.append(line.bytes, line.memberEnd, line.to).into(span);
                }
            }
            return null;
        };
    }

    private static long secondOf(ShuffleLine kept) {
        return ClockPeriod.read(kept.bytes, kept.memberEnd - CLOCK_BYTES).start;
    }
}
