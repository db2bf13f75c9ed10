package logtally.mapper.derived;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** {@code ext}: the letters and digits after the last dot of a path's last segment, in lower case. */
final class Extension extends Field {
    private static final int LONGEST = 12;
    private static final int LOWER_CASE_BIT = 0x20;

    private final Field path;
    private final ByteBuilder lowered = new ByteBuilder();

    Extension(Field url) {
        path = new UrlPart(url, UrlPart.Part.PATH);
    }

    @Override
    public Span text() {
        Span text = path.text();
        byte[] bytes = text.bytes;
        int fragment = Values.find(bytes, text.from, text.to, '#');
        int name = Math.max(text.from, Bytes.lastIndexOf(bytes, text.from, fragment, '/') + 1);
        int end = Values.find(bytes, name, fragment, ';');
        int dot = Bytes.lastIndexOf(bytes, name, end, '.');
        // Neither /.env nor /v1.2 names a type of file.
        if (dot <= name || end - dot - 1 > LONGEST || Values.skipDigits(bytes, dot + 1, end) == end) {
            return value.setNone();
        }
        lowered.clear();
        for (int at = dot + 1; at < end; at++) {
            if (!Values.isLetter(bytes[at]) && !Values.isDigit(bytes[at])) {
                return value.setNone();
            }
            lowered.appendByte(bytes[at] | LOWER_CASE_BIT);
        }
        return lowered.into(value);
    }
}
