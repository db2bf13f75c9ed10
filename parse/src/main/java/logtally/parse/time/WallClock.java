package logtally.parse.time;

import static logtally.parse.spi.LineTime.NO_TIME;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import logtally.core.input.Source;
import logtally.core.query.Period;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** Puts stamps on the clock that results go by: the written one, or that of {@code --tz}. */
public final class WallClock {
    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long LAST_SECOND = 253_402_300_799L;

    /** The zone in which an abbreviation such as CST is looked up. */
    private final @Nullable ZoneId zoneId;

    private final @Nullable ZoneShift zone;
    private final @Nullable ZoneShift impliedZone;
    private final StampCache last = new StampCache();
    private @Nullable ZoneNames zoneNames;
    private int lastOffset;
    /** Where the last stamp began; {@link Cursor#ABSENT} after an epoch. */
    private int lastFrom = Cursor.ABSENT;
    /** The digits of its fraction, counted from there. */
    private int fractionFrom;

    private int fractionTo;

    /** The offset from UTC of the last time that was returned. */
    private int offset = LineTime.NO_OFFSET;
    /** In UTC, the latest that a yearless stamp can be: a day after its file was modified. */
    private long latest;

    public WallClock(TimeRules rules) {
        zoneId = rules.inputZone != null ? rules.inputZone : rules.resultZone;
        zone = rules.resultZone == null ? null : new ZoneShift(rules.resultZone);
        impliedZone = rules.impliedZone == null ? null : new ZoneShift(rules.impliedZone);
    }

    void begin(Source source) {
        latest = Math.floorDiv(source.modifiedMillis, 1000) + Period.SECONDS_PER_DAY;
        last.forget();
    }

    /** How long the stamp is that {@link #likeLast} expects; negative if it expects none. */
    int lastLength() {
        return last.length();
    }

    /** The time of a stamp that differs from the last one only in its clock, or else no time. */
    long likeLast(byte[] bytes, int from) {
        long written = last.read(bytes, from);
        lastFrom = from;
        return written == NO_TIME ? NO_TIME : convert(written, lastOffset);
    }

    /** The time of a stamp that was parsed from these bytes. */
    long of(Stamp stamp, byte[] bytes, int from, int to) {
        if (!stamp.isPossible()) {
            return NO_TIME;
        }
        long written = stamp.year == Cursor.ABSENT ? inLatestYear(stamp) : stamp.secondsIn(stamp.year);
        int writtenOffset = offsetOf(stamp, written);
        if (writtenOffset == Stamp.UNKNOWN_OFFSET && zone != null) {
            return NO_TIME;
        }
        lastOffset = writtenOffset;
        lastFrom = from;
        fractionFrom = stamp.fractionFrom - from;
        fractionTo = stamp.fractionTo - from;
        if (stamp.year == Cursor.ABSENT && yearTurnsOn(stamp)) {
            last.forget();
        } else {
            last.remember(bytes, from, to, stamp, written);
        }
        return convert(written, lastOffset);
    }

    private int offsetOf(Stamp stamp, long written) {
        if (stamp.offset != Stamp.UNKNOWN_OFFSET) {
            return stamp.offset;
        }
        if (zoneId == null) {
            return ZoneNames.fixedOffsetOf(stamp.zoneName);
        }
        if (zoneNames == null) {
            zoneNames = new ZoneNames(zoneId);
        }
        return zoneNames.offsetOf(stamp.zoneName, written);
    }

    /** Of the last time, given the bytes that it was read from; of an epoch, its own range of them. */
    int nanos(byte[] bytes, int from, int to) {
        return lastFrom == Cursor.ABSENT
                ? Epochs.nanos(bytes, from, to)
                : Epochs.nanosOfDigits(bytes, lastFrom + fractionFrom, lastFrom + fractionTo);
    }

    long ofUtc(long seconds) {
        lastFrom = Cursor.ABSENT;
        return onClock(seconds);
    }

    private long onClock(long seconds) {
        long local = toLocal(seconds);
        offset = (int) (local - seconds);
        return local;
    }

    private long toLocal(long utc) {
        return zone == null ? utc : zone.toLocal(utc);
    }

    /** As {@link LineTime#offset}. */
    public int offset() {
        return offset;
    }

    /** Why {@link #of} gave no time, as the end of a sentence about the stamp. */
    String fault(Stamp stamp) {
        if (!stamp.isPossible() || stamp.offset != Stamp.UNKNOWN_OFFSET) {
            return "is no possible date and time";
        }
        String cause = ZoneNames.isAmbiguous(stamp.zoneName)
                ? stamp.zoneName + ", which means different offsets in different countries and is not used in " + zoneId
                : "a zone whose offset is not known";
        return "has " + cause + "; give --input-tz the zone that wrote it";
    }

    /** The time of a stamp that reads so, and that has this offset or {@link LineTime#NO_OFFSET}. */
    public long convert(long written, int ownOffset) {
        int writtenOffset =
                ownOffset == Stamp.NO_OFFSET && impliedZone != null ? impliedZone.offsetOfLocal(written) : ownOffset;
        if (zone == null || writtenOffset == Stamp.NO_OFFSET) {
            offset = writtenOffset == Stamp.UNKNOWN_OFFSET ? LineTime.NO_OFFSET : writtenOffset;
            return written;
        }
        long local = onClock(written - writtenOffset);
        return local < FIRST_SECOND || local > LAST_SECOND ? NO_TIME : local;
    }

    private long inLatestYear(Stamp stamp) {
        LocalDateTime limit = latestOnClockOf(stamp);
        int year = limit.getYear();
        while (!stamp.existsIn(year) || stamp.secondsIn(year) > limit.toEpochSecond(ZoneOffset.UTC)) {
            year--;
        }
        return stamp.secondsIn(year);
    }

    /** Whether the stamp is on the one day of the year on which the clock decides between two years. */
    private boolean yearTurnsOn(Stamp stamp) {
        LocalDateTime limit = latestOnClockOf(stamp);
        return stamp.month == limit.getMonthValue() && stamp.day == limit.getDayOfMonth();
    }

    private LocalDateTime latestOnClockOf(Stamp stamp) {
        boolean hasOffset = stamp.offset != Stamp.NO_OFFSET && stamp.offset != Stamp.UNKNOWN_OFFSET;
        long local =
                hasOffset ? latest + stamp.offset : impliedZone != null ? impliedZone.toLocal(latest) : toLocal(latest);
        long seconds = Math.max(0, Math.min(LAST_SECOND, local));
        return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    }
}
