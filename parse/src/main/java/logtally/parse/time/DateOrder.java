package logtally.parse.time;

import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Source;

/** Which of the first two numbers in {@code 10/03/2025} is the day. */
enum DateOrder {
    UNKNOWN(""),
    DAY_FIRST("dmy"),
    MONTH_FIRST("mdy");

    final String details;

    DateOrder(String details) {
        this.details = details;
    }

    static DateOrder of(String details) {
        return details.isEmpty() ? UNKNOWN : details.equals(DAY_FIRST.details) ? DAY_FIRST : MONTH_FIRST;
    }

    /** Sets the day and the month. The month is absent if it depends on an order that is unknown. */
    void assign(int first, int second, Stamp stamp) {
        stamp.needsOrder = true;
        boolean dayFirst = this == UNKNOWN ? first > Stamp.MONTHS : this == DAY_FIRST;
        stamp.day = dayFirst ? first : second;
        stamp.month = dayFirst ? second : first;
        if (this == UNKNOWN && stamp.day <= Stamp.MONTHS && first != second) {
            stamp.month = Cursor.ABSENT;
        }
    }

    /** The one order that these values allow; {@link #UNKNOWN} if none of them needs an order. */
    static DateOrder settle(Source source, List<String> values) {
        return settle(
                source, values, new CommonStampParser(DAY_FIRST, false), new CommonStampParser(MONTH_FIRST, false));
    }

    static DateOrder settle(Source source, List<String> values, StampParser dayFirst, StampParser monthFirst) {
        String onlyDayFirst = null;
        String onlyMonthFirst = null;
        String either = null;
        for (String value : values) {
            boolean byDay = isOrderedDate(dayFirst, value);
            boolean byMonth = isOrderedDate(monthFirst, value);
            if (byDay && byMonth) {
                either = either == null ? value : either;
            } else if (byDay) {
                onlyDayFirst = value;
            } else if (byMonth) {
                onlyMonthFirst = value;
            }
        }
        if (onlyDayFirst != null && onlyMonthFirst != null) {
            throw Failure.usage(source + ": the day comes first in '" + Printable.of(onlyDayFirst)
                    + "' and the month in '" + Printable.of(onlyMonthFirst) + "'; say which is right with "
                    + options(onlyDayFirst));
        }
        if (onlyDayFirst != null || onlyMonthFirst != null) {
            return onlyDayFirst != null ? DAY_FIRST : MONTH_FIRST;
        }
        if (either != null) {
            throw Failure.usage(source + ": the first rows do not show whether the day or the month comes first in '"
                    + Printable.of(either) + "'; give " + options(either));
        }
        return UNKNOWN;
    }

    private static boolean isOrderedDate(StampParser parser, String value) {
        Stamp stamp = new Stamp();
        Span text = Span.of(value);
        return parser.readAll(new Cursor().over(text.bytes, text.from, text.to), stamp)
                && stamp.needsOrder
                && stamp.isPossible();
    }

    /** Why a date in an unsettled order is no time, as the end of a sentence about it. */
    static String fault(String value) {
        return "does not show whether the day or the month comes first; give " + options(value);
    }

    /** The two options that would read a value, ready to paste. */
    private static String options(String value) {
        String date = value.replaceAll("[\\[\\]]", "").strip();
        String weekday = date.replaceFirst("\\d.*", "")
                .replaceFirst("[A-Za-z]{4,}", "EEEE")
                .replaceFirst("\\b\\w{3}\\b", "EEE");
        String rest = date.replaceFirst("^\\D*\\d+\\D+\\d+", "")
                .replaceFirst("^(.)\\d{4}", "$1yyyy")
                .replaceFirst("^([^ T])\\d{2}", "$1yy")
                .replaceFirst("(?<=yy\\W{0,2})(T|at)", "'$1'")
                .replaceFirst("\\d\\d?:\\d\\d", date.matches(".*[AaPp][Mm]\\b.*") ? "h:mm" : "H:mm")
                .replaceFirst("(?<=mm):\\d\\d", ":ss")
                .replaceFirst("(?<=ss[.,:])\\d+", "SSS")
                .replaceFirst("[AaPp][Mm]\\b", "a")
                .replaceFirst("(?<= )[A-Z]{3,5}$", "z")
                .replaceFirst("(Z|[+-]\\d\\d:?\\d\\d)$", "X");
        String separator = date.replaceFirst("^\\D*\\d+", "").substring(0, 1);
        String quote = rest.contains("'") ? "\"" : "'";
        return Printable.of("--time-format " + quote + weekday + "d" + separator + "M" + rest + quote + " or " + quote
                + weekday + "M" + separator + "d" + rest + quote);
    }
}
