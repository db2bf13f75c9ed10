package logtally.parse.time;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.parse.spi.LineTime;

/**
 * The stamp of a line, unless that has no year and the line gives its time again in full, as an access line does
 * behind a syslog header. The full stamp then wins, since its year is no guess.
 */
final class TimeBehindHeader implements LineTime {
    private static final double SECONDS_PER_YEAR =
            (double) ChronoUnit.YEARS.getDuration().toSeconds();
    /** Every zone's offset is a multiple of this. */
    private static final int ZONE_STEP = 15 * Stamp.MINUTE;
    /** How far apart a program and the syslog daemon may stamp one record. */
    private static final int LAG_SECONDS = 10;

    private final TimeInLine header;
    /** Apart, so that each kind of stamp stays in its cache. */
    private final TimeInLine inner;

    private boolean innerWon;

    TimeBehindHeader(Parsing parsing, Span line, String details) {
        header = new TimeInLine(parsing, line, details);
        inner = new TimeInLine(parsing, line, details);
    }

    @Override
    public void begin(Source source) {
        header.begin(source);
        inner.begin(source);
    }

    @Override
    public long seconds() {
        long seconds = header.seconds();
        long full = seconds != NO_TIME && header.guessedYear() ? inner.firstClfOrIso() : NO_TIME;
        innerWon = full != NO_TIME && isSameRecord(seconds, full);
        return innerWon ? full : seconds;
    }

    /** A request may be logged long after it began. An ISO stamp of another moment is part of the message. */
    private boolean isSameRecord(long guessed, long full) {
        // The guess is the latest that the file allows, so nothing far beyond it has happened yet.
        boolean hasHappened = full - guessed < Period.SECONDS_PER_DAY;
        return hasHappened && (inner.foundClf() || differOnlyByYearsAndZone(guessed, full));
    }

    private static boolean differOnlyByYearsAndZone(long guessed, long full) {
        long years = Math.round((guessed - full) / SECONDS_PER_YEAR);
        LocalDateTime inGuessedYear =
                LocalDateTime.ofEpochSecond(full, 0, ZoneOffset.UTC).plusYears(years);
        long apart = guessed - inGuessedYear.toEpochSecond(ZoneOffset.UTC);
        return Math.abs(apart) < Period.SECONDS_PER_DAY
                && Math.floorMod(apart + LAG_SECONDS, ZONE_STEP) <= 2 * LAG_SECONDS;
    }

    @Override
    public int offset() {
        return (innerWon ? inner : header).offset();
    }

    @Override
    public String fault() {
        return header.fault();
    }
}
