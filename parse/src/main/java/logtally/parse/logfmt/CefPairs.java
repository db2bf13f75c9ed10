package logtally.parse.logfmt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/**
 * Walks through an event of CEF or LEEF: the cells of its header, under their names, and then its pairs. A value may hold
 * spaces, and ends where the next pair begins.
 */
final class CefPairs extends PairCursor {
    private static final byte[] CEF = "CEF:".getBytes(US_ASCII);
    private static final byte[] LEEF = "LEEF:".getBytes(US_ASCII);
    private static final Span[] CEF_HEADER =
            spansOf("version device_vendor device_product device_version signature_id name severity");
    private static final Span[] LEEF_HEADER = spansOf("version device_vendor device_product device_version event_id");
    /** How rsyslog writes a tab. */
    private static final byte[] TAB_IN_OCTAL = "#011".getBytes(US_ASCII);

    private static final int HEX = 16;

    private Span[] header = CEF_HEADER;
    private int delimiter;

    private static Span[] spansOf(String names) {
        return Arrays.stream(names.split(" ", -1)).map(Span::of).toArray(Span[]::new);
    }

    @Override
    boolean keepsFirst() {
        return true;
    }

    @Override
    boolean isNull(Span value) {
        return false;
    }

    @Override
    void start(byte[] text, int from, int end) {
        super.start(text, from, end);
        header = Values.startsWith(text, from, end, LEEF) ? LEEF_HEADER : CEF_HEADER;
        broken = header == CEF_HEADER && !Values.startsWith(text, from, end, CEF);
        at = broken ? end : Values.skipSpaces(text, Values.find(text, from, end, ':') + 1, end);
        delimiter = ' ';
    }

    @Override
    boolean next() {
        return !broken && (pairs < header.length ? nextCell() : nextPair());
    }

    private boolean nextCell() {
        int bar = findUnescaped(at, '|');
        broken = bar == to;
        name.set(header[pairs++]);
        setValue(at, bar);
        at = bar + 1;
        if (header == LEEF_HEADER && pairs == header.length && !broken) {
            readDelimiter();
        }
        return !broken;
    }

    /** LEEF's is a tab, unless one more cell names another: as it is, or as {@code x5E}. */
    private void readDelimiter() {
        int bar = Values.find(bytes, at + 1, Math.min(to, at + "0x5E|".length()), '|');
        String cell = new String(bytes, at, Math.max(0, bar - at), ISO_8859_1);
        boolean hasCell = bar < to && bytes[bar] == '|' && cell.matches("(?s).|0?x\\p{XDigit}{2}");
        int named = !hasCell
                ? '\t'
                : cell.length() == 1 ? cell.charAt(0) : Integer.parseInt(cell.substring(cell.length() - 2), HEX);
        at = hasCell ? bar + 1 : at < to && bytes[at] == '|' ? at + 1 : at;
        delimiter = Values.find(bytes, at, to, named) < to ? named : ' ';
    }

    private boolean nextPair() {
        int start = Values.skipSpaces(bytes, at, to);
        int equals = findUnescaped(start, '=');
        if (equals >= to) {
            return false;
        }
        name.set(bytes, start, equals);
        pairs++;
        for (int next = findUnescaped(equals + 1, '='); next < to; next = findUnescaped(next + 1, '=')) {
            at = startOfName(equals, next);
            int end = at == next ? -1 : endBefore(at);
            if (end > equals) {
                setValue(equals + 1, end);
                return true;
            }
        }
        setValue(equals + 1, to > equals + 1 && bytes[to - 1] == delimiter ? to - 1 : to);
        at = to;
        return true;
    }

    private int startOfName(int after, int end) {
        int start = end;
        while (start - 1 > after && isInName(bytes[start - 1])) {
            start--;
        }
        return Values.startsWith(bytes, start - 1, end, TAB_IN_OCTAL) ? start - 1 + TAB_IN_OCTAL.length : start;
    }

    /** Where the value before a name ends, or -1 if no delimiter stands between them. */
    private int endBefore(int nameStart) {
        int octal = Math.max(0, nameStart - TAB_IN_OCTAL.length);
        return bytes[nameStart - 1] == delimiter
                ? nameStart - 1
                : Values.startsWith(bytes, octal, nameStart, TAB_IN_OCTAL) ? octal : -1;
    }

    private static boolean isInName(byte value) {
        return Values.isLetter(value) || Values.isDigit(value) || "_.-[]".indexOf(value) >= 0;
    }

    private void setValue(int from, int end) {
        valueFrom = from;
        valueTo = Values.trimSpaces(bytes, from, end);
        // LEEF has no escapes, and Windows' user names have backslashes.
        quoted = header == CEF_HEADER;
    }

    private int findUnescaped(int from, char wanted) {
        int place = from;
        while (place < to && bytes[place] != wanted) {
            place += bytes[place] == '\\' && header == CEF_HEADER ? 2 : 1;
        }
        return Math.min(place, to);
    }

    @Override
    void decode(Span value, Escapes escapes) {
        if (Values.find(value.bytes, value.from, value.to, '\\') == value.to) {
            return;
        }
        ByteBuilder plain = new ByteBuilder();
        for (int place = value.from; place < value.to; place++) {
            int escape =
                    value.bytes[place] == '\\' && place + 1 < value.to ? "\\|=nr".indexOf(value.bytes[place + 1]) : -1;
            plain.appendByte(escape < 0 ? value.bytes[place] : "\\|=\n\r".charAt(escape));
            place += escape < 0 ? 0 : 1;
        }
        plain.into(value);
    }
}
