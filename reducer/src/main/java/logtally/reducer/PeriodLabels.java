package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.ClockPeriod;
import org.jspecify.annotations.Nullable;

/**
 * Labels periods, and steps from one clock period to the next. Both depend on when daylight saving began or ended.
 * {@code --tz} tells that, or else the periods' own offsets do.
 */
final class PeriodLabels {
    /** No zone changes its offset twice in less time. Offsets that do so come from logs in different zones. */
    private static final long LEAST_BETWEEN_CHANGES = 2L * Period.SECONDS_PER_DAY;

    private final int length;
    private final @Nullable ZoneRules rules;
    /** Without rules: from each instant on, the offset. */
    private final NavigableMap<Long, Integer> offsets = new TreeMap<>();

    private boolean severalClocks;
    private @Nullable ClockPeriod last;

    PeriodLabels(Query query) {
        length = query.period.seconds;
        rules = query.parsing.zone != null && query.periodsHaveOffsets() ? query.parsing.zone.getRules() : null;
    }

    /** Takes all names in order, before any is labelled. */
    void observe(GroupName name) {
        ClockPeriod period = name.clockPeriod;
        if (period == null || rules != null || severalClocks) {
            return;
        }
        if (last == null) {
            offsets.put(Long.MIN_VALUE, period.offset);
        } else if (period.offset != last.offset) {
            severalClocks = period.start == last.start || period.start < offsets.lastKey() + LEAST_BETWEEN_CHANGES;
            offsets.put(severalClocks ? period.start : changeBetween(last, period), period.offset);
        }
        last = period;
    }

    /**
     * When the offset changed between two periods: at a known zone's transition if one fits, or else at the later
     * period.
     */
    private long changeBetween(ClockPeriod before, ClockPeriod after) {
        if (after.start - before.start > length) {
            for (String zone : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
                ZoneOffsetTransition change =
                        ZoneId.of(zone).getRules().nextTransition(Instant.ofEpochSecond(before.start));
                if (change != null
                        && change.toEpochSecond() < after.start + length
                        && change.getOffsetBefore().getTotalSeconds() == before.offset
                        && change.getOffsetAfter().getTotalSeconds() == after.offset) {
                    return change.toEpochSecond();
                }
            }
        }
        return after.start;
    }

    void addWarnings(List<String> warnings) {
        if (severalClocks) {
            warnings.add("the lines have different offsets at the same time, so each offset has periods of its own"
                    + " (a time with none counts as +00:00); give --tz to put them on one clock");
        }
    }

    String labelOf(GroupName name) {
        return name.clockPeriod == null ? name.period : labelOf(name.clockPeriod);
    }

    /** As {@code 2025-03-10T14:05}, with the offset only where that would not tell it from another period. */
    String labelOf(ClockPeriod period) {
        LocalDateTime start = LocalDateTime.ofEpochSecond(period.start + period.offset, 0, ZoneOffset.UTC);
        boolean lacksSeconds = length % Period.SECONDS_PER_MINUTE != 0 && start.getSecond() == 0;
        String label = lacksSeconds ? start + ":00" : start.toString();
        if (!severalClocks && !isRepeated(period)) {
            return label;
        }
        return label
                + (period.offset == 0
                        ? "+00:00"
                        : ZoneOffset.ofTotalSeconds(period.offset).getId());
    }

    /** Whether the clock showed some time of this period also with the offset that it had a day before or after. */
    private boolean isRepeated(ClockPeriod period) {
        return occursWith(period, offsetAt(period.start - Period.SECONDS_PER_DAY))
                || occursWith(period, offsetAt(period.start + Period.SECONDS_PER_DAY));
    }

    private boolean occursWith(ClockPeriod period, int offset) {
        long start = period.start + period.offset - offset;
        return offset != period.offset && (offsetAt(start) == offset || offsetAt(start + length - 1) == offset);
    }

    /** The period that begins as this one ends. */
    ClockPeriod after(ClockPeriod period) {
        long end = period.start + length;
        int offset = severalClocks ? period.offset : offsetAt(end);
        return new ClockPeriod(end - Math.floorMod(end + offset, length), offset);
    }

    private int offsetAt(long instant) {
        return rules == null
                ? requireNonNull(offsets.floorEntry(instant)).getValue()
                : rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    }
}
