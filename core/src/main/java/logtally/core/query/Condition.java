package logtally.core.query;

import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;

/** {@code FIELD OP VALUE}, as in {@code --where} and {@code rate:}. */
public final class Condition {
    /** Listed so that no symbol comes after one that it begins with. */
    public enum Operator {
        DIFFERS("!="),
        LACKS("!~"),
        AT_MOST("<="),
        AT_LEAST(">="),
        BELOW("<"),
        ABOVE(">"),
        EQUALS("="),
        MATCHES("~");

        final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public boolean comparesNumbers() {
            return this == AT_MOST || this == AT_LEAST || this == BELOW || this == ABOVE;
        }
    }

    public final String field;
    public final Operator operator;
    public final String value;
    private final String text;

    private Condition(String text, int at, Operator operator) {
        this.text = text;
        this.operator = operator;
        field = text.substring(0, at).strip();
        String rest = text.substring(at + operator.symbol.length());
        // In 'status = 404' the spaces are layout; in 'agent~ bot' the space is part of the value.
        value = text.charAt(at - 1) == ' ' || operator.comparesNumbers() ? rest.strip() : rest;
        if (operator.symbol.endsWith("=") && !rest.isEmpty() && "=~<>".indexOf(rest.charAt(0)) >= 0) {
            throw Failure.usage(
                    "'" + text + "': " + operator.symbol + rest.charAt(0) + " is no operator; use = != < <= > >= ~ !~, "
                            + "with a space on each side if the value begins with " + rest.charAt(0));
        }
        if (operator.comparesNumbers() && !new Decimal().parse(Span.of(value))) {
            throw Failure.usage(
                    "'" + text + "': " + operator.symbol + " compares numbers, and '" + value + "' is not one");
        }
    }

    public static Condition parse(String text) {
        for (int at = 0; at < text.length(); at++) {
            for (Operator operator : Operator.values()) {
                if (text.startsWith(operator.symbol, at)) {
                    if (text.substring(0, at).isBlank()) {
                        throw malformed(text);
                    }
                    return new Condition(text, at, operator);
                }
            }
        }
        throw malformed(text);
    }

    private static Failure malformed(String text) {
        return Failure.usage("'" + text + "' is not FIELD OP VALUE, with OP one of = != < <= > >= ~ !~");
    }

    /** The text that {@link #parse} was given. */
    @Override
    public String toString() {
        return text;
    }
}
