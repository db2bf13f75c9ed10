package logtally.parse.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/** Finds the parts of one syslog line after another. Each step returns the place after its part, or {@link #FAILED}. */
final class SyslogLine {
    enum Part {
        TIME,
        HOST,
        PROGRAM,
        PID,
        MESSAGE,
        MSGID,
        STRUCTURED_DATA,
        PRIORITY,
        /** How many messages a daemon has folded into the line. */
        REPEATS
    }

    private static final int FAILED = -1;
    private static final int HIGHEST_PRIORITY = 191;
    private static final Part[] RFC_5424_WORDS = {Part.HOST, Part.PROGRAM, Part.PID, Part.MSGID};
    private static final byte[] MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec".getBytes(UTF_8);
    private static final int MONTH_BYTES = 3;

    private static final byte[] LAST = "last ".getBytes(UTF_8);
    private static final byte[] REPEATED = "message repeated ".getBytes(UTF_8);
    private static final byte[] TIMES = " times".getBytes(UTF_8);
    private static final byte[] TIMES_AND_MESSAGE = " times: [".getBytes(UTF_8);

    /** How CEF and LEEF start, and the pairs of Fortinet's, Sophos's and SonicWall's firewalls. */
    private static final byte[][] EVENT_OPENINGS =
            utf8("CEF:", "LEEF:", "date=", "logver=", "device=\"", "device_name=", "id=firewall");

    private final int[] bounds = new int[2 * Part.values().length];
    private byte[] bytes = new byte[Bytes.SLACK];
    private int to;
    private int priority;
    private String expected = "";
    private int failedAt;

    private static byte[][] utf8(String... texts) {
        byte[][] encoded = new byte[texts.length][];
        for (int index = 0; index < texts.length; index++) {
            encoded[index] = texts[index].getBytes(UTF_8);
        }
        return encoded;
    }

    Span get(Part part, Span into) {
        return Values.set(into, bytes, bounds[indexOf(part)], bounds[indexOf(part) + 1]);
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into this object's own array.
    private static int indexOf(Part part) {
        return 2 * part.ordinal();
    }

    /** Negative if the line has none. */
    int priority() {
        return priority;
    }

    String fault() {
        return "expected " + expected + ", found " + Values.found(bytes, failedAt, to);
    }

    boolean read(byte[] line, int from, int end) {
        bytes = line;
        to = end;
        priority = -1;
        Arrays.fill(bounds, 0);
        int at = is(from, '<') ? readPriority(from + 1) : from;
        if (at == FAILED) {
            return false;
        }
        boolean versioned = priority >= 0 && is(at, '1') && is(at + 1, ' ');
        int message = versioned ? readRfc5424(at + 2) : readRfc3164(at);
        if (message == FAILED) {
            return false;
        }
        set(Part.MESSAGE, Math.min(message, to), to);
        int last = Values.trimSpaces(bytes, from, to) - 1;
        if (bytes[last] == ']' || bytes[last] == 's') {
            to = last + 1;
            unfold(Values.skipSpaces(bytes, Math.min(message, to), to));
        }
        return true;
    }

    /** rsyslog writes {@code message repeated 5 times: [ text]}, and older daemons {@code last message repeated 5 times}. */
    private void unfold(int message) {
        boolean ofLast = Values.startsWith(bytes, message, to, LAST);
        int digits = message + (ofLast ? LAST.length : 0) + REPEATED.length;
        if (!Values.startsWith(bytes, digits - REPEATED.length, to, REPEATED)) {
            return;
        }
        int end = Values.skipDigits(bytes, digits, to);
        if (end > digits && Values.startsWith(bytes, end, to, ofLast ? TIMES : TIMES_AND_MESSAGE)) {
            set(Part.REPEATS, digits, end);
            if (!ofLast) {
                set(Part.MESSAGE, Values.skipSpaces(bytes, end + TIMES_AND_MESSAGE.length, to - 1), to - 1);
            }
        }
    }

    private int readPriority(int from) {
        int at = from;
        priority = 0;
        for (; at < to && Values.isDigit(bytes[at]) && priority <= HIGHEST_PRIORITY; at++) {
            priority = 10 * priority + bytes[at] - '0';
        }
        return at > from && priority <= HIGHEST_PRIORITY && is(at, '>')
                ? set(Part.PRIORITY, from, at) + 1
                : fail("a priority from 0 to 191 and then '>'", from);
    }

    private int readRfc5424(int from) {
        int at = is(from, '-') ? from + 1 : endOfIsoTime(from);
        if (at == FAILED || !is(at, ' ')) {
            return fail("a time such as 2025-03-10T10:00:01Z", from);
        }
        set(Part.TIME, from, at);
        for (Part part : RFC_5424_WORDS) {
            int start = at + 1;
            at = set(part, start, endOfWord(start));
            if (at == start || at == to) {
                return fail("host, program, pid, msgid and structured data", start);
            }
        }
        int end = endOfStructuredData(at + 1);
        if (end == at + 1 || (end < to && !is(end, ' ')) || end > to) {
            return fail("structured data in brackets, or a dash", at + 1);
        }
        return Lines.startOfText(bytes, set(Part.STRUCTURED_DATA, at + 1, end) + 1, to);
    }

    /** Past the line's end if a bracket is not closed. */
    private int endOfStructuredData(int from) {
        int at = from;
        while (is(at, '[')) {
            while (at < to && bytes[at] != ']') {
                at = (bytes[at] == '"' ? Escapes.closingQuote(bytes, at + 1, to) : at) + 1;
            }
            at++;
        }
        return is(from, '-') ? from + 1 : at;
    }

    private int readRfc3164(int from) {
        int timeEnd = from < to && Values.isDigit(bytes[from]) ? endOfIsoTime(from) : endOfYearlessTime(from);
        if (timeEnd == FAILED || !is(timeEnd, ' ')) {
            return fail("a time such as 'Mar 10 10:00:01' or 2025-03-10T10:00:01Z, and then the host", from);
        }
        int host = set(Part.TIME, from, timeEnd) + 1;
        int hostEnd = endOfWord(host);
        if (hostEnd == host) {
            return fail("the host", host);
        }
        // A program on the same machine sends no host. An IPv6 address may end in two colons, but not in one.
        boolean hostless = (bytes[hostEnd - 1] == ':' && bytes[hostEnd - 2] != ':') || startsEvent(host);
        return readTag(hostless ? host : Values.skipSpaces(bytes, set(Part.HOST, host, hostEnd), to));
    }

    /** Reads {@code program:} or {@code program[pid]:}, if one stands there. */
    private int readTag(int from) {
        if (startsEvent(from)) {
            return from;
        }
        int wordEnd = endOfWord(from);
        int bracket = Values.find(bytes, from, wordEnd, '[');
        int close = Values.find(bytes, bracket, wordEnd, ']');
        int end;
        if (bracket > from && close < wordEnd) {
            set(Part.PROGRAM, from, bracket);
            end = set(Part.PID, bracket + 1, close) + (is(close + 1, ':') ? 2 : 1);
        } else if (wordEnd - from > 1 && bytes[wordEnd - 1] == ':') {
            end = set(Part.PROGRAM, from, wordEnd - 1) + 1;
        } else {
            return from;
        }
        return is(end, ' ') ? end + 1 : end;
    }

    /** Whether the message is an event of CEF or LEEF, or a firewall's pairs, which devices send with no program. */
    boolean holdsEvent() {
        return startsEvent(bounds[indexOf(Part.MESSAGE)]);
    }

    private boolean startsEvent(int at) {
        for (byte[] opening : EVENT_OPENINGS) {
            if (is(at, opening[0]) && Values.startsWith(bytes, at, to, opening)) {
                return true;
            }
        }
        return false;
    }

    private int endOfIsoTime(int from) {
        return fits(from, "9999-99-99T99:99:99") ? endOfWord(from) : FAILED;
    }

    private int endOfYearlessTime(int from) {
        if (!isMonth(from) || !is(from + MONTH_BYTES, ' ')) {
            return FAILED;
        }
        int day = Values.skipSpaces(bytes, from + MONTH_BYTES, to);
        int dayEnd = Values.skipDigits(bytes, day, to);
        int clock = fits(dayEnd, " 9999 ") ? dayEnd + " 9999".length() : dayEnd; // Some routers add the year.
        return dayEnd > day && fits(clock, " 99:99:99") ? endOfWord(clock + 1) : FAILED;
    }

    private boolean isMonth(int at) {
        for (int month = 0; month < MONTHS.length; month += MONTH_BYTES) {
            if (is(at, MONTHS[month]) && is(at + 1, MONTHS[month + 1]) && is(at + 2, MONTHS[month + 2])) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text there has the shape, in which 9 stands for any digit. */
    private boolean fits(int from, String shape) {
        if (to - from < shape.length()) {
            return false;
        }
        for (int index = 0; index < shape.length(); index++) {
            char wanted = shape.charAt(index);
            if (wanted == '9' ? !Values.isDigit(bytes[from + index]) : bytes[from + index] != wanted) {
                return false;
            }
        }
        return true;
    }

    private int endOfWord(int from) {
        return Values.find(bytes, from, to, ' ');
    }

    private boolean is(int at, int wanted) {
        return at < to && bytes[at] == wanted;
    }

    private int set(Part part, int from, int end) {
        bounds[indexOf(part)] = from;
        bounds[indexOf(part) + 1] = end;
        return end;
    }

    private int fail(String what, int at) {
        expected = what;
        failedAt = at;
        return FAILED;
    }
}
