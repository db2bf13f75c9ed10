package logtally.core.query;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.query.Comparison.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Condition} by recursive descent. Names and values need no quotes even if they hold spaces or brackets,
 * so there are no tokens: a name runs to its operator, and a value to the first place where the syntax could go on.
 */
final class ConditionParser {
    private static final String OPERATORS = "= != < <= > >= ~ !~";
    private static final int NONE = -1;

    private final SyntaxCursor cursor;
    private final String text;

    /** Whether it stands in a function's brackets, where a comma ends it. */
    private final boolean isArgument;

    private int openGroups;

    /** The start of a comparison, up to its value. */
    private static final class Head {
        final int fieldEnd;
        final Operator operator;
        final int valueStart;

        Head(int fieldEnd, Operator operator, int valueStart) {
            this.fieldEnd = fieldEnd;
            this.operator = operator;
            this.valueStart = valueStart;
        }
    }

    ConditionParser(SyntaxCursor cursor, boolean isArgument) {
        this.cursor = cursor;
        this.isArgument = isArgument;
        text = cursor.text;
    }

    Condition parse() {
        return junction(Condition.Kind.OR);
    }

    private Condition junction(Condition.Kind kind) {
        int start = cursor.at;
        List<Condition> parts = new ArrayList<>();
        for (int next = start; next != NONE; next = afterWord(cursor.afterSpaces(cursor.at), kind.name())) {
            cursor.at = next;
            parts.add(kind == Condition.Kind.OR ? junction(Condition.Kind.AND) : operand());
        }
        return parts.size() == 1 ? parts.get(0) : new Condition(kind, parts, textFrom(start));
    }

    private String textFrom(int start) {
        return text.substring(start, cursor.at).stripLeading();
    }

    private Condition operand() {
        int start = cursor.afterSpaces(cursor.at);
        int negated = afterNot(start);
        if (negated == NONE && cursor.peek() != '(') {
            return new Condition(comparison(start));
        }
        cursor.descend();
        cursor.at = negated == NONE ? start + 1 : negated;
        Condition operand =
                negated == NONE ? group(start) : new Condition(Condition.Kind.NOT, List.of(operand()), textFrom(start));
        cursor.ascend();
        return operand;
    }

    private Condition group(int open) {
        openGroups++;
        Condition inner = parse();
        openGroups--;
        if (!cursor.take(')')) {
            throw cursor.at == text.length()
                    ? cursor.error(open, "this bracket is never closed")
                    : cursor.error(cursor.at, "expected 'and', 'or' or ')'");
        }
        return inner;
    }

    /** The place after that word in any letter case, if it stands there and a space, a bracket or the end follows. */
    private int afterWord(int at, String word) {
        int end = at + word.length();
        boolean ends = end == text.length() || cursor.charAt(end) == '(' || Character.isWhitespace(cursor.charAt(end));
        return ends && text.regionMatches(true, at, word, 0, word.length()) ? end : NONE;
    }

    /** The place after the keyword {@code not}, or {@link #NONE}. Before an operator, {@code not} is a field's name. */
    private int afterNot(int at) {
        int end = afterWord(at, "not");
        boolean isField = end != NONE && (symbolAt(cursor.afterSpaces(end)) != null || listAt(end) != null);
        return isField ? NONE : end;
    }

    /** The place after {@code and} or {@code or}, if a space and that word stand there. */
    private int afterJoiner(int at) {
        return Character.isWhitespace(cursor.charAt(at))
                ? Math.max(afterWord(at + 1, "and"), afterWord(at + 1, "or"))
                : NONE;
    }

    private Comparison comparison(int start) {
        Head head = headAt(start, /* mayHoldJoiners= */ true);
        if (head == null) {
            throw cursor.error(
                    start, "this is not FIELD OP VALUE, with OP one of " + OPERATORS + ", nor FIELD [not] in LIST");
        }
        Operator operator = head.operator;
        char first = cursor.charAt(head.valueStart);
        if (operator.symbol.endsWith("=") && "=~<>".indexOf(first) >= 0) {
            throw cursor.error(
                    head.fieldEnd,
                    operator.symbol + first + " is no operator; use " + OPERATORS
                            + ", with a space on each side if the value begins with " + first);
        }
        int open = cursor.afterSpaces(head.valueStart);
        int closed = operator.takesList() ? NONE : afterQuotedValue(open);
        String value = closed == NONE ? bareValue(head) : cursor.unquoted(open, closed);
        cursor.at = closed == NONE ? cursor.at : closed;
        try {
            return new Comparison(fieldOf(start, head.fieldEnd), operator, value, closed != NONE, textFrom(start));
        } catch (Failure badValue) {
            throw cursor.error(open, badValue.getMessage());
        }
    }

    private String fieldOf(int start, int end) {
        return afterQuotedName(start) == start
                ? text.substring(start, end).strip()
                : cursor.unquoted(start, afterQuotedName(start));
    }

    private int afterQuotedName(int start) {
        return cursor.charAt(start) == '`' ? Math.max(start, cursor.afterQuotation(start)) : start;
    }

    /** Null if no field and operator start there. {@code Time in ms>100} compares a column of that name. */
    private @Nullable Head headAt(int start, boolean mayHoldJoiners) {
        Head list = null;
        for (int at = afterQuotedName(start); at < text.length(); at++) {
            Operator symbol = symbolAt(at);
            if (symbol != null) {
                return at == start ? null : new Head(at, symbol, at + symbol.symbol.length());
            }
            if (list != null && showsList(list.valueStart, at)) {
                return list;
            }
            if (!mayHoldJoiners && afterJoiner(at) != NONE) {
                return null;
            }
            list = list != null ? list : listAt(at);
        }
        return list;
    }

    private @Nullable Operator symbolAt(int at) {
        for (Operator operator : Operator.SYMBOLS) {
            if (text.startsWith(operator.symbol, at)) {
                return operator;
            }
        }
        return null;
    }

    private @Nullable Head listAt(int at) {
        if (!Character.isWhitespace(cursor.charAt(at))) {
            return null;
        }
        int negated = afterWord(at + 1, "not");
        int end = afterWord(negated == NONE ? at + 1 : cursor.afterSpaces(negated), "in");
        return end == NONE || end == text.length()
                ? null
                : new Head(at, negated == NONE ? Operator.IN : Operator.NOT_IN, cursor.afterSpaces(end));
    }

    /**
     * Whether the character at {@code at} shows that {@code in} began a list, and is not part of a name such as
     * {@code Time in ms}.
     */
    private boolean showsList(int listStart, int at) {
        char c = text.charAt(at);
        return (at == listStart && "@/(".indexOf(c) >= 0)
                || ListItem.isQuote(c)
                || (c == ',' && (isArgument || !Character.isWhitespace(cursor.charAt(at + 1))))
                || afterJoiner(at) != NONE;
    }

    /** Quotes that enclose only a part of a value belong to it, as in {@code message~"GET /a" failed}. */
    private int afterQuotedValue(int open) {
        int closed = ListItem.isQuote(cursor.charAt(open)) ? cursor.afterQuotation(open) : NONE;
        if (closed == NONE) {
            return NONE;
        }
        int next = cursor.afterSpaces(closed);
        boolean isJoined = afterWord(next, "and") != NONE || afterWord(next, "or") != NONE;
        return next == text.length() || isJoined || closes(text.charAt(next)) ? closed : NONE;
    }

    private boolean closes(char c) {
        return (c == ')' && (openGroups > 0 || isArgument)) || (c == ',' && isArgument && openGroups == 0);
    }

    /** Moves past the value. In {@code status = 404} the spaces are layout; in {@code agent~ bot} the space is not. */
    private String bareValue(Head head) {
        cursor.at = endOfBareValue(head);
        String value = text.substring(head.valueStart, cursor.at);
        return text.charAt(head.fieldEnd - 1) == ' ' || head.operator.orders() ? value.strip() : value;
    }

    private int endOfBareValue(Head head) {
        int brackets = 0;
        boolean startsItem = head.operator.takesList();
        for (int at = head.valueStart; at < text.length(); at++) {
            char c = text.charAt(at);
            if ((brackets == 0 && closes(c)) || startsCondition(afterJoiner(at))) {
                return head.valueStart
                        + text.substring(head.valueStart, at).stripTrailing().length();
            }
            if (startsItem && ListItem.isQuote(c)) {
                at = Math.max(at, text.indexOf(c, at + 1));
            } else if (c == '\\' && head.operator.takesPattern() && "()[]{}\\".indexOf(cursor.charAt(at + 1)) >= 0) {
                at++;
            } else {
                brackets = Math.max(0, brackets + ("([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0));
            }
            startsItem = head.operator.takesList() && (",([".indexOf(c) >= 0 || (startsItem && c == ' '));
        }
        return text.length();
    }

    private boolean startsCondition(int from) {
        int at = from;
        for (int next = from; next != NONE; next = cursor.charAt(at) == '(' ? at + 1 : afterNot(at)) {
            at = cursor.afterSpaces(next);
        }
        return at != NONE && headAt(at, /* mayHoldJoiners= */ false) != null;
    }
}
