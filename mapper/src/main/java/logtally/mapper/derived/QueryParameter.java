package logtally.mapper.derived;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/** {@code query.NAME}: the first parameter of that name in a query or a URL, decoded as a form's is. */
final class QueryParameter extends Field {
    private static final int ESCAPE_DIGITS = 2;

    private final Field source;
    private final Span name;
    private final ByteBuilder decoded = new ByteBuilder();

    QueryParameter(Field source, String name) {
        this.source = source;
        this.name = Span.of(name);
    }

    @Override
    public Span text() {
        Span text = source.text();
        byte[] bytes = text.bytes;
        int to = Values.find(bytes, text.from, text.to, '#');
        for (int at = startOfQuery(bytes, text.from, to); at < to; ) {
            int end = Values.find(bytes, at, to, '&');
            int equals = Values.find(bytes, at, end, '=');
            if (equals < end
                    && equals - at >= name.length()
                    && decode(bytes, at, equals).contentEquals(name)) {
                return hasValue(decode(bytes, equals + 1, end)) ? value : value.setNone();
            }
            at = end + 1;
        }
        return value.setNone();
    }

    /** A bare query may have a question mark too, but only in a value. */
    private static int startOfQuery(byte[] bytes, int from, int to) {
        int mark = Values.find(bytes, from, to, '?');
        boolean isUrl = bytes[from] == '/'
                || Values.find(bytes, from, mark, '=') == mark
                || UrlPart.startOfHost(bytes, from, mark) > from;
        return isUrl ? mark + 1 : from;
    }

    /** Unlike {@code URLDecoder}, it keeps a stray percent sign and bytes that are not UTF-8. */
    private Span decode(byte[] bytes, int from, int to) {
        decoded.clear();
        for (int at = from; at < to; ) {
            int escaped = bytes[at] == '%' ? Escapes.hex(bytes, at + 1, ESCAPE_DIGITS, to) : -1;
            decoded.appendByte(escaped >= 0 ? escaped : bytes[at] == '+' ? ' ' : bytes[at]);
            at += escaped >= 0 ? 1 + ESCAPE_DIGITS : 1;
        }
        return decoded.into(value);
    }
}
