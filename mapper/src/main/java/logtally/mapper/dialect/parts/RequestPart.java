package logtally.mapper.dialect.parts;

import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.mapper.dialect.Field;

/** The method, URL or protocol of a request line. None has a value unless the line is {@code METHOD URL [HTTP/x]}. */
final class RequestPart extends Field {
    enum Part {
        METHOD,
        URL,
        PROTOCOL
    }

    private static final int PREFIX_BYTES = " HTTP/".length();
    private static final long PREFIX = Bytes.word(Span.of(" HTTP/").bytes, 0);
    private static final int USUAL_BYTES = " HTTP/1.1".length();

    private final Field request;
    private final Part part;

    RequestPart(Field request, Part part) {
        this.request = request;
        this.part = part;
    }

    @Override
    public Span text() {
        Span line = request.text();
        byte[] bytes = line.bytes;
        int to = Values.trimSpaces(bytes, line.from, line.to);
        int methodEnd = Bytes.indexOf(bytes, line.from, to, ' ');
        int protocolSpace = spaceBeforeProtocol(bytes, methodEnd, to);
        int urlFrom = Values.skipSpaces(bytes, methodEnd, protocolSpace);
        if (urlFrom == protocolSpace || !isMethod(bytes, line.from, methodEnd, protocolSpace < to)) {
            return value.setNone();
        }
        if (part == Part.URL) {
            return Values.set(value, bytes, urlFrom, Values.trimSpaces(bytes, urlFrom, protocolSpace));
        }
        return part == Part.METHOD
                ? value.set(bytes, line.from, methodEnd)
                : Values.set(value, bytes, protocolSpace + 1, to);
    }

    /** Or {@code to}, if the last word is no protocol. */
    private static int spaceBeforeProtocol(byte[] bytes, int from, int to) {
        int usual = to - USUAL_BYTES;
        if (usual >= from && startsProtocol(bytes, usual) && bytes[to - 2] == '.') {
            return usual;
        }
        int last = Bytes.lastIndexOf(bytes, from, to, ' ');
        return last >= from && last + PREFIX_BYTES < to && startsProtocol(bytes, last) ? last : to;
    }

    private static boolean startsProtocol(byte[] bytes, int space) {
        return Bytes.firstBytes(Bytes.word(bytes, space), PREFIX_BYTES) == PREFIX;
    }

    /** Without a protocol, only capitals tell a method from the first word of some garbage. */
    private static boolean isMethod(byte[] bytes, int from, int to, boolean hasProtocol) {
        for (int at = from; at < to; at++) {
            int c = bytes[at];
            if ((c < 'A' || c > 'Z') && !mayBeInMethod(c, at == from, hasProtocol)) {
                return false;
            }
        }
        return to > from;
    }

    private static boolean mayBeInMethod(int c, boolean first, boolean hasProtocol) {
        return (!first && (c == '-' || c == '_')) || (hasProtocol && (Values.isLetter(c) || Values.isDigit(c)));
    }
}
