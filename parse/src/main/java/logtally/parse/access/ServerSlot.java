package logtally.parse.access;

import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.template.Enclosure;
import logtally.parse.template.Literal;
import logtally.parse.template.Slot;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** A slot of a server's line. It holds one variable, or several with nothing between them. */
final class ServerSlot extends Slot {
    private static final int STATUS_DIGITS = 3;
    static final int LOCAL_TIME_BYTES = Variable.LOCAL_TIME.length();

    final List<Variable> variables;

    final Literal after;

    /** The byte that ends it. */
    private final byte stop;
    /** How often a stamp holds that byte. */
    private final int innerStops;
    /** Whether it is {@code $time_local} in its usual brackets. */
    final boolean bracketedTime;

    private final @Nullable Enclosure enclosure;
    /** Set for a word after a quoted value. A quote in it shows that the value was ended at a quote of its own. */
    boolean refusesQuotes;

    ServerSlot(List<Variable> variables, ValueShape shape, Literal after, byte stop, boolean stretches) {
        super(shape, 0);
        this.variables = variables;
        this.after = after;
        this.stop = stop;
        this.stretches = stretches;
        settlesEarlier = true;
        enclosure = variables.get(0).enclosure;
        Span sample = Span.of(variables.get(0).sample);
        innerStops = Bytes.count(sample.bytes, 0, sample.to, stop);
        bracketedTime = stop == ']' && variables.get(0).sample.equals(Variable.LOCAL_TIME);
    }

    @Override
    protected int pastText(byte[] bytes, int from, int end, int to) {
        return after.standsAt(bytes, end, to) ? end + after.length : NO_END;
    }

    /** It may hold the text that follows it, when the rest of the line fits no other way. */
    @Override
    protected int nextEnd(byte[] bytes, int from, int tried, int lineEnd) {
        if (enclosure != null) {
            return tried == NO_END ? end(bytes, from, lineEnd) : enclosure.laterEnd(bytes, from, tried, lineEnd, after);
        }
        return endFrom(bytes, from, tried == NO_END ? from : tried + 1, lineEnd);
    }

    @Override
    protected int end(byte[] bytes, int from, int to) {
        // The two commonest shapes come first, in a method that is small enough to be inlined.
        if (shape == ValueShape.QUOTED) {
            return Escapes.closingQuote(bytes, from, to);
        }
        return shape == ValueShape.NUMBER ? endOfNumber(bytes, from, to) : endOfOther(bytes, from, to);
    }

    private int endOfOther(byte[] bytes, int from, int to) {
        if (shape == ValueShape.TEXT) {
            return stretches ? endFrom(bytes, from, from, to) : Values.find(bytes, from, to, stop);
        } else if (shape == ValueShape.WORD) {
            int end = endOfWord(bytes, from, to);
            return refusesQuotes && Values.find(bytes, from, end, '"') < end ? NO_END : end;
        } else if (shape == ValueShape.LIST) {
            return endOfList(bytes, from, to);
        }
        return shape == ValueShape.STAMP ? endOfStamp(bytes, from, to) : endOfRarer(bytes, from, to);
    }

    private int endOfRarer(byte[] bytes, int from, int to) {
        if (shape == ValueShape.STATUS) {
            return endOfStatus(bytes, from, to);
        } else if (shape == ValueShape.PADDED_NUMBER) {
            return endOfNumber(bytes, skipPadding(bytes, from, to), to);
        }
        return enclosure != null ? enclosure.end(bytes, from, to, after) : endOfAddress(bytes, from, to);
    }

    static int skipPadding(byte[] bytes, int from, int to) {
        int at = Values.skipSpaces(bytes, from, to);
        return at < to && bytes[at] == '+' ? at + 1 : at;
    }

    private int endOfAddress(byte[] bytes, int from, int to) {
        if (stop != ':') {
            return endOfWord(bytes, from, to);
        }
        int colon = NO_END;
        for (int at = from; at < to; at++) {
            int c = bytes[at];
            if (c == ':') {
                colon = at;
            } else if (c != '.' && !Values.isDigit(c) && !Values.isLetter(c) && (c != '-' || at > from)) {
                break;
            }
        }
        return colon;
    }

    /** For a slot that stretches, the first possible end at {@code earliest} or later, or {@link #NO_END}. */
    private int endFrom(byte[] bytes, int from, int earliest, int to) {
        if (after.length == 0) {
            return earliest <= to ? to : NO_END;
        }
        for (int at = Values.find(bytes, earliest, to, stop); at < to; at = Values.find(bytes, at + 1, to, stop)) {
            if (after.standsAt(bytes, at, to) && (at - from < 2 || !hasLoneDash(bytes, from, at))) {
                return at;
            }
            if (stop == ' ' && bytes[at + 1] == '"') {
                break;
            }
        }
        return NO_END;
    }

    /** A dash is a whole field. Words that begin or end with one are fields that the format does not know of. */
    private boolean hasLoneDash(byte[] bytes, int from, int to) {
        return stop == ' '
                && ((bytes[from] == '-' && bytes[from + 1] == ' ') || (bytes[to - 1] == '-' && bytes[to - 2] == ' '));
    }

    private int endOfWord(byte[] bytes, int from, int to) {
        int space = Values.find(bytes, from, to, ' ');
        return stop == ' ' ? space : Values.find(bytes, from, space, stop);
    }

    private static int endOfList(byte[] bytes, int from, int to) {
        int at = Values.find(bytes, from, to, ' ');
        while (at > from && at < to) {
            if (bytes[at - 1] == ',') {
                at = Values.find(bytes, at + 1, to, ' ');
            } else if (bytes[at + 1] == ':' && at + 2 < to && bytes[at + 2] == ' ') {
                at = Values.find(bytes, at + 3, to, ' ');
            } else {
                break;
            }
        }
        return at;
    }

    private int endOfStamp(byte[] bytes, int from, int to) {
        int usualEnd = from + LOCAL_TIME_BYTES;
        if (bracketedTime && usualEnd < to && bytes[usualEnd] == ']' && hasLocalTimeSeparators(bytes, from)) {
            return usualEnd;
        }
        int stops = 0;
        boolean digits = false;
        for (int at = from; at < to; at++) {
            boolean padding = bytes[at] == ' ' && (at == from || bytes[at - 1] == ' ');
            if (bytes[at] == stop && !padding && stops++ == innerStops) {
                return digits ? at : NO_END;
            }
            if (bytes[at] == '[' && stop == ']' && innerStops == 0) {
                return NO_END;
            }
            digits |= Values.isDigit(bytes[at]);
        }
        return digits && stops == innerStops ? to : NO_END;
    }

    static boolean hasLocalTimeSeparators(byte[] bytes, int from) {
        return bytes[from + "10".length()] == '/' && bytes[from + "10/Mar/2025:10:00:01".length()] == ' ';
    }

    private static int endOfStatus(byte[] bytes, int from, int to) {
        int end = Values.skipDigits(bytes, from, to);
        if (end - from == STATUS_DIGITS) {
            return end;
        }
        return from < to && (bytes[from] == '-' || bytes[from] == '0') ? from + 1 : NO_END;
    }

    private int endOfNumber(byte[] bytes, int from, int to) {
        int end = Values.skipDigits(bytes, from < to && bytes[from] == '-' ? from + 1 : from, to);
        if (end < to && bytes[end] == '.' && stop != '.') {
            end = Values.skipDigits(bytes, end + 1, to);
        }
        return end > from ? end : NO_END;
    }

    /** What it should be, for a reject's reason. */
    String expectation() {
        String name = variables.get(0).name;
        if (shape.isChecked()) {
            String kind = shape == ValueShape.STAMP ? "a time" : "a number";
            return name + " (" + (shape == ValueShape.STATUS ? "three digits" : kind) + ")";
        }
        return name;
    }
}
