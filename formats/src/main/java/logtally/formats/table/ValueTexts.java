package logtally.formats.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.time.LocalDate;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Values;

/** Spells typed values as the pipeline's texts, and as JSON. For one thread. */
public final class ValueTexts {
    /** As an offset: an instant, written with a Z. */
    public static final int UTC = Integer.MAX_VALUE;
    /** As a number of places: as many as the fraction needs. */
    public static final int SHORTEST = -1;

    static final byte[] NULL = "null".getBytes(US_ASCII);
    static final int NANO_PLACES = 9;
    static final long NANOS_PER_SECOND = 1_000_000_000;

    private static final byte[] CONTROL = "\\u00".getBytes(US_ASCII);
    private static final long QUOTES = Bytes.repeated('"');
    private static final long BACKSLASHES = Bytes.repeated('\\');
    private static final long SPACES = Bytes.repeated(' ');
    private static final int SECONDS_PER_MINUTE = 60;

    private long lastDay = Long.MIN_VALUE;
    private byte[] lastDate = {};

    void appendDate(long day, ByteBuilder out) {
        if (day != lastDay) {
            lastDay = day;
            // Some writers have a largest number for "never", which is past any date.
            long possible = Math.max(LocalDate.MIN.toEpochDay(), Math.min(day, LocalDate.MAX.toEpochDay()));
            lastDate = LocalDate.ofEpochDay(possible).toString().getBytes(US_ASCII);
        }
        out.append(lastDate);
    }

    /** ISO 8601, of seconds since 1970 on a clock that has this offset, {@link #UTC} or {@link LineTime#NO_OFFSET}. */
    public void appendTime(long seconds, long nanos, int places, int offset, ByteBuilder out) {
        appendDate(Math.floorDiv(seconds, Period.SECONDS_PER_DAY), out);
        int clock = Math.floorMod(seconds, Period.SECONDS_PER_DAY);
        appendPair('T', clock / Period.SECONDS_PER_HOUR, out);
        appendPair(':', clock % Period.SECONDS_PER_HOUR / SECONDS_PER_MINUTE, out);
        appendPair(':', clock % SECONDS_PER_MINUTE, out);
        if (nanos > 0 || places > 0) {
            appendFraction(nanos, places, out);
        }
        if (offset == UTC) {
            out.appendByte('Z');
        } else if (offset != LineTime.NO_OFFSET) {
            appendPair(offset < 0 ? '-' : '+', Math.abs(offset) / Period.SECONDS_PER_HOUR, out);
            appendPair(':', Math.abs(offset) % Period.SECONDS_PER_HOUR / SECONDS_PER_MINUTE, out);
        }
    }

    private static void appendPair(char separator, int value, ByteBuilder out) {
        out.appendByte(separator).appendByte('0' + value / 10).appendByte('0' + value % 10);
    }

    /** With leading zeros: the 1 that adding a second puts in front becomes the point. */
    private static void appendFraction(long nanos, int places, ByteBuilder out) {
        int point = out.length();
        byte[] bytes = out.appendDecimal(NANOS_PER_SECOND + nanos).bytes();
        bytes[point] = '.';
        int end = point + 1 + (places == SHORTEST ? NANO_PLACES : places);
        while (places == SHORTEST && bytes[end - 1] == '0') {
            end--;
        }
        out.setLength(end);
    }

    /** As JSON writes it, and with no exponent unless it is tiny or huge. */
    public static String ofDouble(String fromJava) {
        int exponent = fromJava.indexOf('E');
        boolean isModest = exponent >= 0 && Math.abs(Integer.parseInt(fromJava.substring(exponent + 1))) <= 20;
        String plain = isModest ? Decimal.format(new BigDecimal(fromJava)) : fromJava;
        return plain.endsWith(".0") ? plain.substring(0, plain.length() - ".0".length()) : plain;
    }

    /** Whether JSON allows it as a number with no exponent. */
    public static boolean isJsonNumber(byte[] text, int from, int to) {
        int first = from < to && text[from] == '-' ? from + 1 : from;
        int point = Values.skipDigits(text, first, to);
        boolean hasFraction = point + 1 < to && text[point] == '.' && Values.skipDigits(text, point + 1, to) == to;
        return point > first && (text[first] != '0' || point == first + 1) && (point == to || hasFraction);
    }

    /** Bytes over 127 stay as they are, whether or not they are UTF-8. The text has slack after it. */
    public static void appendQuoted(byte[] text, int from, int to, ByteBuilder into) {
        into.appendByte('"');
        int copied = from;
        int next = from;
        while (next < to) {
            long word = Bytes.word(text, next);
            long marks = Bytes.firstMatch(word, QUOTES)
                    | Bytes.firstMatch(word, BACKSLASHES)
                    | Bytes.firstBelow(word, SPACES);
            next += Bytes.firstMarked(marks);
            if (marks != 0 && next < to) {
                appendEscape(text[next], into.append(text, copied, next));
                copied = ++next;
            }
        }
        into.append(text, copied, to).appendByte('"');
    }

    private static void appendEscape(byte b, ByteBuilder into) {
        if (b >= ' ') {
            into.appendByte('\\').appendByte(b);
        } else {
            into.append(CONTROL).appendByte('0' + (b >> 4)).appendByte(Character.forDigit(b & 0xF, 16));
        }
    }

    public static byte[] quoted(String name) {
        Span text = Span.of(name);
        ByteBuilder json = new ByteBuilder();
        appendQuoted(text.bytes, text.from, text.to, json);
        return json.toArray();
    }
}
