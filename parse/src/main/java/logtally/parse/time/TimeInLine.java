package logtally.parse.time;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/**
 * The stamp that a line starts with, in any common form, or else its first CLF or ISO 8601 stamp. Those are found by
 * their first colon.
 */
final class TimeInLine implements LineTime {
    private static final int CLF_COLON = "10/Mar/2025".length();
    private static final int CLF_LAST_SLASH = "/2025".length();
    private static final int ISO_COLON = "2025-03-10T14".length();
    private static final int ISO_LAST_DASH = "-10T14".length();
    private static final int EPOCH_DIGITS = 10;
    /** A stamp at the start of a line has a colon within so many bytes, if it has any. */
    private static final int LEADING_REACH = "<165>[Wednesday, September 10th, 2025 at 14:".length();

    private final Field text;
    private final Span line = new Span();
    private final @Nullable String pattern;
    private final StampParser parser;
    private final WallClock clock;
    private final Cursor cursor = new Cursor();
    private final Stamp stamp = new Stamp();
    /** Where the stamp began that gave no time, or {@link Cursor#ABSENT} if the line had none. */
    private int stampStart;
    /** Whether the stamp that was parsed last began at the first byte of its line. */
    private boolean lastWasFirst;

    TimeInLine(TimeRules rules, Field text) {
        this.text = text;
        pattern = rules.pattern;
        parser = pattern == null ? new CommonStampParser(rules.order, true) : StampParser.of(pattern);
        clock = new WallClock(rules);
    }

    @Override
    public void begin(Source source) {
        clock.begin(source);
    }

    @Override
    public long seconds() {
        line.set(text.text());
        if (pattern != null) {
            return search();
        }
        // Nearly every line has its stamp where the last one did, and alike.
        int start = lastWasFirst ? line.from : startOfClfOrIso(Bytes.indexOf(line.bytes, line.from, line.to, ':'));
        boolean comesFirst = lastWasFirst || (start != Cursor.ABSENT && !startsWithLongNumber());
        long seconds = comesFirst ? likeLast(start, lastWasFirst) : NO_TIME;
        return seconds != NO_TIME ? seconds : find();
    }

    private boolean startsWithLongNumber() {
        int start = line.bytes[line.from] == '[' ? line.from + 1 : line.from;
        return Bytes.firstNonDigit(Bytes.word(line.bytes, start)) == 0;
    }

    private long find() {
        byte[] bytes = line.bytes;
        int from = line.from;
        int to = line.to;
        stampStart = Cursor.ABSENT;
        long seconds = startsWithLongNumber() ? leadingNumber() : NO_TIME;
        for (int colon = from; seconds == NO_TIME && stampStart == Cursor.ABSENT; ) {
            colon = Bytes.indexOf(bytes, colon + 1, to, ':');
            if (colon >= to) {
                break;
            }
            int start = startOfClfOrIso(colon);
            seconds = start == Cursor.ABSENT ? NO_TIME : stampAt(start, colon, false);
            if (seconds == NO_TIME && stampStart == Cursor.ABSENT && colon - from < LEADING_REACH) {
                seconds = leadingStamp(colon);
            }
        }
        return seconds;
    }

    private int startOfClfOrIso(int colon) {
        byte[] bytes = line.bytes;
        if (colon - line.from < CLF_COLON || colon == line.to) {
            return Cursor.ABSENT;
        }
        boolean clf = bytes[colon - CLF_LAST_SLASH] == '/';
        int start = colon - (clf ? CLF_COLON : ISO_COLON);
        boolean startsNumber = start == line.from || (start > line.from && !isDigit(bytes[start - 1]));
        return (clf || bytes[colon - ISO_LAST_DASH] == '-') && startsNumber && isDigit(bytes[start])
                ? start
                : Cursor.ABSENT;
    }

    /** An epoch with a fraction, as Squid writes it, or {@code 20250310140509}. Any other number may be an id. */
    private long leadingNumber() {
        int start = startOfText();
        int digits = cursor.digitsAhead();
        if (digits == EPOCH_DIGITS
                && cursor.peek(0) == '1'
                && cursor.peek(digits) == '.'
                && isDigit(cursor.peek(digits + 1))) {
            return clock.ofUtc(Epochs.seconds(line.bytes, start, start + digits));
        }
        boolean found = parser.read(cursor, stamp.clear()) && stamp.minuteAt != Cursor.ABSENT && stamp.isPossible();
        return found ? parsedAt(start) : NO_TIME;
    }

    private long leadingStamp(int colon) {
        byte[] bytes = line.bytes;
        if (!isDigit(bytes[colon - 1]) || !isDigit(bytes[colon + 1])) {
            return NO_TIME;
        }
        long seconds = stampAt(startOfText(), colon, true);
        if (seconds == NO_TIME && stampStart == Cursor.ABSENT && isAfterSlashedDate(colon)) {
            seconds = stampAt(colon - ISO_COLON, colon, false);
        }
        if (seconds == NO_TIME && stampStart == Cursor.ABSENT && isClockAt(colon - 2)) {
            // The line's own stamp is in an unknown form. A date further on is only part of its message.
            stampStart = line.from;
            stamp.clear();
        }
        return seconds;
    }

    /** As in {@code jvm 1 | 2025/03/10 14:05:09}. */
    private boolean isAfterSlashedDate(int colon) {
        int start = colon - ISO_COLON;
        return start > line.from
                && !isDigit(line.bytes[start - 1])
                && line.bytes[start + "2025".length()] == '/'
                && line.bytes[colon - ISO_LAST_DASH] == '/';
    }

    /** Puts the cursor past syslog's priority and any opening bracket or quote, and returns that place. */
    private int startOfText() {
        cursor.over(line.bytes, line.from, line.to);
        if (cursor.take('<')) {
            cursor.at += cursor.digitsAhead();
            cursor.take('>');
        }
        while (cursor.peek(0) == '[' || cursor.peek(0) == '"' || cursor.peek(0) == ' ') {
            cursor.at++;
        }
        return cursor.at;
    }

    /** Whether {@code 14:05:09} stands there as a word, and not as part of an address. */
    private boolean isClockAt(int start) {
        boolean startsWord = start == line.from
                || (start > line.from && (line.bytes[start - 1] == ' ' || line.bytes[start - 1] == '['));
        return startsWord
                && stamp.clear().readClock(cursor.over(line.bytes, start, line.to))
                && stamp.secondAt != Cursor.ABSENT
                && !isLetter(cursor.peek(0))
                && (cursor.peek(0) != ':' || cursor.peek(1) == ' ');
    }

    /** The time of a stamp that starts there and holds the colon. Sets {@link #stampStart} if one gives no time. */
    private long stampAt(int start, int colon, boolean mayLackYear) {
        long seconds = start + clock.lastLength() > colon ? likeLast(start, mayLackYear) : NO_TIME;
        if (seconds != NO_TIME) {
            return seconds;
        }
        if (!parser.read(cursor.over(line.bytes, start, line.to), stamp.clear()) || cursor.at <= colon) {
            return NO_TIME;
        }
        if (stamp.needsOrder && stamp.hasShortYear) { // Programs write 25/03/10 with the year at either end.
            stampStart = start;
            stamp.clear();
            return NO_TIME;
        }
        return parsedAt(start);
    }

    private long likeLast(int start, boolean mayLackYear) {
        int end = start + clock.lastLength();
        return end > start && end <= line.to && !ClockSuffix.mayGoOn(line.bytes, end, line.to, mayLackYear)
                ? clock.likeLast(line.bytes, start)
                : NO_TIME;
    }

    @Override
    public @Nullable String dateInNumbers() {
        return stampStart != Cursor.ABSENT && stamp.needsOrder ? written() : null;
    }

    /** The text of the stamp that was parsed last. */
    private String written() {
        return Printable.decode(line.bytes, stampStart, cursor.at);
    }

    /** Tries a pattern wherever that would not cut a word or a number in two. */
    private long search() {
        stampStart = Cursor.ABSENT;
        byte[] bytes = line.bytes;
        for (int start = line.from; start < line.to; start++) {
            boolean inside = start > line.from
                    && ((isDigit(bytes[start - 1]) && isDigit(bytes[start]))
                            || (isLetter(bytes[start - 1]) && isLetter(bytes[start])));
            if (!inside
                    && parser.read(cursor.over(bytes, start, line.to), stamp.clear())
                    && !(isDigit(bytes[cursor.at - 1]) && isDigit(cursor.peek(0)))) {
                return parsedAt(start);
            }
        }
        return NO_TIME;
    }

    private long parsedAt(int start) {
        stampStart = start;
        lastWasFirst = start == line.from;
        return clock.of(stamp, line.bytes, start, cursor.at);
    }

    @Override
    public int nanos() {
        return clock.nanos(line.bytes, line.from, line.to);
    }

    @Override
    public int offset() {
        return clock.offset();
    }

    @Override
    public String fault() {
        if (stampStart != Cursor.ABSENT) {
            String shown = "the time '" + Printable.excerpt(line.bytes, stampStart, cursor.at) + "' ";
            if (stamp.day == Cursor.ABSENT) {
                return shown + "is in no known form; give --time-format";
            }
            return shown + (stamp.month == Cursor.ABSENT ? NumericDates.fault(written()) : clock.fault(stamp));
        }
        return pattern == null
                ? "no time like 10/Mar/2025:10:00:01 +0000 or 2025-03-10T10:00:01; give --time-field or --time-format"
                : "no time that fits --time-format '" + Printable.of(pattern) + "'";
    }
}
