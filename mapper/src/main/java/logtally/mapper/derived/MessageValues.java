package logtally.mapper.derived;

import logtally.parse.text.Values;

/** Tells the parts of a message that vary from its fixed words. Each {@code endOf} returns its start if it finds none. */
final class MessageValues {
    /** So many hex digits are an id even if all are letters. */
    private static final int LONG_HEX = 8;

    private static final int LONGEST_IPV6 = 45;
    private static final int MAC_COLONS = 5;
    private static final int MOST_DIGITS_IN_NAME = 2;
    private static final int SHORTEST_LAST_WORD = 5;
    private static final int CALENDAR_LETTERS = 3;
    private static final String CALENDAR = "MonTueWedThuFriSatSunJanFebMarAprMayJunJulAugSepOctNovDec";

    private static final Words UNITS =
            new Words("b kb mb gb tb kib mib gib tib byte bytes ns ms s sec secs second seconds"
                    + " msec millis milliseconds min mins minute minutes h hour hours day days");

    private static final int DIGIT = 1;
    private static final int HEX_LETTER = 2;
    private static final int OTHER_LETTER = 4;
    private static final byte[] KINDS = new byte[256];

    static {
        for (int c = 0; c < KINDS.length; c++) {
            int ofLetter = (c | 0x20) <= 'f' ? HEX_LETTER : OTHER_LETTER;
            KINDS[c] = (byte) (Values.isDigit(c) ? DIGIT : Values.isLetter(c) ? ofLetter : 0);
        }
    }

    private MessageValues() {}

    static boolean isAlphanumeric(byte c) {
        return KINDS[c & 0xFF] != 0;
    }

    /** A bit for a letter or a digit, or 0. */
    static int kindOf(byte c) {
        return KINDS[c & 0xFF];
    }

    /** Whether a run of letters and digits, of these {@link #kindOf kinds}, is or starts a number, an id or a date. */
    static boolean isValue(int kinds, byte[] bytes, int from, int end, int to) {
        if ((kinds & DIGIT) != 0) {
            return !isClassName(bytes, from, end);
        }
        if (kinds == HEX_LETTER && end - from >= LONG_HEX) {
            return true;
        }
        return end - from == CALENDAR_LETTERS && bytes[from] <= 'Z' && startsDate(bytes, from, to);
    }

    /** Whether a word with digits names a class, as {@code AmazonS3Exception} does, and so is no value. */
    private static boolean isClassName(byte[] bytes, int from, int to) {
        int last = to - 1;
        while (last > from && bytes[last] >= 'a') {
            last--;
        }
        if (!isCapital(bytes[from]) || !isCapital(bytes[last]) || to - last < SHORTEST_LAST_WORD) {
            return false;
        }
        int digits = 0;
        for (int at = from; at < last; at++) {
            digits += KINDS[bytes[at]] & DIGIT;
        }
        return digits <= MOST_DIGITS_IN_NAME;
    }

    static boolean isCapital(byte c) {
        return c >= 'A' && c <= 'Z';
    }

    /** A month or a weekday with a number soon after it, as in {@code Fri Jun  7} and {@code Mar/2025}. */
    private static boolean startsDate(byte[] bytes, int from, int to) {
        boolean named = false;
        for (int at = 0; at < CALENDAR.length(); at += CALENDAR_LETTERS) {
            named |= CALENDAR.charAt(at) == bytes[from]
                    && CALENDAR.charAt(at + 1) == bytes[from + 1]
                    && CALENDAR.charAt(at + 2) == bytes[from + 2];
        }
        for (int at = from; named && at < Math.min(to, from + "Fri Jun  7".length()); at++) {
            if (Values.isDigit(bytes[at])) {
                return true;
            }
        }
        return false;
    }

    /** Takes in a unit of size or time that follows a number after a space. */
    static int endOfUnit(byte[] bytes, int from, int to) {
        int end = from + 1 < to && bytes[from] == ' ' ? endOfCompound(bytes, from + 1, to) : from;
        return end > from + 1 && UNITS.has(bytes, from + 1, end) && (end == to || bytes[end] != '=') ? end : from;
    }

    /** The end of the value after {@code name=}: a space or a separator, unless that is inside the value's own brackets. */
    static int endOfPairValue(byte[] bytes, int from, int to) {
        int depth = 0;
        for (int at = from; at < to; at++) {
            depth += "([{".indexOf(bytes[at]) >= 0 ? 1 : ")]}".indexOf(bytes[at]) >= 0 ? -1 : 0;
            if (depth < 0 || (depth == 0 && " \t,;".indexOf(bytes[at]) >= 0)) {
                return at;
            }
        }
        return to;
    }

    /** What hyphens and underscores join to a value is part of it, as in a UUID or a pod's name. */
    static int endOfCompound(byte[] bytes, int from, int to) {
        int end = from;
        for (int at = from; at < to && (isAlphanumeric(bytes[at]) || bytes[at] == '-' || bytes[at] == '_'); at++) {
            end = isAlphanumeric(bytes[at]) ? at + 1 : end;
        }
        return end;
    }

    /** The end of a URL, an IPv6 address or a MAC address, given its first colon. */
    static int endOfAddress(byte[] bytes, int from, int colon, int to) {
        if (colon + 2 >= to || bytes[colon + 1] != '/' || bytes[colon + 2] != '/') {
            return endOfColonHex(bytes, from, to);
        }
        int end = colon + "://".length();
        while (end < to && (bytes[end] & 0xFF) > ' ' && "\"'<>".indexOf(bytes[end]) < 0) {
            end++;
        }
        while (".,:;)]".indexOf(bytes[end - 1]) >= 0) {
            end--;
        }
        return end;
    }

    /** The end of an IPv6 address or a MAC address. */
    static int endOfColonHex(byte[] bytes, int from, int to) {
        int colons = 0;
        int kinds = 0;
        int end = from;
        for (; end < Math.min(to, from + LONGEST_IPV6); end++) {
            int kind = KINDS[bytes[end] & 0xFF];
            if (kind == OTHER_LETTER) {
                return from;
            }
            if (kind == 0 && bytes[end] != ':') {
                break;
            }
            kinds |= kind;
            colons += kind == 0 ? 1 : 0;
        }
        boolean endsClause = colons > 1 && bytes[end - 1] == ':' && bytes[end - 2] != ':';
        colons -= endsClause ? 1 : 0;
        boolean isAddress = (kinds & DIGIT) != 0 ? colons > 1 : kinds != 0 && colons >= MAC_COLONS;
        return !isAddress ? from : endsClause ? end - 1 : end;
    }

    static boolean isInMailbox(byte c) {
        return isAlphanumeric(c) || c == '.' || c == '_' || c == '-' || c == '+';
    }

    /** The end of a name with a dot in it. */
    static int endOfDomain(byte[] bytes, int from, int to) {
        int first = endOfCompound(bytes, from, to);
        int end = first;
        while (end > from && end + 1 < to && bytes[end] == '.' && isAlphanumeric(bytes[end + 1])) {
            end = endOfCompound(bytes, end + 1, to);
        }
        return end == first ? from : end;
    }

    /** The quote that closes the one at {@code open}, or {@code to}. An apostrophe inside a word closes nothing, and a backtick may be closed by one, as GNU did. */
    static int closingQuote(byte[] bytes, int open, int to) {
        if (bytes[open] == '<') {
            return Values.find(bytes, open, to, '>');
        }
        for (int at = open + 1; at < to; at += bytes[at] == '\\' && bytes[open] == '"' ? 2 : 1) {
            boolean isQuote = bytes[at] == bytes[open] || (bytes[open] == '`' && bytes[at] == '\'');
            if (isQuote && (bytes[at] == '"' || at + 1 == to || !isAlphanumeric(bytes[at + 1]))) {
                return at;
            }
        }
        return to;
    }
}
