package logtally.parse.time;

import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.spi.DateOrder;

/** Dates such as {@code 10/03/2025}, whose day and month can be told apart only by a {@link DateOrder}. */
public final class NumericDates {
    private NumericDates() {}

    /** Sets the day and the month. The month is absent if it depends on an order that is unknown. */
    static void assign(DateOrder order, int first, int second, Stamp stamp) {
        stamp.needsOrder = true;
        boolean dayFirst = order == DateOrder.UNKNOWN ? first > Stamp.MONTHS : order == DateOrder.DAY_FIRST;
        stamp.day = dayFirst ? first : second;
        stamp.month = dayFirst ? second : first;
        if (order == DateOrder.UNKNOWN && stamp.day <= Stamp.MONTHS && first != second) {
            stamp.month = Cursor.ABSENT;
        }
    }

    /** The one order that these stamps allow; {@link DateOrder#UNKNOWN} if none needs one. Throws a usage error if they allow both, or neither. */
    public static DateOrder settle(Source source, List<String> values) {
        String onlyDayFirst = null;
        String onlyMonthFirst = null;
        String either = null;
        for (String value : values) {
            boolean byDay = fits(DateOrder.DAY_FIRST, value);
            boolean byMonth = fits(DateOrder.MONTH_FIRST, value);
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
            return onlyDayFirst != null ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
        }
        if (either != null) {
            throw Failure.usage(source + ": the first rows do not show whether the day or the month comes first in '"
                    + Printable.of(either) + "'; give " + options(either));
        }
        return DateOrder.UNKNOWN;
    }

    private static boolean fits(DateOrder order, String value) {
        return isOrderedDate(new CommonStampParser(order, false), value)
                || isOrderedDate(new LogStampParser(order), value);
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
