package logtally.parse.time;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.time.Cursor.ABSENT;

import logtally.parse.spi.DateOrder;

/**
 * The stamps that open the lines of application logs: the common ones that have a clock, and some that only programs
 * write. A clock alone is a stamp too, which names no day.
 */
final class LogStampParser implements StampParser {
    private static final int YEAR_DIGITS = 4;
    private static final int SHORT_DATE_DIGITS = 6;
    private static final int COMPACT_DATE_DIGITS = 8;
    private static final int FEWEST_MILLISECOND_DIGITS = 3;

    private final DateOrder order;
    private final StampParser common;
    private final ClockSuffix suffix = new ClockSuffix(true);

    LogStampParser(DateOrder order) {
        this.order = order;
        common = new CommonStampParser(order, true);
    }

    @Override
    public boolean read(Cursor text, Stamp stamp) {
        int start = text.at;
        if (common.read(text, stamp) && stamp.minuteAt != ABSENT && !goesOnAfterColon(text, stamp)) {
            return true;
        }
        if (goesOnAfterColon(text, stamp)) {
            return readRestOfClock(text, stamp);
        }
        text.at = start;
        stamp.clear();
        switch (text.digitsAhead()) {
            case 1:
            case 2:
                return readShortDateIfAny(text, stamp) && readPlainClock(text, stamp);
            case SHORT_DATE_DIGITS: // 250310, whose year could be at either end.
                text.at += SHORT_DATE_DIGITS;
                stamp.needsOrder = stamp.hasShortYear = true;
                return text.take(' ') && readPlainClock(text, stamp);
            case YEAR_DIGITS:
            case COMPACT_DATE_DIGITS:
                return readYearFirst(text, stamp) && skipToClock(text) && readLooseClock(text, stamp);
            default:
                return false;
        }
    }

    /** As in {@code 14:05:09:123}. */
    private static boolean goesOnAfterColon(Cursor text, Stamp stamp) {
        return stamp.secondAt != ABSENT
                && text.at == stamp.secondAt + 2
                && text.peek(0) == ':'
                && isDigit(text.peek(1));
    }

    /** {@code 03-10 }, with no year; or {@code 25-03-10 }, whose year could be at either end. */
    private boolean readShortDateIfAny(Cursor text, Stamp stamp) {
        int separator = text.peek(2);
        if (!CommonStampParser.isDateSeparator(separator)) {
            return true;
        }
        int first = text.number(2, 2);
        int second = text.take(separator) ? text.number(2, 2) : ABSENT;
        if (first == ABSENT || second == ABSENT) {
            return false;
        }
        NumericDates.assign(order, first, second, stamp);
        stamp.hasShortYear = text.take(separator);
        return (!stamp.hasShortYear || text.number(2, 2) != ABSENT) && (text.take(' ') || text.take('T'));
    }

    private boolean readPlainClock(Cursor text, Stamp stamp) {
        boolean read = stamp.readHour(text, 1)
                && text.take(':')
                && stamp.readMinute(text, 2)
                && text.take(':')
                && stamp.readSecond(text, 2);
        // More pairs after colons make an address, such as 00:11:22:33:44:55.
        int end = text.at;
        boolean isAddress = text.take(':') && text.digitsAhead() < FEWEST_MILLISECOND_DIGITS && text.peek(2) == ':';
        text.at = end;
        return read && !isAddress && readRestOfClock(text, stamp);
    }

    /** {@code 20250310}, {@code 2025-03-10}, {@code 2025 Mar 10}. */
    private static boolean readYearFirst(Cursor text, Stamp stamp) {
        stamp.year = text.number(YEAR_DIGITS, YEAR_DIGITS);
        int separator = text.peek(0);
        if (isDigit(separator)) {
            stamp.month = text.number(2, 2);
        } else if (text.take(' ')) {
            stamp.month = text.monthName();
            text.skipSpaces();
        } else if (CommonStampParser.isDateSeparator(separator) && text.take(separator)) {
            int month = text.number(2, 2);
            stamp.month = text.take(separator) ? month : ABSENT;
        }
        stamp.day = text.number(1, 2);
        return CommonStampParser.isRecent(stamp.year) && stamp.month != ABSENT && stamp.day != ABSENT;
    }

    private static boolean skipToClock(Cursor text) {
        int start = text.at;
        text.take(' ');
        if (text.take('-') || text.take('|') || text.take('_') || text.take('T') || text.take(',')) {
            text.take(' ');
        }
        return text.at > start;
    }

    /** {@code 14.05.09}, {@code 14-05-09}, {@code 14:5:9}. Only colons make a clock of single digits. */
    private boolean readLooseClock(Cursor text, Stamp stamp) {
        int separator = text.peek(isDigit(text.peek(1)) ? 2 : 1);
        int fewest = separator == ':' ? 1 : 2;
        return (separator == ':' || separator == '.' || separator == '-')
                && stamp.readHour(text, fewest)
                && text.take(separator)
                && stamp.readMinute(text, fewest)
                && text.take(separator)
                && stamp.readSecond(text, fewest)
                && readRestOfClock(text, stamp)
                // Four numbers with dots are an address.
                && (separator != '.'
                        || stamp.fractionFrom == ABSENT
                        || stamp.fractionTo - stamp.fractionFrom >= FEWEST_MILLISECOND_DIGITS);
    }

    private boolean readRestOfClock(Cursor text, Stamp stamp) {
        int next = text.peek(0);
        if ((next == '.' || next == ',' || next == ':') && isDigit(text.peek(1))) {
            text.at++;
            stamp.readFraction(text);
        }
        if (isDigit(text.peek(0))) {
            return false;
        }
        suffix.read(text, stamp);
        return true;
    }
}
