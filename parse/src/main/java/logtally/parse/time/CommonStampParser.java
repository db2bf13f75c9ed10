package logtally.parse.time;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;
import static logtally.parse.time.Cursor.ABSENT;

import logtally.parse.spi.DateOrder;

/** The dates and times that servers, libraries and spreadsheets write, told apart by how they begin. */
final class CommonStampParser implements StampParser {
    private static final int YEAR_DIGITS = 4;
    private static final int COMPACT_DATE_DIGITS = 8;
    private static final int COMPACT_STAMP_DIGITS = 14;
    /** As in POSIX, 69 is 1969 and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private final DateOrder order;
    private final boolean inLine;
    private final ClockSuffix suffix;

    /** {@code inLine} says that other text may follow the stamp. */
    CommonStampParser(DateOrder order, boolean inLine) {
        this.order = order;
        this.inLine = inLine;
        suffix = new ClockSuffix(inLine);
    }

    @Override
    public boolean read(Cursor text, Stamp stamp) {
        if (isLetter(text.peek(0)) && text.takeWeekday()) {
            text.take(',');
            text.skipSpaces();
        }
        int digits = text.digitsAhead();
        switch (digits) {
            case 0:
                return readMonthNameFirst(text, stamp);
            case 1:
            case 2:
                return readYearLast(text, stamp);
            case YEAR_DIGITS:
                return readYearFirst(text, stamp) && readTimeIfAny(text, stamp);
            case COMPACT_DATE_DIGITS:
            case COMPACT_STAMP_DIGITS:
                return readCompact(text, stamp);
            default:
                return false;
        }
    }

    /** {@code 2025-03-10}, {@code 2025/3/10}, {@code 2025-Mar-10}. */
    private static boolean readYearFirst(Cursor text, Stamp stamp) {
        stamp.year = text.number(YEAR_DIGITS, YEAR_DIGITS);
        int separator = text.peek(0);
        if (stamp.year == ABSENT || !isDateSeparator(separator)) {
            return false;
        }
        text.at++;
        stamp.month = isDigit(text.peek(0)) ? text.number(1, 2) : text.monthName();
        stamp.day = text.take(separator) ? text.number(1, 2) : ABSENT;
        return stamp.month != ABSENT && stamp.day != ABSENT;
    }

    /** {@code 10/Mar/2025}, {@code 10-Mar-25}, {@code 10 March 2025}, {@code 10.03.2025}, {@code 3/10/25}. */
    private boolean readYearLast(Cursor text, Stamp stamp) {
        int first = text.number(1, 2);
        skipOrdinal(text);
        int separator = text.peek(0);
        if (!skipDateSeparator(text)) {
            return false;
        }
        if (!isDigit(text.peek(0))) {
            stamp.day = first;
            stamp.month = text.monthName();
            if (stamp.month == ABSENT || !skipDateSeparator(text)) {
                return false;
            }
            boolean lacksYear = separator == ' ' && text.digitsAhead() == 2 && text.peek(2) == ':'; // 10 Mar 14:05:09
            return lacksYear ? readTime(text, stamp) : readYear(text, stamp) && readTimeIfAny(text, stamp);
        }
        int second = text.number(1, 2);
        // 25-03-10 is as likely to begin with its year as to end with it.
        if (!isDateSeparator(separator)
                || !text.take(separator)
                || (separator == '-' && text.digitsAhead() != YEAR_DIGITS)) {
            return false;
        }
        NumericDates.assign(order, first, second, stamp);
        return readYear(text, stamp) && readTimeIfAny(text, stamp);
    }

    /** {@code Mar 10, 2025}; syslog's {@code Mar 10 14:05:00}; ctime's {@code Mar 10 14:05:00 2025}. */
    private boolean readMonthNameFirst(Cursor text, Stamp stamp) {
        stamp.month = text.monthName();
        if (stamp.month == ABSENT || !skipDateSeparator(text)) {
            return false;
        }
        stamp.day = text.number(1, 2);
        skipOrdinal(text);
        if (stamp.day == ABSENT || !skipDateSeparator(text)) {
            return false;
        }
        if (text.peek(1) != ':' && text.peek(2) != ':') {
            return readYear(text, stamp) && readTimeIfAny(text, stamp);
        }
        if (!readTime(text, stamp)) {
            return false;
        }
        readYearIfAny(text, stamp);
        return true;
    }

    private void readYearIfAny(Cursor text, Stamp stamp) {
        int end = text.at;
        boolean apart = inLine ? text.take(' ') : text.skipSpaces();
        int year = text.number(YEAR_DIGITS, YEAR_DIGITS);
        if (year != ABSENT && (!inLine || (apart && isRecent(year) && text.endsNumber()))) {
            stamp.year = year;
        } else {
            text.at = end;
        }
    }

    /** Tells a year from other numbers, where nothing else does. */
    static boolean isRecent(int year) {
        return year / 100 == 19 || year / 100 == 20;
    }

    /** {@code 20250310}, {@code 20250310140500}, {@code 20250310T140500Z}. */
    private boolean readCompact(Cursor text, Stamp stamp) {
        stamp.year = text.number(YEAR_DIGITS, YEAR_DIGITS);
        stamp.month = text.number(2, 2);
        stamp.day = text.number(2, 2);
        if (!isRecent(stamp.year)) {
            return false;
        }
        if (text.peek(3) == ':' || !(text.take('T') || isDigit(text.peek(0)))) {
            return readTimeIfAny(text, stamp);
        }
        boolean read = stamp.readHour(text, 2)
                && stamp.readMinute(text, 2)
                && stamp.readSecond(text, 2)
                && (!text.take('.') || stamp.readFraction(text));
        suffix.read(text, stamp);
        return read;
    }

    private static boolean readYear(Cursor text, Stamp stamp) {
        int digits = text.digitsAhead();
        if (digits != 2 && digits != YEAR_DIGITS) {
            return false;
        }
        int year = text.number(digits, digits);
        stamp.hasShortYear = digits != YEAR_DIGITS;
        stamp.year = digits == YEAR_DIGITS ? year : year + (year < FIRST_SHORT_YEAR ? 2000 : 1900);
        return true;
    }

    private boolean readTimeIfAny(Cursor text, Stamp stamp) {
        int endOfDate = text.at;
        if (!text.take(':') && !text.take('T') && !text.take('t') && !text.take('_')) {
            text.take(',');
            text.skipSpaces();
            if (text.take("at") || text.take('@')) {
                text.skipSpaces();
            }
        }
        if (text.at > endOfDate && isDigit(text.peek(0))) {
            return readTime(text, stamp);
        }
        text.at = endOfDate;
        return true;
    }

    private boolean readTime(Cursor text, Stamp stamp) {
        if (!stamp.readClock(text)) {
            return false;
        }
        suffix.read(text, stamp);
        return true;
    }

    static boolean isDateSeparator(int c) {
        return c == '-' || c == '/' || c == '.';
    }

    private static boolean skipDateSeparator(Cursor text) {
        int start = text.at;
        if (isDateSeparator(text.peek(0)) || text.peek(0) == ',') {
            text.at++;
        }
        text.skipSpaces();
        return text.at > start;
    }

    private static void skipOrdinal(Cursor text) {
        int first = text.peek(0);
        int second = text.peek(1);
        if ((first == 's' && second == 't')
                || ((first == 'n' || first == 'r') && second == 'd')
                || (first == 't' && second == 'h')) {
            text.at += 2;
        }
    }
}
