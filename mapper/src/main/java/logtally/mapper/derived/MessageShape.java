package logtally.mapper.derived;

import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** {@code shape}: a message's first line with a placeholder for each of its {@link MessageValues values}. */
final class MessageShape extends Field {
    private static final String QUOTES = "\"'`<";

    private final Field message;
    private final ShapeText shape = new ShapeText();
    private final StatementShape statement = new StatementShape(shape);

    private byte[] bytes = {};
    private int from;
    private int to;

    /** Where the message ends, with all its lines. */
    private int messageEnd;

    /** Where the last run of words and their joiners ended, so that each is judged once. */
    private int judged;
    /** The message before this place is in the shape. */
    private int copied;
    /** A bit for each kind of quote that is not closed in the rest of the message, so that it is searched once. */
    private int unclosed;

    /** Whether a JSON object has begun in the message. */
    private boolean inObject;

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
        from = copied = judged = text.from;
        messageEnd = text.to;
        to = Lines.trimCarriageReturn(bytes, from, Values.find(bytes, from, text.to, '\n'));
        unclosed = 0;
        inObject = false;
        shape.out.clear();
        for (int at = from; at < to; ) {
            at = bytes[at] == ' ' ? at + 1 : MessageValues.isAlphanumeric(bytes[at]) ? word(at) : mark(at);
        }
        copyUpTo(to);
        shape.out.setLength(shape.beforeSpaces(shape.out.length()));
        return shape.out.into(value);
    }

    /** Each of these steps returns the place after what it has dealt with. */
    private int word(int start) {
        int end = start;
        int kinds = 0;
        for (; end < to && MessageValues.kindOf(bytes[end]) != 0; end++) {
            kinds |= MessageValues.kindOf(bytes[end]);
        }
        if ((start == from || (start > from + 1 && bytes[start - 1] == ' ' && " :".indexOf(bytes[start - 2]) >= 0))
                && StatementShape.starts(bytes, start, end, messageEnd)) {
            copyUpTo(start);
            statement.append(bytes, start, messageEnd);
            copied = to;
            return to;
        }
        int address = end < to && bytes[end] == ':' ? MessageValues.endOfAddress(bytes, start, end, to) : start;
        if (address > start) {
            return replace(start, address);
        }
        if (start >= judged && end < to && bytes[end] != ' ') {
            judged = MessageNames.endOfRun(bytes, start, to);
            int name = MessageNames.endOfHostOrFile(
                    bytes, start, judged, to, start == from || " ([".indexOf(bytes[start - 1]) >= 0);
            if (name > start) {
                return replace(start, name);
            }
        }
        if (MessageValues.isValue(kinds, bytes, start, end, to)) {
            return replaceWithUnit(start, MessageValues.endOfCompound(bytes, end, to));
        }
        int user = MessageNames.endOfUser(bytes, from, start, end, to);
        return user > end ? replace(end + 1, user) : end;
    }

    /** A sign such as that of {@code <1 sec} is part of the amount. */
    private int replaceWithUnit(int start, int end) {
        boolean hasSign =
                start - 1 > copied && (bytes[start - 1] == '<' || bytes[start - 1] == '~') && bytes[start - 2] == ' ';
        int unit = MessageValues.endOfUnit(bytes, end, to);
        return replace(hasSign && (unit == to || bytes[unit] != '>') ? start - 1 : start, unit);
    }

    private int mark(int at) {
        boolean startsWord = at == from || !MessageValues.isAlphanumeric(bytes[at - 1]);
        switch (bytes[at]) {
            case '"':
            case '\'':
            case '`':
                return startsWord ? quotation(at) : at + 1;
            case '=':
                return startsWord ? at + 1 : valueOfPair(at + 1);
            case '/':
            case '\\':
            case '.':
            case '~':
                int path = startsWord ? MessageNames.endOfPath(bytes, at, to) : at;
                return path > at ? replace(at, path) : at + 1;
            case ')':
            case ']':
                return closingBracket(at);
            case '-':
                return startsWord && at + 1 < to && Values.isDigit(bytes[at + 1])
                        ? replaceWithUnit(at, MessageValues.endOfCompound(bytes, at, to))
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

    /** The names in a JSON object stay, and so does the method of a request line. */
    private int quotation(int open) {
        int close = closingQuote(open);
        if (close + 1 < to && bytes[close + 1] == ':' && followsBraceOrComma(open)) {
            return close + 1;
        }
        return close == to ? open + 1 : replace(MessageNames.afterMethod(bytes, open + 1, close), close) + 1;
    }

    private boolean followsBraceOrComma(int open) {
        int before = Values.trimSpaces(bytes, from, open) - 1;
        inObject |= before >= from && bytes[before] == '{';
        return inObject && (bytes[before] == '{' || bytes[before] == ',');
    }

    private int closingQuote(int open) {
        int kind = 1 << QUOTES.indexOf(bytes[open]);
        int close = (unclosed & kind) == 0 ? MessageValues.closingQuote(bytes, open, to) : to;
        unclosed |= close == to ? kind : 0;
        return close;
    }

    /** Replaces a pair's value together with its quotes, since many writers set them only around a value with a space. */
    private int valueOfPair(int start) {
        int close = start < to && QUOTES.indexOf(bytes[start]) >= 0 ? closingQuote(start) : to;
        int end = close < to ? close + 1 : MessageValues.endOfPairValue(bytes, start, to);
        return end == start
                ? start
                : replace(start, Values.isDigit(bytes[end - 1]) ? MessageValues.endOfUnit(bytes, end, to) : end);
    }

    /** Brackets that stand apart and hold only values or nothing are a remark, which some messages have and others lack. */
    private int closingBracket(int at) {
        copyUpTo(at);
        int open = shape.openingOfValues(bytes[at] == ')' ? '(' : '[');
        int before = open < 0 ? 0 : shape.beforeSpaces(open);
        if (before > 0 && (before < open || shape.endsWithValue(open))) {
            shape.out.setLength(before);
            copied = at + 1;
        }
        return at + 1;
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
        copyUpTo(start);
        shape.addValue();
        copied = end;
        return end;
    }

    private void copyUpTo(int end) {
        shape.out.append(bytes, copied, end);
        copied = end;
    }
}
