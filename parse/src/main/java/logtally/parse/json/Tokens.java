package logtally.parse.json;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.kernel.Kernels;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/** Finds where JSON's strings, numbers and words end. A negative result is {@code ~place} of the byte at fault. */
final class Tokens {

    private static final long TRUE = Values.wordOf("true");
    private static final long FALSE = Values.wordOf("false");
    private static final long NULL = Values.wordOf("null");
    private static final String ESCAPE_NAMES = "\"\\/bfnrt";
    private static final int UNICODE_ESCAPE = 6;
    private static final int BYTE_ESCAPE = 4;

    private Tokens() {}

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
            at = Kernels.current().endOfPlainText(bytes, at, to);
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
            return Escapes.hex(bytes, backslash + 2, length - 2, backslash + length) < 0 ? 0 : length;
        }
        return ESCAPE_NAMES.indexOf(letter) < 0 ? 0 : 2;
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
        int end = Values.skipDigits(bytes, from, to);
        return end > from ? end : ~from;
    }

    private static int endOfWord(byte[] bytes, int from, int to) {
        int length = bytes[from] == 'f' ? "false".length() : "true".length();
        long word = Bytes.firstBytes(Bytes.word(bytes, from), length);
        return from + length <= to && (word == NULL || word == TRUE || word == FALSE) ? from + length : ~from;
    }

    /** Points {@code into} at the decoded text of the valid string {@code bytes[from..to)}. */
    static Span text(byte[] bytes, int from, int to, Escapes escapes, Span into) {
        return escapes.decode(into.set(bytes, from + 1, to - 1));
    }
}
