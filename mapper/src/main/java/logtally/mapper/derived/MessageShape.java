package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/**
 * {@code shape}: a message's first line with each of its {@link MessageValues values} as {@code <*>}. There is one
 * placeholder for all, since an id that happens to be all digits must not make a shape of its own.
 */
final class MessageShape extends Field {
    private static final byte[] PLACEHOLDER = "<*>".getBytes(US_ASCII);
    /** Values with up to two of these between them are one: a date, an address with its port, a list. */
    private static final String JOINERS = " .,:/-+_";

    private static final int MOST_JOINERS = 2;
    private static final String QUOTES = "\"'`<";

    private final Field message;
    private final ByteBuilder shape = new ByteBuilder();

    private byte[] bytes = {};
    private int from;
    private int to;
    /** The message before this place is in the shape. */
    private int copied;
    /** A bit for each kind of quote that is not closed in the rest of the message, so that it is searched once. */
    private int unclosed;

    MessageShape(Field message) {
        this.message = message;
    }

    @Override
    public Span text() {
        Span text = message.text();
        if (!hasValue(text)) {
            return value.setNone();
        }
        bytes = text.bytes;
        from = copied = text.from;
        to = Lines.trimCarriageReturn(bytes, from, Values.find(bytes, from, text.to, '\n'));
        unclosed = 0;
        shape.clear();
        for (int at = from; at < to; ) {
            at = bytes[at] == ' ' ? at + 1 : MessageValues.isAlphanumeric(bytes[at]) ? word(at) : mark(at);
        }
        return shape.length() == 0
                ? value.set(bytes, from, to)
                : shape.append(bytes, copied, to).into(value);
    }

    /** Each of these steps returns the place after what it has dealt with. */
    private int word(int start) {
        int end = start;
        int kinds = 0;
        for (int kind; end < to && (kind = MessageValues.kindOf(bytes[end])) != 0; end++) {
            kinds |= kind;
        }
        int address = end < to && bytes[end] == ':' ? MessageValues.endOfAddress(bytes, start, end, to) : start;
        if (address > start) {
            return replace(start, address);
        }
        return MessageValues.isValue(kinds, bytes, start, end, to)
                ? replace(start, MessageValues.endOfValue(bytes, end, to))
                : end;
    }

    private int mark(int at) {
        boolean startsWord = at == from || !MessageValues.isAlphanumeric(bytes[at - 1]);
        switch (bytes[at]) {
            case '"':
            case '\'':
            case '`':
                return startsWord ? quotation(at) : at + 1;
            case '<':
                return at > from && bytes[at - 1] == '=' ? quotation(at) : at + 1;
            case '-':
                return startsWord && at + 1 < to && Values.isDigit(bytes[at + 1])
                        ? replace(at, MessageValues.endOfCompound(bytes, at, to))
                        : at + 1;
            case '[':
                int close = MessageValues.endOfColonHex(bytes, at + 1, to);
                return close > at + 1 && close < to && bytes[close] == ']' ? replace(at, close + 1) : at + 1;
            case ':':
                int end = startsWord ? MessageValues.endOfColonHex(bytes, at, to) : at;
                return end > at ? replace(at, end) : at + 1;
            case '@':
                return startsWord ? at + 1 : mailAddress(at);
            default:
                return at + 1;
        }
    }

    private int quotation(int open) {
        int kind = 1 << QUOTES.indexOf(bytes[open]);
        int close = (unclosed & kind) == 0 ? MessageValues.closingQuote(bytes, open, to) : to;
        if (close == to) {
            unclosed |= kind;
            return open + 1;
        }
        return bytes[open] == '<' ? replace(open, close + 1) : replace(open + 1, close) + 1;
    }

    private int mailAddress(int sign) {
        int end = MessageValues.endOfDomain(bytes, sign + 1, to);
        if (end == sign + 1) {
            return end;
        }
        int start = sign;
        while (start > copied && MessageValues.isInMailbox(bytes[start - 1])) {
            start--;
        }
        return replace(start, end);
    }

    private int replace(int start, int end) {
        if (shape.length() == 0 || !joinsLastValue(start)) {
            shape.append(bytes, copied, start).append(PLACEHOLDER);
        }
        copied = end;
        return end;
    }

    private boolean joinsLastValue(int start) {
        boolean joins = start - copied <= MOST_JOINERS;
        for (int at = copied; joins && at < start; at++) {
            joins = JOINERS.indexOf(bytes[at]) >= 0;
        }
        return joins;
    }
}
