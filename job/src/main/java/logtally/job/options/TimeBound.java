package logtally.job.options;

import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.TimeLength;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** The stretch of time that a value of {@code --since} or {@code --until} names: a day, a minute or a second. */
public final class TimeBound {
    private static final int DATE_LENGTH = "2025-03-10".length();
    private static final int MINUTE_LENGTH = "2025-03-10T14:05".length();

    /** Its first and its last second, on its own clock. */
    final long first;

    final long last;
    /** The UTC offset that the bound was given with, or {@link Query#NO_OFFSET}. */
    final int offset;

    private TimeBound(long first, long last, int offset) {
        this.first = first;
        this.last = last;
        this.offset = offset;
    }

    /** {@code parsing} has the zone and the time format of the logs. */
    static TimeBound parse(OptionValue optionValue, Parsing parsing, Clock clock) {
        String text = optionValue.text().strip();
        if (namesDay(text)) {
            LocalDate today = LocalDate.now(clock.withZone(zoneOf(parsing)));
            return onWallClock(
                    today.minusDays(text.equalsIgnoreCase("today") ? 0 : 1).atStartOfDay(), Period.SECONDS_PER_DAY);
        }
        if (TimeLength.seconds(text) >= 0) {
            return beforeNow(TimeLength.seconds(text), parsing, clock);
        }
        TimeBound bound = iso(text.toUpperCase(Locale.ROOT));
        if (bound == null && parsing.timeFormat != null) {
            bound = pasted(text, TimeRules.of(parsing), clock);
        }
        if (bound == null) {
            bound = pasted(text, TimeRules.of(parsing).withPattern(null), clock);
        }
        if (bound == null) {
            throw optionValue.wrong("2025-03-10, 2025-03-10T14:05, a stamp such as '10/Mar/2025:14:05:09 +0100',"
                    + " yesterday, today, or a length before now such as 15m");
        }
        return bound;
    }

    /** Whether the text means another time tomorrow. */
    public static boolean isRelative(String text) {
        return namesDay(text.strip()) || TimeLength.seconds(text.strip()) >= 0;
    }

    private static boolean namesDay(String text) {
        return text.equalsIgnoreCase("today") || text.equalsIgnoreCase("yesterday");
    }

    /**
     * The moment between two seconds, so that {@code --since 15m} is 900 of them and {@code --until 15m} all before. A stamp
     * with no zone is taken to be on the same clock.
     */
    static TimeBound beforeNow(long seconds, Parsing parsing, Clock clock) {
        Instant then = clock.instant().minusSeconds(seconds);
        int offset = zoneOf(parsing).getRules().getOffset(then).getTotalSeconds();
        return new TimeBound(then.getEpochSecond() + offset + 1, then.getEpochSecond() + offset, offset);
    }

    private static ZoneId zoneOf(Parsing parsing) {
        return parsing.zone != null ? parsing.zone : parsing.inputZone != null ? parsing.inputZone : ZoneOffset.UTC;
    }

    private static @Nullable TimeBound iso(String text) {
        try {
            if (text.length() <= DATE_LENGTH) {
                return onWallClock(LocalDate.parse(text).atStartOfDay(), Period.SECONDS_PER_DAY);
            }
            int seconds = text.length() == MINUTE_LENGTH ? Period.SECONDS_PER_MINUTE : 1;
            return onWallClock(LocalDateTime.parse(text.replace(' ', 'T')), seconds);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static TimeBound onWallClock(LocalDateTime start, int seconds) {
        long first = start.toEpochSecond(ZoneOffset.UTC);
        return new TimeBound(first, first + seconds - 1, Query.NO_OFFSET);
    }

    /** Parses a stamp that was pasted from a log. One with no year is taken to be recent. */
    private static @Nullable TimeBound pasted(String text, TimeRules rules, Clock clock) {
        Source now = new Source("-", URI.create("stdin:-"), 0, clock.millis());
        Field field = new Field();
        field.value.set(Span.of(text));
        // With no offset of its own it is on the clock of the results, as 2025-03-10T14:05 is.
        LineTime time = Times.of(rules.withImpliedZone(null), field);
        time.begin(now);
        long first = time.seconds();
        int offset = time.offset() == LineTime.NO_OFFSET ? Query.NO_OFFSET : time.offset();
        return first == LineTime.NO_TIME ? null : new TimeBound(first, first + secondsNamedBy(text) - 1, offset);
    }

    private static int secondsNamedBy(String stamp) {
        // A clock with its seconds, an epoch, or 20250310T140509.
        if (stamp.matches("(.*\\D)?\\d\\d?:\\d\\d:\\d\\d.*|.*\\d{9}.*|.*\\d[T ]\\d{6}.*")) {
            return 1;
        }
        return stamp.matches(".*(:|\\dT\\d).*") ? Period.SECONDS_PER_MINUTE : Period.SECONDS_PER_DAY;
    }
}
