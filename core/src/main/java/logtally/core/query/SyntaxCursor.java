package logtally.core.query;

import logtally.core.Failure;
import logtally.core.Printable;

/** A place in the text of a condition or an expression, which their parsers share. */
final class SyntaxCursor {
    /** Parsing, binding and evaluating all recurse. */
    static final int MAX_DEPTH = 50;

    /** How much of a long text is shown on each side of an error. */
    private static final int CONTEXT = 60;

    final String text;
    int at;

    private int depth;

    SyntaxCursor(String text) {
        this.text = text;
    }

    /** 0 past the end. */
    char charAt(int place) {
        return place < text.length() ? text.charAt(place) : 0;
    }

    int afterSpaces(int from) {
        int place = from;
        while (Character.isWhitespace(charAt(place))) {
            place++;
        }
        return place;
    }

    /** Moves to the next character that is no space, and returns it. */
    char peek() {
        at = afterSpaces(at);
        return charAt(at);
    }

    boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    void expect(char wanted) {
        if (!take(wanted)) {
            throw error(at, "expected '" + wanted + "'");
        }
    }

    void expectEnd(String expected) {
        if (afterSpaces(at) < text.length()) {
            throw error(afterSpaces(at), peek() == ')' ? "this bracket closes nothing" : "expected " + expected);
        }
    }

    /** The place after the quote that closes the one at {@code open}, or -1. A doubled quote closes nothing. */
    int afterQuotation(int open) {
        char quote = text.charAt(open);
        int close = text.indexOf(quote, open + 1);
        while (close >= 0 && charAt(close + 1) == quote) {
            close = text.indexOf(quote, close + 2);
        }
        return close < 0 ? -1 : close + 1;
    }

    String unquoted(int open, int after) {
        String quote = text.substring(open, open + 1);
        return text.substring(open + 1, after - 1).replace(quote + quote, quote);
    }

    static String quoted(String value, String quote) {
        return quote + value.replace(quote, quote + quote) + quote;
    }

    void descend() {
        checkDepth(++depth);
    }

    void ascend() {
        depth--;
    }

    void checkDepth(int levels) {
        if (levels > MAX_DEPTH) {
            throw error(at, "this is nested more than " + MAX_DEPTH + " levels deep");
        }
    }

    /** Its message ends with the text, and a mark under the place. */
    Failure error(int place, String reason) {
        int from = Math.max(0, place - CONTEXT);
        int to = Math.min(text.length(), place + CONTEXT);
        String before = (from > 0 ? "..." : "") + Printable.of(text.substring(from, place));
        String shown = before + Printable.of(text.substring(place, to)) + (to < text.length() ? "..." : "");
        return Failure.usage("'" + shown + "': " + reason + "\n  " + shown + "\n  "
                + " ".repeat(before.codePointCount(0, before.length())) + "^");
    }
}
