package logtally.parse.time;

import static logtally.parse.spi.LineTime.NO_TIME;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import logtally.core.input.Source;
import logtally.core.query.Period;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** Puts stamps on the clock that results go by: the written one, or that of {@code --tz}. */
final class WallClock {
    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long LAST_SECOND = 253_402_300_799L;

    private final @Nullable ZoneId zoneId;
    private final @Nullable ZoneShift zone;
    private final int impliedOffset;
    private final StampCache last = new StampCache();
    private @Nullable ZoneNames zoneNames;
    private int lastOffset;
    private boolean lastHadNoYear;
    /** Of the clock that the last time was put on. */
    private int offset = LineTime.NO_OFFSET;
    /** In UTC, the latest that a yearless stamp can be: a day after its file was modified. */
    private long latest;

    WallClock(@Nullable ZoneId zone, Times.Style style) {
        zoneId = zone;
        this.zone = zone == null ? null : new ZoneShift(zone);
        impliedOffset = style == Times.Style.UTC ? 0 : Stamp.NO_OFFSET;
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
        lastHadNoYear = stamp.year == Cursor.ABSENT;
        if (lastHadNoYear && yearTurnsOn(stamp)) {
            last.forget();
        } else {
            last.remember(bytes, from, to, stamp, written);
        }
        return convert(written, lastOffset);
    }

    /** Of the last stamp that gave a time, and so of those like it. */
    boolean lastHadNoYear() {
        return lastHadNoYear;
    }

    private int offsetOf(Stamp stamp, long written) {
        if (stamp.offset != Stamp.UNKNOWN_OFFSET || zoneId == null) {
            return stamp.offset == Stamp.NO_OFFSET ? impliedOffset : stamp.offset;
        }
        if (zoneNames == null) {
            zoneNames = new ZoneNames(zoneId);
        }
        return zoneNames.offsetOf(stamp.zoneName, written);
    }

    long ofUtc(long seconds) {
        long local = toLocal(seconds);
        offset = (int) (local - seconds);
        return local;
    }

    private long toLocal(long utc) {
        return zone == null ? utc : zone.toLocal(utc);
    }

    /** As {@link LineTime#offset}. */
    int offset() {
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
        return "has " + cause + "; give --tz the zone that wrote it, or leave --tz out";
    }

    private long convert(long written, int writtenOffset) {
        if (zone == null || writtenOffset == Stamp.NO_OFFSET) {
            offset = writtenOffset == Stamp.UNKNOWN_OFFSET ? LineTime.NO_OFFSET : writtenOffset;
            return written;
        }
        long local = ofUtc(written - writtenOffset);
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
        long seconds = Math.max(0, Math.min(LAST_SECOND, hasOffset ? latest + stamp.offset : toLocal(latest)));
        return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    }
}
