package logtally.parse.field;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** A piece of a field that names machines. */
public final class AddressPart extends Field {
    public enum Part {
        /** Of {@code host[:port]}, where a bare IPv6 address has no port. */
        HOST,
        /** Of {@code address:port}, where the last colon is the port's even after a bare IPv6 address. */
        ADDRESS,
        PORT
    }

    private final Field source;
    private final Part part;

    public AddressPart(Field source, Part part) {
        this.source = source;
        this.part = part;
    }

    @Override
    public Span text() {
        Span text = source.text();
        byte[] bytes = text.bytes;
        int colon = portColon(bytes, text.from, text.to);
        if (part == Part.PORT) {
            return Values.set(value, bytes, colon + 1, text.to);
        }
        int brackets = part == Part.ADDRESS && colon - text.from > 2 && bytes[text.from] == '[' ? 1 : 0;
        return Values.set(value, bytes, text.from + brackets, colon - brackets);
    }

    /** The place of the colon before the port, or {@code to} if there is no port. */
    private int portColon(byte[] bytes, int from, int to) {
        int colon = Bytes.lastIndexOf(bytes, from, to, ':');
        if (colon < from || Values.skipDigits(bytes, colon + 1, to) < to) {
            return to;
        }
        boolean bareIpv6 = part == Part.HOST && bytes[from] != '[' && Values.find(bytes, from, to, ':') < colon;
        return bareIpv6 ? to : colon;
    }
}
