package logtally.mapper.dialect.parts;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;

/** The backslash escapes that Apache, nginx and Go write: {@code \"}, {@code \\}, {@code \n}, {@code \xE9} and the like. */
public final class Escapes {
    private static final String NAMES = "\"\\abfnrtv";
    private static final String MEANINGS = "\"\\\007\b\f\n\r\t\013";

    private final ByteBuilder decoded = new ByteBuilder();

    /** The first quote in the range that no backslash escapes, or {@code to}. */
    public static int closingQuote(byte[] bytes, int from, int to) {
        int at = Values.find(bytes, from, to, '"');
        return at > from && bytes[at - 1] == '\\' ? afterEscapedQuotes(bytes, from, at, to) : at;
    }

    private static int afterEscapedQuotes(byte[] bytes, int from, int firstQuote, int to) {
        int at = firstQuote;
        while (at < to && isEscaped(bytes, from, at)) {
            at = Values.find(bytes, at + 1, to, '"');
        }
        return at;
    }

    /** Backslashes pair up, so only an odd run of them escapes what follows. */
    private static boolean isEscaped(byte[] bytes, int from, int at) {
        int run = at;
        while (run > from && bytes[run - 1] == '\\') {
            run--;
        }
        return (at - run) % 2 == 1;
    }

    /** Points the span at its decoded text, which is good until the next call. An unknown escape stays as written. */
    public Span decode(Span text) {
        int backslash = Values.find(text.bytes, text.from, text.to, '\\');
        return backslash == text.to ? text : decodeFrom(text, backslash);
    }

    private Span decodeFrom(Span text, int firstBackslash) {
        decoded.clear();
        int at = text.from;
        int backslash = firstBackslash;
        while (backslash < text.to) {
            decoded.append(text.bytes, at, backslash);
            at = appendEscape(text.bytes, backslash + 1, text.to);
            backslash = Values.find(text.bytes, at, text.to, '\\');
        }
        return decoded.append(text.bytes, at, text.to).into(text);
    }

    /** Takes the place after a backslash, and returns the place after its escape. */
    private int appendEscape(byte[] bytes, int at, int to) {
        int letter = at < to ? bytes[at] : 0;
        int named = NAMES.indexOf(letter);
        if (named >= 0) {
            decoded.appendByte(MEANINGS.charAt(named));
            return at + 1;
        }
        int digits = letter == 'x' ? 2 : 4;
        int code = letter == 'x' || letter == 'u' ? hex(bytes, at + 1, digits, to) : -1;
        if (code < 0 || Character.isSurrogate((char) code)) {
            decoded.appendByte('\\');
            return at;
        }
        if (letter == 'x' || code < 0x80) {
            decoded.appendByte(code);
        } else if (code < 0x800) {
            decoded.appendByte(0xC0 | code >> 6).appendByte(0x80 | (code & 0x3F));
        } else {
            decoded.appendByte(0xE0 | code >> 12).appendByte(0x80 | (code >> 6 & 0x3F));
            decoded.appendByte(0x80 | (code & 0x3F));
        }
        return at + 1 + digits;
    }

    /** Negative unless that many hex digits stand there. */
    private static int hex(byte[] bytes, int from, int digits, int to) {
        if (from + digits > to) {
            return -1;
        }
        int code = 0;
        for (int at = from; at < from + digits; at++) {
            code = code << 4 | Character.digit(bytes[at] & 0xFF, 16);
        }
        return code;
    }
}
