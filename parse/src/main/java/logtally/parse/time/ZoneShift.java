package logtally.parse.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import logtally.core.query.Period;

/** Moves instants to one zone's clock, asking the zone's rules only when a line lies beyond a transition. */
final class ZoneShift {
    /** The largest change of offset that any zone has made at once. */
    private static final long LONGEST_SHIFT = Period.SECONDS_PER_DAY;

    private final ZoneRules rules;
    private Stretch current = new Stretch(0, 0, 0);
    /** Kept so that lines which go to and fro across a transition stay cheap. */
    private Stretch previous = current;

    /** The last time near a transition that {@link #offsetOfLocal} was asked for, and its answer. */
    private long lastLocal = Long.MIN_VALUE;

    private int lastOffset;

    ZoneShift(ZoneId zone) {
        rules = zone.getRules();
    }

    long toLocal(long utc) {
        if (!current.holds(utc)) {
            Stretch found = previous.holds(utc) ? previous : stretchAround(utc);
            previous = current;
            current = found;
        }
        return utc + current.offset;
    }

    /** Of a time on the zone's clock. An hour that the clock repeats has the earlier offset. */
    int offsetOfLocal(long local) {
        if (current.holds(local - 2 * LONGEST_SHIFT) && current.holds(local + 2 * LONGEST_SHIFT)) {
            return current.offset;
        }
        if (local != lastLocal) {
            lastLocal = local;
            lastOffset = rules.getOffset(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC))
                    .getTotalSeconds();
            toLocal(local - lastOffset);
        }
        return lastOffset;
    }

    private Stretch stretchAround(long utc) {
        Instant instant = Instant.ofEpochSecond(utc);
        ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition after = rules.nextTransition(instant);
        return new Stretch(
                before == null ? Long.MIN_VALUE : before.toEpochSecond(),
                after == null ? Long.MAX_VALUE : after.toEpochSecond(),
                rules.getOffset(instant).getTotalSeconds());
    }

    /** The seconds {@code [from, to)}, which share an offset. */
    private static final class Stretch {
        final long from;
        final long to;
        final int offset;

        Stretch(long from, long to, int offset) {
            this.from = from;
            this.to = to;
            this.offset = offset;
        }

        boolean holds(long utc) {
            return utc >= from && utc < to;
        }
    }
}
