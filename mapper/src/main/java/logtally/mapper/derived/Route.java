package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/**
 * {@code route}: a path with each segment that is a number, a UUID or long hex as {@code :id}, and with its escapes
 * normalized as in RFC 3986. Most segments are ruled
 * out by their first bytes, so this is quicker than remembering paths would be, however many differ.
 */
final class Route extends Field {
    private static final byte[] ID = ":id".getBytes(US_ASCII);
    private static final String UUID_SHAPE = "00000000-0000-0000-0000-000000000000";
    private static final int LONG_HEX = 16;
    private static final int HEX = 16;

    private final Field url;
    private final Field path;
    private final ByteBuilder normalized = new ByteBuilder();
    private final ByteBuilder spelled = new ByteBuilder();

    Route(Field url) {
        this.url = url;
        path = new UrlPart(url, UrlPart.Part.PATH);
    }

    @Override
    public Span text() {
        Span text = path.text();
        if (text.isNone()) { // An empty path has an empty route.
            Span written = url.text();
            return value.set(written.bytes, written.from, Bytes.indexOf(written.bytes, written.from, written.to, '?'));
        }
        int percent = Bytes.indexOf(text.bytes, text.from, text.to, '%');
        Span normal = percent == text.to ? text : withNormalEscapes(text, percent);
        return withIds(normal.bytes, normal.from, normal.to);
    }

    /** An unreserved character is decoded, and any other escape has capitals. A percent sign that starts none stays. */
    private Span withNormalEscapes(Span text, int first) {
        byte[] bytes = text.bytes;
        normalized.clear().append(bytes, text.from, first);
        for (int at = first; at < text.to; at++) {
            if (bytes[at] != '%' || at + 2 >= text.to || !isHex(bytes[at + 1]) || !isHex(bytes[at + 2])) {
                normalized.appendByte(bytes[at]);
                continue;
            }
            int code = Character.digit(bytes[at + 1], HEX) * HEX + Character.digit(bytes[at + 2], HEX);
            if (Values.isLetter(code) || Values.isDigit(code) || "-._~".indexOf(code) >= 0) {
                normalized.appendByte(code);
            } else {
                normalized
                        .appendByte('%')
                        .appendByte(Character.toUpperCase(bytes[at + 1]))
                        .appendByte(Character.toUpperCase(bytes[at + 2]));
            }
            at += 2;
        }
        return normalized.into(value);
    }

    private Span withIds(byte[] bytes, int from, int to) {
        int copied = from;
        spelled.clear();
        for (int start = from; start < to; ) {
            int end = Bytes.indexOf(bytes, start, to, '/');
            if (isId(bytes, start, end)) {
                spelled.append(bytes, copied, start).append(ID);
                copied = end;
            }
            start = end + 1;
        }
        return copied == from
                ? value.set(bytes, copied, to)
                : spelled.append(bytes, copied, to).into(value);
    }

    private static boolean isId(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        if (at == to || to - from < LONG_HEX) {
            return at == to && from < to;
        }
        while (at < to && isHex(bytes[at])) {
            at++;
        }
        return at == to || (to - from == UUID_SHAPE.length() && isUuid(bytes, from));
    }

    private static boolean isUuid(byte[] bytes, int from) {
        for (int at = 0; at < UUID_SHAPE.length(); at++) {
            if (UUID_SHAPE.charAt(at) == '-' ? bytes[from + at] != '-' : !isHex(bytes[from + at])) {
                return false;
            }
        }
        return true;
    }

    private static boolean isHex(byte value) {
        return (value >= '0' && value <= '9') || (value >= 'a' && value <= 'f') || (value >= 'A' && value <= 'F');
    }
}
