package logtally.mapper.dialect.json;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/** Finds where JSON's strings, numbers and words end. A negative result is {@code ~place} of the byte at fault. */
final class Tokens {
    /** Swaps a quote with the space, so that it and the control bytes are all that lies below {@code !}. */
    private static final long QUOTE_TO_SPACE = Bytes.repeated('"' ^ ' ');

    private static final long AFTER_SPACE = Bytes.repeated('!');
    private static final long BACKSLASHES = Bytes.repeated('\\');
    private static final long TRUE = wordOf("true");
    private static final long FALSE = wordOf("false");
    private static final long NULL = wordOf("null");
    private static final String ESCAPE_NAMES = "\"\\/bfnrt";
    private static final String ESCAPE_MEANINGS = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_ESCAPE = 6;
    private static final int BYTE_ESCAPE = 4;

    private Tokens() {}

    private static long wordOf(String text) {
        return Bytes.word(Span.of(text).bytes, 0);
    }

    static int skipSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] <= ' ' && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte c) {
        return c == ' ' || c == '\t' || c == '\r' || c == '\n';
    }

    /** The place after the string, number or word that starts at {@code from}. */
    static int endOfScalar(byte[] bytes, int from, int to) {
        if (from >= to) {
            return ~to;
        }
        byte first = bytes[from];
        if (first == '"') {
            return endOfString(bytes, from, to);
        }
        return first <= '9' ? endOfNumber(bytes, from, to) : endOfWord(bytes, from, to);
    }

    static int endOfString(byte[] bytes, int quote, int to) {
        int at = quote + 1;
        while (at < to) {
            long word = Bytes.word(bytes, at);
            long stops = (((word ^ QUOTE_TO_SPACE) - AFTER_SPACE) | ((word ^ BACKSLASHES) - Bytes.LOW_BITS))
                    & ~word
                    & Bytes.HIGH_BITS;
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Bytes.firstMarked(stops);
            if (at >= to) {
                break;
            }
            if (bytes[at] == '"') {
                return at + 1;
            }
            int length = bytes[at] == '\\' ? lengthOfEscape(bytes, at) : 0;
            if (length == 0) {
                return ~at;
            }
            at += length;
        }
        return ~to;
    }

    /** 0 if it is none. An escape that the line's end cuts is read on into the slack, and leaves its string open. */
    private static int lengthOfEscape(byte[] bytes, int backslash) {
        byte letter = bytes[backslash + 1];
        if (letter == 'u' || letter == 'x') {
            int length = letter == 'u' ? UNICODE_ESCAPE : BYTE_ESCAPE;
            return code(bytes, backslash, length) < 0 ? 0 : length;
        }
        return ESCAPE_NAMES.indexOf(letter) < 0 ? 0 : 2;
    }

    /** The number that an escape's hex digits spell; negative if they are not all hex. */
    private static int code(byte[] bytes, int backslash, int length) {
        int code = 0;
        for (int at = backslash + 2; at < backslash + length; at++) {
            code = code << 4 | Character.digit(bytes[at] & 0xFF, 16);
        }
        return code;
    }

    private static int endOfNumber(byte[] bytes, int from, int to) {
        int at = bytes[from] == '-' ? from + 1 : from;
        at = at < to && bytes[at] == '0' ? at + 1 : endOfDigits(bytes, at, to);
        if (at >= 0 && at < to && bytes[at] == '.') {
            at = endOfDigits(bytes, at + 1, to);
        }
        if (at >= 0 && at < to && (bytes[at] == 'e' || bytes[at] == 'E')) {
            boolean signed = at + 1 < to && (bytes[at + 1] == '+' || bytes[at + 1] == '-');
            at = endOfDigits(bytes, at + (signed ? 2 : 1), to);
        }
        return at;
    }

    private static int endOfDigits(byte[] bytes, int from, int to) {
        int at = from;
        for (int digits = Long.BYTES; digits == Long.BYTES && at < to; at += digits) {
            digits = Bytes.firstMarked(Bytes.firstNonDigit(Bytes.word(bytes, at)));
        }
        return at > from ? Math.min(at, to) : ~from;
    }

    private static int endOfWord(byte[] bytes, int from, int to) {
        int length = bytes[from] == 'f' ? "false".length() : "true".length();
        long word = Bytes.firstBytes(Bytes.word(bytes, from), length);
        return from + length <= to && (word == NULL || word == TRUE || word == FALSE) ? from + length : ~from;
    }

    /** Points {@code into} at the text of the valid string {@code bytes[from..to)}, decoded in {@code scratch} if need be. */
    static Span text(byte[] bytes, int from, int to, ByteBuilder scratch, Span into) {
        int backslash = Bytes.indexOf(bytes, from + 1, to - 1, '\\');
        return backslash == to - 1
                ? into.set(bytes, from + 1, to - 1)
                : decode(bytes, from + 1, to - 1, scratch.clear()).into(into);
    }

    private static ByteBuilder decode(byte[] bytes, int from, int to, ByteBuilder out) {
        int at = from;
        while (at < to) {
            int backslash = Bytes.indexOf(bytes, at, to, '\\');
            out.append(bytes, at, backslash);
            at = backslash < to ? backslash + appendEscape(bytes, backslash, out) : to;
        }
        return out;
    }

    /** Returns the escape's length. Half of a surrogate pair is written like a character, so that keys stay apart. */
    private static int appendEscape(byte[] bytes, int at, ByteBuilder out) {
        byte letter = bytes[at + 1];
        if (letter == 'x') {
            out.appendByte(code(bytes, at, BYTE_ESCAPE));
            return BYTE_ESCAPE;
        }
        if (letter != 'u') {
            out.appendByte(ESCAPE_MEANINGS.charAt(ESCAPE_NAMES.indexOf(letter)));
            return 2;
        }
        char unit = (char) code(bytes, at, UNICODE_ESCAPE);
        int next = at + UNICODE_ESCAPE;
        char low = bytes[next] == '\\' && bytes[next + 1] == 'u' ? (char) code(bytes, next, UNICODE_ESCAPE) : 0;
        boolean pair = Character.isSurrogatePair(unit, low);
        out.appendCodePoint(pair ? Character.toCodePoint(unit, low) : unit);
        return pair ? 2 * UNICODE_ESCAPE : UNICODE_ESCAPE;
    }
}
